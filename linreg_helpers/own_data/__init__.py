"""A learner's own file: read it, prepare it, explain the fit, predict and save.

reading.py runs the reader and lists its stages. lab.py is lesson 11's lab.
"""
