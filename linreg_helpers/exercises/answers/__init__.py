"""The right answers and the known slips. Each module here has an `exercises()` function."""
