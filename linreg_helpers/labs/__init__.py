"""Labs: sliders over a live picture. `labs.learning_rate()` shows one."""
