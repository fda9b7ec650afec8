"""How names are spelt. Every spelling of β̂₁ becomes "beta_hat_1": a letter, an accent, a label."""

from functools import lru_cache
from typing import NamedTuple

GREEK = {
    "α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon", "ζ": "zeta",
    "η": "eta", "θ": "theta", "κ": "kappa", "λ": "lambda", "μ": "mu", "ν": "nu", "ξ": "xi",
    "π": "pi", "ρ": "rho", "σ": "sigma", "τ": "tau", "φ": "phi", "χ": "chi", "ψ": "psi",
    "ω": "omega", "ℓ": "ell", "Γ": "Gamma", "Δ": "Delta", "Θ": "Theta", "Λ": "Lambda",
    "Σ": "Sigma", "Φ": "Phi", "Ψ": "Psi", "Ω": "Omega",
}  # fmt: skip
ACCENTS = {
    "hat": "hat", "bar": "bar", "mean": "bar", "avg": "bar", "tilde": "tilde", "star": "star",
}  # fmt: skip
INDEX_LETTERS = frozenset("ijklnt")


def listed(names: str) -> frozenset[str]:
    return frozenset(names.split())


class Spelling(NamedTuple):
    letter: str
    accent: str = ""
    label: str = ""

    def __str__(self) -> str:
        return "_".join(filter(None, self))

    @property
    def is_word(self) -> bool:
        """Whether it is a word, such as RSS or wage, and not one Latin or Greek letter."""
        return len(self.letter) > 1 and self.letter not in GREEK.values()

    @property
    def is_capital(self) -> bool:
        return self.letter[0].isupper()


@lru_cache(maxsize=1000)
def spelling(name: str) -> Spelling:
    letter, _mark, rest = name.partition("_")
    accent, _mark, label = rest.partition("_")
    return Spelling(letter, accent, label) if accent in ACCENTS else Spelling(letter, "", rest)
