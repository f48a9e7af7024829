"""Plain vectors, matrices and lists, as R prints them."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from pypsych.errors import InputError
from pypsych.rbase.layout import Labels, display_width, frame, table, vector
from pypsych.rbase.numbers import format_numbers


def plain(value: Any, digits: int | None = None) -> str:
    if value is None:
        return "NULL\n"
    if isinstance(value, Mapping):
        return "".join(f"${name}\n{plain(item, digits)}\n" for name, item in value.items())
    if np.ndim(value) > 2:
        raise InputError(f"r_print takes a number, a vector or a matrix, not {np.ndim(value)} dimensions.")
    if np.ndim(value) == 2:
        return _matrix(pd.DataFrame(value), digits)
    series = pd.Series(value if np.ndim(value) else [np.asarray(value).item()])
    if series.empty:
        return "numeric(0)\n"
    return vector(_cells(series, digits), _labels(series.index))


def _matrix(values: pd.DataFrame, digits: int | None) -> str:
    if values.empty:
        return f"<{len(values)} x {values.shape[1]} matrix>\n"
    rows, headers = _labels(values.index), _labels(values.columns)
    kinds = {dtype.kind for dtype in values.dtypes}
    if not kinds <= set("fiub"):  # text makes it a data frame in R
        columns = [(str(name), _cells(column, digits, quote=False)) for name, column in values.items()]
        return frame(columns, rows)
    if "f" in kinds:
        values = pd.DataFrame(values.to_numpy(float, na_value=np.nan))
    return table([_cells(column, digits) for _, column in values.items()], rows, headers)


def _labels(index: pd.Index) -> Labels:
    is_default = index.dtype.kind in "iu" and index.equals(pd.RangeIndex(len(index)))
    return None if is_default else [str(label) for label in index]


def _cells(values: pd.Series, digits: int | None, quote: bool = True) -> list[str]:
    kind = pd.api.types.infer_dtype(values.dropna())
    if kind in ("floating", "mixed-integer-float", "decimal", "empty"):
        return format_numbers(values.to_numpy(float, na_value=np.nan).tolist(), digits)
    if kind in ("integer", "boolean"):
        cells = ["NA" if pd.isna(value) else str(value).upper() for value in values]
        width = max(map(len, cells))
        return [cell.rjust(width) for cell in cells]
    if not quote:
        return ["<NA>" if pd.isna(value) else str(value) for value in values]
    cells = ["NA" if pd.isna(value) else json.dumps(str(value), ensure_ascii=False) for value in values]
    width = 0 if _labels(values.index) else max(map(display_width, cells))
    return [cell + " " * (width - display_width(cell)) for cell in cells]
