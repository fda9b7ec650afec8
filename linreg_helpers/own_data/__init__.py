"""A learner's own file: read it, prepare it, explain the fit, predict and save.

reading/ is `read_table`, and lab/ is lesson 11's lab. The files beside them start from a table.
"""
