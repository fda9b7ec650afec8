"""Measurements beside the peers. Each module has a `main()` that prints Markdown tables."""
