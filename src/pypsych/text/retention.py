"""The summaries of the rules for how many to keep: parallel analysis, scree, VSS and MAP."""

from collections.abc import Mapping

import numpy as np

from pypsych.numerics.simplicity import first_peak
from pypsych.rbase import Array
from pypsych.rbase.layout import frame, number_frame, rounded_cells, vector
from pypsych.rbase.numbers import cat, r_round


def parallel_verdict(nfact: int | None, ncomp: int | None) -> str:
    return cat(
        "Parallel analysis suggests that the number of factors = ",
        nfact,
        " and the number of components = ",
        ncomp,
        "\n",
    )


def parallel(
    call: object,
    nfact: int | None,
    ncomp: int | None,
    factors: list[Array | None],
    components: list[Array | None],
    digits: int,
) -> str:
    """`factors` and `components` hold the observed, resampled and simulated eigenvalues, where there are any."""
    text = f"Call: {call}\n{parallel_verdict(nfact, ncomp)}\n Eigen Values of \n"
    if factors[1] is None or components[1] is None:
        parts = {"factors": factors[0], "simulated factors": factors[2]}
        parts |= {"components ": components[0], "simulated components": components[2]}
        return text + "".join(f"\n eigen values of {name}\n{_vector(values, digits)}" for name, values in parts.items())
    headers = ["Original factors", "Resampled data", "Simulated data"]
    headers += ["Original components", "Resampled components", "Simulated components"]
    shown = max(nfact or 0, ncomp or 0, 1)
    columns = zip(headers, [*factors, *components], strict=True)
    return text + frame(
        [(name, rounded_cells(values[:shown], digits)) for name, values in columns if values is not None], None
    )


def scree(factors: Array | None, components: Array | None, digits: int) -> str:
    text = "Scree of eigen values \nCall: NULL\n"  # psych looks for its call under another name
    if factors is not None:
        text += "Eigen values of factors " + _vector(factors, digits)
    if components is not None:
        text += "Eigen values of Principal Components" + _vector(components, digits)
    return text


def vss(call: object, title: str, columns: Mapping[str, Array], digits: int) -> str:
    """`columns` is the whole printed table, from vss1 to eBIC."""
    text = _title("Very Simple Structure", title, "Very Simple Structure") + f"Call: {call}\n"
    text += "".join(_peak(c, fits, first_peak(fits), digits) for c, fits in _complexities(columns))
    return text + "\n" + _minima_and_table(columns, "BIC", "BIC", digits)


def nfactors(call: object, title: str, columns: Mapping[str, Array], digits: int) -> str:
    text = _title("Number of factors", title, "Number of Factors") + f"Call: {call}\n"
    for complexity, fits in _complexities(columns):
        first, highest = first_peak(fits), int(fits.argmax()) + 1
        if complexity == 1 and first != highest:
            text += "VSS complexity 1 achieves a maximimum of " + cat(
                "Although the vss.max shows ",
                highest,
                " factors, it is probably more reasonable to think about ",
                first,
                " factors\n",
            )
        else:
            text += _peak(complexity, fits, first, digits)
    return text + _minima_and_table(columns, "Empirical BIC", "eBIC", digits)


def vss_summary(title: str, columns: Mapping[str, Array], digits: int) -> str:
    text = _title("Very Simple Structure", title, "Very Simple Structure")
    text += "".join(_peak(c, fits, int(fits.argmax()) + 1, digits) for c, fits in _complexities(columns))
    return text + "\nThe Velicer MAP criterion achieves a minimum of " + _minimum(columns["map"], digits) + "\n "


def _vector(values: Array | None, digits: int) -> str:
    return vector(["NA"] if values is None else rounded_cells(values, digits))


def _title(heading: str, title: str, default: str) -> str:
    return f"\n{heading}\n" if title == default else cat(f"\n{heading} of ", title, "\n")


def _complexities(columns: Mapping[str, Array]) -> list[tuple[int, Array]]:
    return [(1, columns["vss1"]), (2, columns["vss2"])][: len(columns["vss1"])]


def _peak(complexity: int, fits: Array, count: int, digits: int) -> str:
    opening = f"VSS complexity {complexity} achieves a maximimum of "  # psych's spelling
    return opening + cat(r_round(fits.max(), digits), " with ", count, " factors\n")


def _minimum(values: Array, digits: int) -> str:
    if np.isnan(values).all():
        return cat(None, " with ", None, " factors")
    return cat(r_round(np.nanmin(values), digits), " with ", int(np.nanargmin(values)) + 1, " factors")


def _minima_and_table(columns: Mapping[str, Array], bic_label: str, bic: str, digits: int) -> str:
    text = f"The Velicer MAP achieves a minimum of {_minimum(columns['map'], digits)} \n"
    for label, name in ((bic_label, bic), ("Sample Size adjusted BIC", "SABIC")):
        if not np.isnan(columns[name]).all():
            text += f"{label} achieves a minimum of  {_minimum(columns[name], digits)}\n"
    return text + "\nStatistics by number of factors \n" + number_frame(columns, None, digits)
