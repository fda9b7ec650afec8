"""Reading, proving and typesetting algebra. Start at checking.py or derivation.py.

A line of maths travels like this:

    reading       text to tokens.py, to a tree.py by parsing.py; `where` to declarations.py
    glossary      what each letter means, from a survey.py of its uses and from conventions.py,
                  or else one of the questions.py
    expanding     definitions, sums and derivatives are written out (operations.py, sizes.py)
    proving       compares standard forms.py (scalars.py, matrices.py, sums.py) under provisos.py
    examples      looks for numbers that break the line (evaluating.py)
    checking      makes a finding of all that; wording.py and verdict.py say it
    typesetting   the tree as LaTeX, in a table.py that shows the changes.py from line to line

Only proving.py and the five files under it need SymPy. limits.py stops work that takes too long.
"""
