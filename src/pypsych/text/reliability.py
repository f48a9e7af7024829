"""The summaries of `alpha` and `omega`."""

from collections.abc import Mapping

import numpy as np

from pypsych.inputs.names import Names
from pypsych.numerics.fit import Fit
from pypsych.numerics.hierarchy import Hierarchy
from pypsych.rbase import Array
from pypsych.rbase.layout import Column, frame, number_frame, rounded_cells, rounded_matrix, vector
from pypsych.rbase.numbers import cat, format_numbers, r_round, round_all, round_array
from pypsych.text import fit as fit_text
from pypsych.text.loadings import blanked

Columns = Mapping[str, Array]

# psych prints the call that it makes inside `omega`, whatever the user typed.
_OMEGA_CALL = """omegah(m = m, nfactors = nfactors, fm = fm, key = key, flip = flip,\x20
    digits = digits, title = title, sl = sl, labels = labels,\x20
    plot = plot, n.obs = n.obs, rotate = rotate, Phi = Phi, option = option,\x20
    covar = covar)"""
_COEFFICIENTS = {
    "alpha": "Alpha:",
    "G6": "G.6:",
    "omega_h": "Omega Hierarchical:",
    "omega_lim": "Omega H asymptotic:",
    "omega_tot": "Omega Total",
}
_ADEQUACY_ROWS = [
    "Correlation of scores with factors  ",
    "Multiple R square of scores with factors ",
    "Minimum correlation of factor score estimates",
]
_GROUP_ROWS = [
    "Omega total for total scores and subscales",
    "Omega general for total scores and subscales ",
    "Omega group for total scores and subscales",
]


def alpha_summary(title: str | None, total: Columns, digits: int, call: str = "") -> str:
    heading = cat("\nReliability analysis ", *([title] if title else []), " \n")
    return heading + call + number_frame(total, [""], digits)


def alpha(
    call: object,
    title: str | None,
    total: Columns,
    bounds: Columns,
    dropped: Columns,
    items: Columns,
    names: Names,
    digits: int,
) -> str:
    """`bounds` maps each method to its lower limit, alpha and upper limit."""
    return (
        alpha_summary(title, total, digits, f"Call: {call}\n\n ")
        + "\n    95% confidence boundaries \n"
        + _bounds(bounds, digits)
        + f"\n Reliability if an item is dropped:\n{number_frame(dropped, names.text, digits)}"
        + f"\n Item statistics \n{number_frame(items, names.text, digits, 'NaN')}"
    )


def feldt(limits: Array) -> str:
    return "\n   95% confidence boundaries (Feldt)\n" + _bounds({"": limits}, 2)


def _bounds(bounds: Columns, digits: int) -> str:
    return rounded_matrix(np.array(list(bounds.values())), list(bounds), ("lower", "alpha", "upper"), digits)


def response_frequencies(shares: Array, items: Names, answers: Names, digits: int) -> str:
    return "\nNon missing response frequency for each item\n" + rounded_matrix(shares, items.text, answers.text, digits)


def omega(
    title: str,
    hierarchy: Hierarchy,
    table: str,
    factors: Names,
    fits: tuple[Fit | None, Fit],
    r_squared: Array,
    digits: int,
) -> str:
    """`fits` are those of the first-order factors, and of the general factor alone."""
    return (
        f"{title} \nCall: {_OMEGA_CALL}\n{_coefficients(hierarchy, digits)}"
        + table
        + _general_factor(hierarchy, factors, digits)
        + (fit_text.omega_fit(fits[0], "", "", digits) if fits[0] else "")
        + "\n\nCompare this with the adequacy of just a general factor and no group factors"
        + fit_text.omega_fit(fits[1], " for just the general factor", " \n", digits)
        + fit_text.score_adequacy(r_squared, _ADEQUACY_ROWS, factors, digits)
        + _groups(hierarchy, factors, digits)
    )


def omega_summary(
    call: object, title: str, hierarchy: Hierarchy, factors: Names, fit: Fit, whole: Fit, digits: int
) -> str:
    """`fit` is that of the first-order factors, and `whole` that of the Schmid-Leiman solution."""
    text = f"{title} \n{call}\n{_coefficients(hierarchy, digits)}\nWith eigenvalues of:\n"
    text += vector(format_numbers(hierarchy.pattern.explained.tolist(), 2), factors.text)
    objective, statistic, p, rms, crms, bic = round_all(
        [fit.objective, fit.STATISTIC, fit.PVAL, whole.rms, whole.crms, fit.BIC], digits
    )
    text += cat("The degrees of freedom for the model is", fit.dof, " and the fit was ", objective, "\n")
    if fit.n_obs is not None:
        text += cat(
            "The number of observations was ",
            fit_text.sample_size(fit),
            " with Chi Square = ",
            statistic,
            " with prob < ",
            p,
            "\n",
        )
    text += cat("\nThe root mean square of the residuals is ", rms, "\n")
    text += cat("The df corrected root mean square of the residuals is ", crms, "\n")
    if not np.isnan(fit.rmsea):
        rmsea = round_all([fit.rmsea, *fit.rmsea_interval], digits + 1)
        text += cat("\nRMSEA and the ", fit.confidence, "confidence intervals are ", *rmsea) + cat("\nBIC = ", bic)
    return text + _explained_common_variance(hierarchy, digits) + _groups(hierarchy, factors, digits)


def _coefficients(hierarchy: Hierarchy, digits: int) -> str:
    values = hierarchy.coefficients
    return "".join(cat(label.ljust(22), r_round(values[name], digits), "\n") for name, label in _COEFFICIENTS.items())


def schmid_leiman(table: Array, variables: Names, factors: Names, digits: int, cut: float, sort: bool) -> str:
    order = np.argsort(-np.abs(table[:, 0]), kind="stable") if sort else np.arange(len(table))
    rounded = round_array(table[order].T, digits)
    cells = [format_numbers(column, digits) for column in rounded.tolist()]
    blank = len(cells[2 - sort][0])
    columns: list[Column] = [("v", format_numbers((order + 1).tolist(), digits))] if sort else []
    columns += [(name, blanked(cells[j], rounded[j], cut, blank)) for j, name in enumerate(factors.text)]
    others = zip(("h2", "u2", "p2", "com"), rounded[len(factors) :].tolist(), strict=True)
    columns += [(name, format_numbers(values)) for name, values in others]
    return cat("\nSchmid Leiman Factor loadings greater than ", cut, "\n") + frame(columns, variables.take(order).text)


def _general_factor(hierarchy: Hierarchy, factors: Names, digits: int) -> str:
    sums = hierarchy.pattern.explained
    shares = round_array(hierarchy.table[:, -2], digits)  # psych averages the printed values
    mean, sd = shares.mean(), shares.std(ddof=1)
    with np.errstate(all="ignore"):  # a group factor can be empty
        general, spread, cv = sums[0] / sums[1:].max(), sums[1:].max() / sums[1:].min(), sd / mean
    general, spread, mean, sd, cv = round_all([general, spread, mean, sd, cv], digits)
    return (
        f"\nWith Sums of squares  of:\n{vector(rounded_cells(sums, digits, digits), factors.text)}"
        + cat("\ngeneral/max ", general, "  max/min =  ", spread)
        + cat("\nmean percent general = ", mean, "   with sd = ", sd, "and cv of ", cv, "\n")
        + _explained_common_variance(hierarchy, digits)
    )


def _explained_common_variance(hierarchy: Hierarchy, digits: int) -> str:
    return cat(
        "Explained Common Variance of the general factor = ", r_round(hierarchy.coefficients["ECV"], digits), "\n"
    )


def _groups(hierarchy: Hierarchy, factors: Names, digits: int) -> str:
    heading = "\n Total, General and Subset omega for each subset\n"
    return heading + rounded_matrix(hierarchy.by_group.T, _GROUP_ROWS, factors.text, digits)
