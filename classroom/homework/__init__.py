"""Homework with different numbers for each student. docs/teaching.md has the steps.

sheets     the questions, the private key that records them, and the notebooks that students get
returned   whose each returned file is, and the code in it
grading    nbgrader runs that code and adds up the points
results    the table of marks, and each student's feedback
"""
