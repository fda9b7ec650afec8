"""Each idea keeps one colour through the course, in figures and in labs."""

# From Okabe and Ito's palette, which stays distinct for colour-blind readers.
DATA = "#0072B2"
FIT = "#D55E00"
TRUTH = "#009E73"
RESIDUAL = "#CC79A7"
EXTRA = "#E69F00"
INK = "#222222"
FAINT = "#9A9A9A"
