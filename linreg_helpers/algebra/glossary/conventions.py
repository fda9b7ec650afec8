"""What letters usually stand for, in this course and in the books."""

from linreg_helpers.algebra.notation.names import listed

COEFFICIENTS = listed("w b theta beta")
FITTED = COEFFICIENTS | listed("a c m A B alpha")  # what a fitted line may be written with
PAIRS = ({"w", "b"}, {"A", "B"})  # the two unknowns of a line
DATA = listed("x y X Y r e epsilon")  # inside a sum, each point has its own
ALWAYS_NUMBERS = listed("k m n N s eta lambda pi sigma tau")
CONSTANTS = COEFFICIENTS | ALWAYS_NUMBERS | listed("a c A B C I alpha gamma mu")
TUNING = listed("alpha beta eta lambda")  # nobody means these to be zero
SPREADS = listed("s sigma tau SE se SD sd")
SUMS_OF_SQUARES = listed("E J RSS SSE SSR ESS TSS SST MSE SS")
LOSSES = listed("E J L f ell RSS SSE MSE")
RESULTS = listed("e r f g l ell loss cost error err pred")  # these hide a formula, as capitals do
PREDICTIONS = listed("h p u z mu epsilon")  # and so may these
DESIGN = listed("x X d f g h phi")  # beside the noise, these are fixed before it is drawn
OBSERVED = listed("x y X Y t Phi")  # it goes without saying that these stay still
SOLUTIONS = listed("ml mle map ols ls ridge best opt min")
FUNCTIONS = listed("f g h l p q ell sigma phi psi Phi E F G J L P Q R S V")
# Letters that nobody uses as the name of a formula without saying so.
ANONYMOUS = listed("a c d k m n q u v N A B C D I Phi alpha gamma delta eta lambda")

MATRICES = listed("X Phi A B C D H")
OFTEN_MATRICES = MATRICES | listed("K M P Q U V W")
OFTEN_SYMMETRIC = listed("W V S K H Sigma Omega Lambda")
ONE_A_POINT = listed("y Y t u e r w p epsilon")
LIKELY_COLUMNS = ("theta", "beta", "w", "y", "x", "phi", "delta", "r", "e", "epsilon", "t", "mu")
