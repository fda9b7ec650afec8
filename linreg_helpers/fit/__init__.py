"""Least squares and gradient descent."""
