"""Recognise a correlation or covariance matrix, and make it whole."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pypsych.errors import InputError, warn
from pypsych.readers.cells import Row, is_number, without_stars
from pypsych.readers.decimals import Marks
from pypsych.readers.matrix_rows import Label, MatrixRow, parse_label, parse_row
from pypsych.readers.source import Source

_MOST_EXTRA_ROWS = 20  # for titles, notes and descriptive statistics
_STATISTICS = {"m", "mean", "means", "sd", "s.d.", "n", "α", "alpha", "ω", "range", "skew", "kurtosis"}


class _Grid(NamedTuple):
    """The entries in their places, as far as they were typed."""

    names: list[str]
    values: NDArray[np.float64]
    labels_agree: bool
    """Whether the rows and columns name the same variables, which raw data never do."""


def read_matrix(source: Source, header: int | None, marks: Marks) -> pd.DataFrame | None:
    """The matrix that `source` holds, or None if it holds something else."""
    if not _is_roughly_square(source):
        return None
    rows = [parse_row(row, marks) for row in source.rows()]
    for columns, start in _possible_starts(list(islice(source.rows(), _MOST_EXTRA_ROWS)), rows, header):
        body = _without_notes(rows[start:], columns)
        if (grid := _place(body, columns)) and (values := _complete(grid, body)) is not None:
            return pd.DataFrame(values, index=grid.names, columns=grid.names)
    return None


def _is_roughly_square(source: Source) -> bool:
    height = width = 0
    for height, row in enumerate(source.rows(), start=1):
        width = max(width, len(row.cells))
        if height > width + _MOST_EXTRA_ROWS:
            return False
    return width <= height + _MOST_EXTRA_ROWS


def _possible_starts(
    top: list[Row], rows: list[MatrixRow], header: int | None
) -> Iterator[tuple[list[str], int]]:
    """Each header, or none, with the position where the rows would begin: a title may look like either."""
    first_entries = next((i for i, row in enumerate(rows) if _is_data(row)), len(rows))
    for position, (line, cells) in enumerate(top[: first_entries + 1]):
        if header in (None, line) and _is_header(cells):
            yield cells, position + 1
    if not header:
        for position, row in enumerate(top[: first_entries + 1]):
            if not _is_header(row.cells):
                yield [], position
            elif len(rows) - position <= len(row.cells) + 2:
                return  # Names that didn't fit mustn't be passed over as a title.


def _is_data(row: MatrixRow) -> bool:
    return len(row.values) > 1 and not row.stray


def _is_header(cells: list[str]) -> bool:
    filled = [without_stars(cell) for cell in cells if cell]
    if not any(map(is_number, filled)):
        return len(filled) > 1
    numbers = [label.number for label in map(parse_label, filter(is_number, filled))]
    return len(numbers) > 1 and numbers in ([*range(start, start + len(numbers))] for start in (1, 2))


def _without_notes(rows: list[MatrixRow], header: list[str]) -> list[MatrixRow]:
    """Cut off what stands under the matrix, sparing a last variable that has no entries of its own."""
    columns = [parse_label(cell) for cell in header if cell]
    numbered = sum(label.number is not None for label in columns)
    rows = list(rows)
    while len(rows) > 1:
        last = rows[-1]
        is_variable = last.label.number is not None or last.label in columns or len(rows) <= numbered
        is_extra = _is_statistic(last.label) or last.stray or not (len(last.values) or _awaits_row(rows[-2]))
        if not (last.is_note or (is_extra and not is_variable)):
            break
        rows.pop()
    return rows


def _awaits_row(row: MatrixRow) -> bool:
    """Whether this is the last correlation of an upper triangle, which one more label may follow."""
    entries = row.values[~np.isnan(row.values)]
    return len(entries) == 1 and abs(entries[0]) < 1


def _is_statistic(label: Label) -> bool:
    return label.number is None and label.name.lower() in _STATISTICS


def _place(rows: list[MatrixRow], header: list[str]) -> _Grid | None:
    """Put each entry in its row and column, or give None if the shape isn't a matrix's."""
    labels = [row.label for row in rows]
    is_labelled = any(label.name for label in labels)
    if len(rows) < 2 or (is_labelled and not all(label.name for label in labels)):
        return None
    columns = _column_labels(header, rows) if is_labelled else [parse_label(cell) for cell in header if cell]
    margin = 0 if is_labelled else next((i for i, cell in enumerate(header) if cell), 0)
    entries = _align(rows, len(columns), margin)
    if columns:
        if entries.shape[1] > len(columns):
            return None
        wanted = [i for i, c in enumerate(columns) if not is_labelled or c in labels or not _is_statistic(c)]
        entries, columns = entries[:, wanted], [columns[i] for i in wanted]
    if abs(entries.shape[1] - len(rows)) > 1:
        return None
    names, row_places, column_places, agree = _match(labels if is_labelled else [], columns, entries)
    if len(set(row_places)) < len(rows) or len(names) > len(rows) + 1 or len(names) < entries.shape[1]:
        return None
    values = np.full((len(names), len(names)), np.nan)
    values[np.ix_(row_places, column_places)] = entries
    return _Grid(names, values, agree)


def _column_labels(header: list[str], rows: list[MatrixRow]) -> list[Label]:
    """The header without its corner, which may be blank, absent or say something like "Variable"."""
    columns = [parse_label(cell) for cell in header if cell]
    names = {row.label.name for row in rows}
    longest = max(len(row.values) for row in rows)
    has_corner = bool(header and header[0]) or any(not label.name for label in columns)
    while has_corner and len(columns) > longest:
        if columns[0].number is not None or columns[0].name in names or _is_statistic(columns[0]):
            break
        del columns[0]
    return columns


def _align(rows: list[MatrixRow], width: int, margin: int) -> NDArray[np.float64]:
    """The entries as a rectangle. An upper triangle typed without its leading blanks moves right."""
    lengths = [len(row.values) - margin for row in rows]
    entries = np.full((len(rows), max(width, *lengths)), np.nan)
    is_shifted = bool(np.all(np.diff(lengths) == -1)) and lengths[-1] <= 1
    for target, row in zip(entries, rows, strict=True):
        values = row.values[margin:]
        start = len(target) - len(values) if is_shifted else 0
        target[start : start + len(values)] = values
    return entries


def _match(
    rows: list[Label], columns: list[Label], entries: NDArray[np.float64]
) -> tuple[list[str], list[int], list[int], bool]:
    """The variables' names, the places of the rows and columns among them, and whether labels gave these."""
    height, width = entries.shape
    by_name = [label.name for label in rows], [label.name for label in columns]
    by_number = [label.number for label in rows], [label.number for label in columns]
    for row_keys, column_keys in (by_name, by_number):
        shared = set(row_keys) & set(column_keys)
        if rows and all(row_keys) and all(column_keys) and len(shared) >= max(height - 1, 1):
            first_row_is_left_out = column_keys[0] not in shared
            keys = [*column_keys, *row_keys] if first_row_is_left_out else [*row_keys, *column_keys]
            places = {key: place for place, key in enumerate(dict.fromkeys(keys))}
            named = dict(zip([*column_keys, *row_keys], [*columns, *rows], strict=True))
            names = [named[key].name or str(key) for key in places]
            return names, [places[k] for k in row_keys], [places[k] for k in column_keys], len(shared) > 1
    names = [label.name or str(label.number) for label in rows or columns]
    if not names:
        names = [f"V{i + 1}" for i in range(max(height, width) + _lacks_diagonal(entries))]
    is_lower = bool(np.isnan(entries[0, 1:]).all())
    first_row = max(len(names) - height, 0) if is_lower else 0
    first_column = 0 if is_lower or np.isnan(entries[0]).all() else max(len(names) - width, 0)
    return names, [*range(first_row, first_row + height)], [*range(first_column, first_column + width)], False


def _lacks_diagonal(entries: NDArray[np.float64]) -> bool:
    """Whether a triangle with no names to count holds correlations alone."""
    is_triangle = len(entries) == entries.shape[1] and np.isnan(entries).sum() == sum(range(len(entries)))
    if not (is_triangle and np.all(np.abs(np.diag(entries)) < 1)):
        return False
    if _is_covariance(np.fmax(entries, entries.T)):
        raise InputError(
            "The triangle may hold covariances, or correlations without their diagonal. "
            "Put the variables' names above it."
        )
    return True


def _complete(grid: _Grid, rows: list[MatrixRow]) -> NDArray[np.float64] | None:
    """Mirror a triangle and fill in a correlation's diagonal, or give None for raw data."""
    values = grid.values
    off_diagonal = ~np.eye(len(values), dtype=bool)
    is_triangle = False
    for half in (np.triu(off_diagonal), np.tril(off_diagonal)):
        if not np.nan_to_num(values[half]).any() and not np.isnan(values.T[half]).all():
            values, is_triangle = np.where(half, values.T, values), True
            break
    values = np.where(np.isnan(values), values.T, values)
    diagonal = np.diag(values)
    if np.all(np.isnan(diagonal) | (diagonal == 1)) and not np.any(np.abs(values[off_diagonal]) >= 1):
        np.fill_diagonal(values, 1)
    if grid.labels_agree:
        _check_entries(grid.names, values, rows)
    elif len(values) < 3 or any(row.stray for row in rows) or not _is_covariance(values):
        return None
    if is_triangle and np.all(np.diag(values) < 1):
        warn(
            "The diagonal is below 1, so the matrix was read as covariances. If these are correlations "
            "with reliabilities on the diagonal, put the reliabilities in parentheses."
        )
    return values


def _is_covariance(values: NDArray[np.float64]) -> bool:
    """Whether the numbers alone show a matrix. A few rows of whole-number answers never do."""
    variances = np.diag(values)
    if not (np.isfinite(values).all() and np.all(variances > 0)) or np.all(values == values.round()):
        return False
    is_bounded = np.all(np.abs(values) <= 1.001 * np.sqrt(np.outer(variances, variances)))
    return bool(is_bounded and (np.all(variances == 1) or np.allclose(values, values.T)))


def _check_entries(names: list[str], values: NDArray[np.float64], rows: list[MatrixRow]) -> None:
    for row in rows:
        if row.stray:
            raise InputError(f"{row.stray!r} on line {row.line} of the matrix isn't a number. Correct it.")
    if len(holes := np.argwhere(np.isnan(values))):
        first, second = (names[i] for i in holes[0])
        raise InputError(
            f"The matrix has no entry for {first!r} with {second!r}. Fill it in, and check that no row "
            "has slipped sideways."
        )
