"""Open a file or a bundled data set, and keep the columns that the user chose."""

import os
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, TypeAlias

import pandas as pd

from pypsych.analyses.basics import DATASETS, dataset
from pypsych.errors import InputError, listed
from pypsych.readers import read_data
from pypsych.readers.missing import blank_codes

Columns: TypeAlias = str | Iterable[str] | None
"""Names of columns, or ranges of them such as "A1:O5"."""


def open_source(
    source: str | os.PathLike[str], *, columns: Columns = None, drop: Columns = None, **read_options: Any
) -> pd.DataFrame:
    """The chosen columns of a file or, if no file has that name, of a bundled data set."""
    name = os.fspath(source)
    is_bare_word = name.isalnum() and not os.path.isfile(name)
    frame = _open_bundled(name, **read_options) if is_bare_word else read_data(source, **read_options)
    return select_columns(frame, columns, drop)


def _open_bundled(name: str, na_values: Any = None, **read_options: Any) -> pd.DataFrame:
    if name not in DATASETS:
        raise InputError(
            f"{name!r} is neither a file nor a bundled data set.{_hint(name, DATASETS)} "
            f"The data sets are {listed(DATASETS)}."
        )
    for option, value in read_options.items():
        if value is not None:
            raise InputError(f"{option}= doesn't apply to a bundled data set. Leave it out.")
    return blank_codes(dataset(name), na_values)


def select_columns(frame: pd.DataFrame, columns: Columns = None, drop: Columns = None) -> pd.DataFrame:
    """Keep `columns`, in the order given, less `drop`. A correlation matrix loses the same rows."""
    names = [str(label) for label in frame.columns]
    chosen, dropped = _positions(columns, names), _positions(drop, names)
    if not chosen and not dropped:
        return frame
    kept = [position for position in chosen or range(len(names)) if position not in dropped]
    if not kept:
        raise InputError("Every column was dropped, so there is nothing to analyse.")
    return frame.iloc[kept if _is_matrix(frame, names) else slice(None), kept]


def _positions(wanted: Columns, names: list[str]) -> list[int]:
    entries = [] if wanted is None else [wanted] if isinstance(wanted, str) else wanted
    return list(dict.fromkeys(position for entry in entries for position in _find(str(entry), names)))


def _find(entry: str, names: list[str]) -> Iterable[int]:
    if entry in names or ":" not in entry:
        return _named(entry, names)
    start, _, end = entry.partition(":")
    first, last = _named(start.strip(), names)[0], _named(end.strip(), names)[-1]
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)


def _named(name: str, names: list[str]) -> list[int]:
    if name not in names:
        raise InputError(f"There is no column {name!r}.{_hint(name, names)} The columns are {listed(names, 40)}.")
    return [position for position, each in enumerate(names) if each == name]


def _hint(name: str, choices: Iterable[str]) -> str:
    by_lower_case = {choice.lower(): choice for choice in choices}
    nearest = get_close_matches(name.lower(), by_lower_case, n=1, cutoff=0.5)
    return f" Did you mean {by_lower_case[nearest[0]]!r}?" if nearest else ""


def _is_matrix(frame: pd.DataFrame, names: list[str]) -> bool:
    if len(frame) != len(names):
        return False
    if not isinstance(frame.index, pd.RangeIndex) and [str(label) for label in frame.index] == names:
        return True
    values = frame.select_dtypes("number").to_numpy(float, na_value=float("nan"))
    return values.shape == frame.shape and bool((abs(values - values.T) < 1e-8).all())
