"""Tables of loadings and of the variance that they account for."""

from collections.abc import Sequence

import numpy as np

from pypsych.inputs.names import Names
from pypsych.numerics.pattern import Pattern, cluster_order
from pypsych.rbase import Array
from pypsych.rbase.layout import Column, frame, number_columns, rounded_cells, rounded_matrix, table
from pypsych.rbase.numbers import format_number, format_numbers, round_array

VARIANCE_ROWS = ("SS loadings", "Proportion Var", "Cumulative Var", "Proportion Explained", "Cumulative Proportion")
_SALIENT_IN_BASE_R = 0.5


def base_loadings(values: Array, variables: Names, factors: Names, digits: int, cutoff: float, sort: bool) -> str:
    """R's own `print.loadings`, which takes no account of correlated factors."""
    squares = np.vecdot(values.T, values.T)
    sums = np.array([squares, squares / len(values), squares.cumsum() / len(values)])[: 2 + (len(squares) > 1)]
    if sort:
        sizes = np.abs(values)
        groups = np.where(sizes.max(axis=1) < _SALIENT_IN_BASE_R, len(squares), sizes.argmax(axis=1))
        order = groups.argsort(kind="stable")
        values, variables = values[order], variables.take(order)
    cells = np.reshape(rounded_cells(values.T.ravel(), digits), values.T.shape).tolist()
    columns = [blanked(own, column, cutoff, len(own[0])) for own, column in zip(cells, values.T, strict=True)]
    return f"\nLoadings:\n{table(columns, variables.printed, factors.printed, right=False)}\n" + rounded_matrix(
        sums, VARIANCE_ROWS[: len(sums)], factors.printed, digits
    )


def pattern_tables(pattern: Pattern, variables: Names, factors: Names, digits: int, cut: float, sort: bool) -> str:
    """psych's loadings with h2 and u2, and its table of variance; for covariances, standardised too."""
    order = cluster_order(pattern.loadings) if sort else np.arange(len(variables))
    shown = pattern.rows(order) if sort else pattern
    rows = variables.take(order).text if variables.given else [str(i + 1) for i in order]
    items = format_numbers((order + 1).tolist(), digits)
    cells = number_columns(round_array(shown.loadings, digits), digits)
    columns = _loading_columns(cells, shown.loadings, cut, len(cells[0][0]), factors, items if sort else None)
    variance = pattern.variance_table
    variance_text = "\n" + rounded_matrix(variance, VARIANCE_ROWS[: len(variance)], factors.printed, digits)
    h2, u2 = shown.communality, shown.uniqueness
    if pattern.is_standardised:
        heading = "Standardized loadings (pattern matrix) based upon correlation matrix\n"
        return heading + frame([*columns, *_numbers(digits, h2=h2, u2=u2, com=shown.complexity)], rows) + variance_text
    shares = _numbers(digits, h2=h2, u2=u2, H2=h2 / shown.variances, U2=u2 / shown.variances)
    return (
        "Unstandardized loadings (pattern matrix) based upon covariance matrix\n"
        + frame([*columns, *shares], rows)
        + variance_text
        + _standardised_tables(shown, rows, items, factors, digits, cut)
    )


def factor_correlations(phi: Array | None, factors: Names, noun: str, digits: int) -> str:
    if phi is None:
        return ""
    return f"\n With {noun} correlations of \n" + rounded_matrix(phi, factors.printed, factors.printed, digits)


def blanked(cells: Sequence[str], values: Array, cut: float, width: int) -> list[str]:
    if not cut:
        return list(cells)
    return [" " * width if abs(value) < cut else cell for cell, value in zip(cells, values.tolist(), strict=True)]


def _numbers(digits: int, **columns: Array) -> list[Column]:
    return [(name, format_numbers(values.tolist(), digits)) for name, values in columns.items()]


def _loading_columns(
    cells: list[list[str]], values: Array, cut: float, blank: int, factors: Names, items: list[str] | None
) -> list[Column]:
    pairs = zip(factors.printed or _stand_in_headers(len(cells), items is not None), cells, values.T, strict=True)
    columns: list[Column] = [(name, blanked(own, column, cut, blank)) for name, own, column in pairs]
    return columns if items is None else [("item" if len(cells) > 1 else "V", items), *columns]


def _stand_in_headers(count: int, has_items: bool) -> list[str]:
    """What R's data frames call the columns of loadings that have no names."""
    if count == 1:
        return ["<NA>" if has_items else "fx"]
    return [f"{'X' * has_items}{j + 1}" for j in range(count)]


def _standardised_tables(
    raw: Pattern, rows: list[str], items: list[str], factors: Names, digits: int, cut: float
) -> str:
    pattern = raw.standardised()
    cells = []
    for column, rounded in zip(pattern.loadings.T, round_array(pattern.loadings, digits).T.tolist(), strict=True):
        became_text = pattern.nfactors == 1 or (np.abs(column) < cut).any()  # and so lost its trailing zeros
        cells.append([format_number(x, 15) for x in rounded] if became_text else format_numbers(rounded, digits))
    blank = len(format_numbers(raw.loadings[:, 0].tolist(), digits)[0])
    columns = _loading_columns(cells, pattern.loadings, cut, blank, factors, items)
    # psych standardises each variable for several orthogonal factors, and only the total otherwise.
    by_variable = pattern.phi is None and pattern.nfactors > 1
    variance = (pattern if by_variable else raw).variance_table
    variance[0] = variance[1] * len(rows)
    labels = ["SS loadings", "Proportion Var", "Cumulative Var", "Cum. factor Var"]
    variance = np.delete(variance, 3, axis=0) if pattern.nfactors > 1 else variance
    return (
        "\n Standardized loadings (pattern matrix)\n"
        + frame([*columns, *_numbers(digits, h2=pattern.communality, u2=pattern.uniqueness)], rows)
        + "\n"
        + rounded_matrix(variance, labels[: len(variance)], factors.printed, digits)
    )
