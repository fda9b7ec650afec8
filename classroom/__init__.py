"""Teaching a class: the slide controls, and a JupyterHub configuration with its check."""
