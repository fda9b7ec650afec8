"""Reading, proving and typesetting algebra. Start at derivation.py or steps.py.

A line of maths travels like this:

    parsing       text to a tree (tree.py), in the course's notation (names.py)
    meaning       definitions and derivatives (operations.py) are written out
    checking      proving.py tries for a proof, through the standard forms in scalars.py and
                  matrices.py; examples.py looks for numbers that break the line
    typesetting   the tree as LaTeX, which layout.py fits to the page

working.py takes several lines through that, and pencil.py finds where a learner's start afresh.
"""
