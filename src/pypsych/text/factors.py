"""The summaries of `principal` and `fa`, from their tables and fit lines."""

import numpy as np

from pypsych.inputs.names import Names
from pypsych.numerics.bootstrap import Intervals
from pypsych.numerics.fit import Fit
from pypsych.numerics.linalg import pair_indices
from pypsych.numerics.pattern import Pattern
from pypsych.rbase import Array
from pypsych.rbase.abbreviate import abbreviate
from pypsych.rbase.layout import frame, number_frame, rounded_cells
from pypsych.rbase.numbers import cat, r_round
from pypsych.text import fit as fit_text
from pypsych.text.loadings import factor_correlations

_ADEQUACY_ROWS = [
    "Correlation of (regression) scores with factors  ",
    "Multiple R square of scores with factors ",
    "Minimum correlation of possible factor scores ",
]


def principal(call: object, tables: str, pattern: Pattern, factors: Names, fit: Fit, digits: int) -> str:
    body = _solution(call, tables, pattern, factors, fit, "component", digits)
    return "Principal Components Analysis" + body + fit_text.component_fit(fit, digits)


def fa(
    call: object, tables: str, pattern: Pattern, factors: Names, fit: Fit, fm: str, r_squared: Array, digits: int
) -> str:
    text = cat("Factor Analysis using method = ", fm) + _solution(call, tables, pattern, factors, fit, "factor", digits)
    text += fit_text.factor_fit(fit, digits)
    is_degenerate = r_squared.max() > 1 + np.finfo(float).eps
    return text if is_degenerate else text + fit_text.score_adequacy(r_squared, _ADEQUACY_ROWS, factors, digits)


def summary(call: object, phi: Array | None, factors: Names, fit: Fit, noun: str, digits: int) -> str:
    text = f"\nFactor analysis with Call: {call}\n" + fit_text.summary(fit, digits, with_indices=noun == "factor")
    return text + factor_correlations(phi, factors, noun, digits)


def with_intervals(
    call: object,
    fitted: str,
    pattern: Pattern,
    variables: Names,
    factors: Names,
    loadings: Intervals,
    phi: Intervals,
    digits: int,
) -> str:
    """A printed analysis, followed by its bootstrap intervals."""
    lower, upper = loadings.limits
    columns = [
        (header, rounded_cells(values[:, j], digits))
        for j, name in enumerate(factors.text)
        for header, values in (("low", lower), (name, pattern.loadings), ("upper", upper))
    ]
    text = f"Factor Analysis with confidence intervals using method = {call}\n{fitted}"
    text += "\n Coefficients and bootstrapped confidence intervals \n" + frame(columns, variables.printed)
    if pattern.phi is None:
        return text
    pairs = pair_indices(pattern.nfactors)
    values = {"lower": phi.limits[0], "estimate": pattern.phi[pairs], "upper": phi.limits[1]}
    text += "\n Interfactor correlations and bootstrapped confidence intervals \n"
    return text + number_frame(values, pair_labels(factors, 5), digits)


def pair_labels(names: Names, minlength: int) -> list[str]:
    short = abbreviate(names.text, minlength)
    return [f"{short[j]}-{short[i]}" for i, j in zip(*pair_indices(len(short)), strict=True)]


def _solution(call: object, tables: str, pattern: Pattern, factors: Names, fit: Fit, noun: str, digits: int) -> str:
    return (
        f"\nCall: {call}\n{tables}{factor_correlations(pattern.phi, factors, noun, digits)}"
        + cat("\nMean item complexity = ", r_round(pattern.complexity.mean(), 1))
        + f"{fit_text.hypothesis(fit, noun)}\n"
    )
