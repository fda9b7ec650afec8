"""Proofs for every m, by comparing standard forms. Start at proving.py. Only this needs SymPy."""
