"""Reading, proving and typesetting algebra. Start at checking.py or derivation.py.

A line of maths travels like this:

    notation/     text becomes a tree.py, and reading.py takes several lines with their `where`
    glossary/     decides what each letter means, and what else it might have meant
    expanding/    writes out definitions, sums and derivatives, and fits the sizes.py
    prover/       compares standard forms, for every m
    examples.py   looks for numbers that break the line (evaluating.py)
    checking.py   turns all that into a verdict.py, in the wording.py that a learner reads

table.py shows a derivation, with the changes.py from line to line in colour. arithmetic.py works
out a typed number. limits.py stops work that takes too long.
"""
