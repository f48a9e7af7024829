"""Tail areas that reach as far down as R's."""

import math

import scipy

_SCIPY_UNDERFLOWS_BELOW = 1e-300


def chi_square_tail(statistic: float, dof: float) -> float:
    """`pchisq(statistic, dof, lower.tail=FALSE)`, including the subnormal values that R prints."""
    area = float(scipy.special.chdtrc(dof, statistic))
    if not area < _SCIPY_UNDERFLOWS_BELOW or math.isinf(statistic):
        return area
    a, x = dof / 2, statistic / 2
    fraction = 0.0  # Legendre's continued fraction, which converges at once this far out
    for i in range(12, 0, -1):
        fraction = i * (a - i) / (x - a + 2 * i + 1 + fraction)
    return math.exp(a * math.log(x) - x - math.lgamma(a) - math.log(x - a + 1 + fraction))
