"""The lines that report fit, in psych's words and spacing."""

import math

import numpy as np

from pypsych.inputs.names import Names
from pypsych.numerics.fit import Fit
from pypsych.rbase import Array
from pypsych.rbase.layout import rounded_matrix
from pypsych.rbase.numbers import cat, r_round, round_all, signif


def hypothesis(fit: Fit, noun: str) -> str:
    return cat(
        "\nTest of the hypothesis that",
        fit.factors,
        f"{noun} is" if fit.factors == 1 else f"{noun}s are",
        "sufficient.",
    )


def component_fit(fit: Fit, digits: int) -> str:
    return _rms(fit, " (RMSR)", digits) + _empirical_test(fit, digits) + _off_diagonal_fit(fit, digits)


def factor_fit(fit: Fit, digits: int) -> str:
    has_n = fit.n_obs is not None
    text = cat("\ndf null model = ", fit.null_dof, " with the objective function = ", r_round(fit.null_model, digits))
    if has_n:
        text += cat(" with Chi Square = ", r_round(fit.null_chisq, digits))
    text += cat(
        "\ndf of  the model are", fit.dof, " and the objective function was ", r_round(fit.objective, digits), "\n"
    )
    text += _rms(fit, " (RMSR)", digits) + _corrected_rms(fit, digits) + " \n"
    if has_n:
        text += cat("\nThe harmonic n.obs is ", r_round(fit.nh, 0)) + _empirical_test(fit, digits)
        text += _likelihood_test(fit, "The total n.obs was ", " with Likelihood Chi Square = ", digits) + " \n"
    return text + _tli(fit, digits) + _rmsea_and_bic(fit, digits) + _off_diagonal_fit(fit, digits)


def summary(fit: Fit, digits: int, with_indices: bool) -> str:
    text = hypothesis(fit, "factor") + cat(
        "\nThe degrees of freedom for the model is",
        fit.dof,
        " and the objective function was ",
        r_round(fit.objective, digits),
        "\n",
    )
    if fit.n_obs is not None:
        text += _likelihood_test(fit, "The number of observations was ", " with Chi Square = ", digits) + " \n"
    text += _rms(fit, " (RMSA)", digits)
    if with_indices:
        text += _corrected_rms(fit, digits) + " \n" + _tli(fit, digits) + _rmsea_and_bic(fit, digits)
    return text


def omega_fit(fit: Fit, subject: str, line_end: str, digits: int) -> str:
    """One of the two blocks in omega's summary. Only the second ends its last lines."""
    text = cat(
        f"\nThe degrees of freedom{subject} are", fit.dof, " and the fit is ", r_round(fit.objective, digits), "\n"
    )
    if fit.n_obs is not None:
        text += _likelihood_test(fit, "The number of observations was ", " with Chi Square = ", digits)
    indices = _rmsea_and_bic(fit, digits)
    return text + _rms(fit, "", digits) + _corrected_rms(fit, digits) + line_end + (indices and indices + line_end)


def score_adequacy(r_squared: Array, labels: list[str], factors: Names, digits: int) -> str:
    values = np.array([np.sqrt(np.maximum(r_squared, 0)), r_squared, 2 * r_squared - 1])
    return "\nMeasures of factor score adequacy             \n" + rounded_matrix(
        values, labels, factors.printed, digits
    )


def sample_size(fit: Fit) -> str:
    """R writes a count in full, and a typed number such as 100000 as 1e+05."""
    return str(fit.n_obs) if fit.n_is_counted else cat(fit.n_obs)


def _rms(fit: Fit, abbreviation: str, digits: int) -> str:
    return cat(f"\nThe root mean square of the residuals{abbreviation} is ", r_round(fit.rms, digits), "\n")


def _corrected_rms(fit: Fit, digits: int) -> str:
    return cat("The df corrected root mean square of the residuals is ", r_round(fit.crms, digits))


def _empirical_test(fit: Fit, digits: int) -> str:
    if math.isnan(fit.chi):
        return ""
    return cat(
        " with the empirical chi square ", r_round(fit.chi, digits), " with prob < ", signif(fit.EPVAL, digits), "\n"
    )


def _likelihood_test(fit: Fit, size_label: str, test_label: str, digits: int) -> str:
    return cat(
        size_label,
        sample_size(fit),
        test_label,
        r_round(fit.STATISTIC, digits),
        " with prob < ",
        signif(fit.PVAL, digits),
    )


def _tli(fit: Fit, digits: int) -> str:
    return (
        ""
        if fit.n_obs is None
        else cat("\nTucker Lewis Index of factoring reliability = ", r_round(fit.TLI, digits + 1))
    )


def _rmsea_and_bic(fit: Fit, digits: int) -> str:
    if math.isnan(fit.rmsea):
        return ""
    estimate, *limits = round_all([fit.rmsea, *fit.rmsea_interval], digits + 1)
    interval = cat(" and the", fit.confidence * 100, "% confidence intervals are ", *limits)
    return cat("\nRMSEA index = ", estimate, interval) + cat("\nBIC = ", r_round(fit.BIC, digits))


def _off_diagonal_fit(fit: Fit, digits: int) -> str:
    return cat("\nFit based upon off diagonal values =", r_round(fit.fit_off, digits))
