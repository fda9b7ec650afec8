"""The part of the site that is sent to the page's Python. It needs nothing beyond NumPy."""
