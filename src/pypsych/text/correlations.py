"""Printed correlation matrices, and the summaries of their tests."""

from collections.abc import Mapping

import numpy as np

from pypsych import settings
from pypsych.inputs.names import Names
from pypsych.rbase import Array
from pypsych.rbase.abbreviate import abbreviate
from pypsych.rbase.layout import frame, number_matrix, rounded_cells, rounded_matrix, table, vector
from pypsych.rbase.numbers import cat, format_numbers, r_round


def lower_triangle(r: Array, names: Names, digits: int, minlength: int = 5) -> str:
    """psych's `lowerMat`: blocks of columns, each starting at its own diagonal."""
    size, width = len(r), settings.current().width
    rows = names.printed or Names.numbered("R", range(size)).text
    headers = abbreviate(names.printed or Names.numbered("C", range(size)).text, minlength)
    cells = iter(rounded_cells(r.T[~np.tri(size, k=-1, dtype=bool)], digits))
    columns = [[""] * j + [next(cells) for _ in range(size - j)] for j in range(size)]
    step = size if size < digits + 5 else max(width // (digits + 5), 1)
    text = ""
    for start in range(0, size, step):
        block = [column[start:] for column in columns[start : start + step]]
        if len(block) > 1:
            text += table(block, rows[start:], headers[start : start + step], right=False)
        else:  # R drops a single column to a vector
            text += vector(block[0], rows[start:] if len(block[0]) > 1 else None)
    return text


def polychoric(call: object, r: Array, tau: Array, names: Names, digits: int) -> str:
    thresholds = number_matrix(tau, names.printed, Names.numbered("", range(tau.shape[1])).text, digits)
    return f"Call: {call}\nPolychoric correlations \n{lower_triangle(r, names, digits)}\n with tau of \n{thresholds}"


def tetrachoric(call: object, r: Array, tau: Array, names: Names, digits: int) -> str:
    thresholds = vector(format_numbers(tau.tolist(), digits), names.printed)
    return f"Call: {call}\ntetrachoric correlation \n{lower_triangle(r, names, digits)}\n with tau of \n{thresholds}"


def corr_test(
    call: object, r: Array, n: Array, p: Array, rows: Names, columns: Names | None, adjust: str, digits: int
) -> str:
    """`columns` is None for one set of variables. `r` and `p` have no axes for two vectors, nor `n` if constant."""
    labels = rows.printed, (rows if columns is None else columns).printed

    def rounded(values: Array, decimals: int) -> str:
        return (
            rounded_matrix(values, *labels, decimals) if values.ndim else vector(rounded_cells(values[None], decimals))
        )

    text = f"Call:{call}\nCorrelation matrix \n{rounded(r, digits)}Sample Size \n{rounded(n, 0)}"
    if columns is None:
        text += "Probability values (Entries above the diagonal are adjusted for multiple tests.) \n"
    elif adjust != "none":
        text += "These are the unadjusted probability values.\n"
        text += "  The probability values  adjusted for multiple tests are in the p.adj object. \n"
    return text + rounded(p, digits)


def corr_test_intervals(columns: Mapping[str, Array] | None, pairs: list[str], digits: int) -> str:
    if columns is None:
        return "\n To see confidence intervals of the correlations, print with the short=FALSE option\n"
    heading = "\n Confidence intervals based upon normal theory.  To get bootstrapped values, try cor.ci\n"
    return heading + frame([(name, rounded_cells(values, digits)) for name, values in columns.items()], pairs)


def kmo(call: object, overall: float, each: Array, names: Names, digits: int) -> str:
    text = f"Kaiser-Meyer-Olkin factor adequacy\nCall: {call}\n" + cat("Overall MSA = ", r_round(overall, digits))
    return text + "\nMSA for each item = \n" + vector(rounded_cells(each, digits), names.printed)
