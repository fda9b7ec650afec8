"""Bundled data sets, reading a learner's table, and checking X and y."""
