"""Read delimited text: its layout from the first rows, and its body with pandas' C parser."""

import warnings
from itertools import islice
from typing import NoReturn

import pandas as pd

from pypsych.errors import InputError
from pypsych.readers.cells import MISSING, is_identifier, is_number, is_word
from pypsych.readers.columns import convert_columns, is_text, strip_text, whole_as_integers
from pypsych.readers.decimals import find_marks
from pypsych.readers.layout import Layout, find_layout
from pypsych.readers.matrix import read_matrix
from pypsych.readers.missing import NaValues, all_codes, blank_codes
from pypsych.readers.source import HEAD_ROWS, SPACES, Source, split

# From 3.1, pandas gives the nearest double by default and deprecates the option.
_EXACT = {"float_precision": "round_trip"} if tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1) else {}


def read_table(source: Source, na_values: NaValues, header: int | None, decimal: str | None) -> pd.DataFrame:
    """Read a matrix if the text holds one, and otherwise rows of raw data."""
    head = list(islice(source.rows(), HEAD_ROWS + (header or 0)))
    if not head:
        raise InputError("The file is empty.")
    marks = find_marks(head, source.sep, decimal)
    if (matrix := read_matrix(source, header, marks)) is not None:
        return blank_codes(matrix, na_values)
    layout = find_layout(head, header, all_codes(na_values))
    if layout.from_qualtrics and source.sep != ";":  # Its commas list ticked boxes.
        marks = find_marks(head, source.sep, decimal or ".")
    frame = _tidy(_parse_body(source, layout, marks.allowed[0]), layout.names)
    frame, row_names = _name_columns(frame, layout.names)
    frame = convert_columns(blank_codes(frame, na_values), marks)
    frame.index = row_names
    return frame


def _parse_body(source: Source, layout: Layout, mark: str) -> pd.DataFrame:
    """The rows of data, indexed by line, with the columns numbered."""
    start, named = layout.first_rows[0].line, len(layout.names)
    width = max(named, *(len(row.cells) for row in layout.first_rows))
    as_text = {i: str for row in layout.first_rows for i, cell in enumerate(row.cells) if is_identifier(cell)}
    try:
        frame = _run_parser(source, start, width, mark, as_text)
    except pd.errors.ParserError:
        _check_lengths(source, start, named)
        frame = _run_parser(source, start, max(len(row.cells) for row in source.rows()), mark, as_text)
    # The parser works in blocks to save memory, and so may have made numbers of part of a text column.
    if mixed := {i: str for i in frame if frame[i].dtype == object and not _all_text(frame[i])}:
        frame = _run_parser(source, start, frame.shape[1], mark, as_text | mixed)
    if frame.iloc[:, named:].notna().any(axis=None) or (source.sep == SPACES and frame[named - 1].hasnans):
        _check_lengths(source, start, named)
    frame.index += start
    return frame


def _all_text(column: pd.Series) -> bool:
    return pd.api.types.infer_dtype(column) in ("string", "empty")


def _run_parser(
    source: Source, start: int, width: int, mark: str, dtype: dict[int, type[str]]
) -> pd.DataFrame:
    with source.open() as stream, warnings.catch_warnings():
        warnings.simplefilter("ignore", pd.errors.DtypeWarning)
        for _ in islice(split(stream, source.sep), start - 1):
            pass
        try:
            return pd.read_csv(
                stream,
                sep=r"\s+" if source.sep == SPACES else source.sep,
                names=range(width),
                dtype=dtype or None,
                decimal="." if mark == source.sep else mark,
                na_values=MISSING,
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=True,
                **_EXACT,
            )
        except pd.errors.ParserError as error:
            if "EOF inside string" in str(error):
                _refuse_open_quote(source)
            raise


def _refuse_open_quote(source: Source) -> NoReturn:
    line = max(row.line for row in source.rows())
    raise InputError(f"A quotation mark on line {line} is never closed. Close it or remove it.")


def _check_lengths(source: Source, start: int, expected: int) -> None:
    """Refuse a row whose cells would land under the wrong names."""
    for line, cells in source.rows():
        is_short = source.sep == SPACES and len(cells) < expected
        if line >= start and (is_short or any(cells[expected:])):
            raise InputError(
                f"Line {line} has {len(cells)} cells, ending in {cells[-1]!r}, under {expected} column "
                f"names. Put quotes round a cell that contains {source.sep!r} and write NA for a missing "
                "one, or pass sep= or header= if the separator or the names were mistaken."
            )


def _tidy(frame: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """Drop padding, empty rows, repeats of the header and notes under the table."""
    texts = [position for position in frame if is_text(frame[position])]
    for position in texts:
        frame[position] = strip_text(frame[position])
    filled = frame.notna().to_numpy()
    keep = filled.any(axis=1)
    if len(names) > 1 and (named := [i for i, name in enumerate(names) if name]) and set(named) <= set(texts):
        keep &= ~(frame[named] == [names[i] for i in named]).all(axis=1).to_numpy()
    if (first := int(filled.any(axis=0).argmax())) in texts and filled[:, first + 1 :].any():
        end = int(filled[:, first + 1 :].any(axis=1).nonzero()[0][-1]) + 1
        keep[end + _find_notes(frame[first].iloc[:end], frame[first].iloc[end:]) :] = False
    if keep.all():
        return frame
    kept = frame[keep]
    return pd.DataFrame({position: whole_as_integers(kept[position]) for position in kept})


def _find_notes(above: pd.Series, tail: pd.Series) -> int:
    """Where notes begin among the last rows, which hold a first cell alone and may be people's IDs."""
    under_numbers = above.dropna().head(HEAD_ROWS).map(is_number).all()
    longest = above.dropna().map(len).max()
    after_gap = False
    for position, cell in enumerate(tail):
        if pd.isna(cell):
            after_gap = True
        elif is_word(cell) and (under_numbers or (" " in cell and (after_gap or len(cell) > 2 * longest))):
            return position
    return len(tail)


def _name_columns(frame: pd.DataFrame, names: list[str]) -> tuple[pd.DataFrame, pd.Index]:
    """Drop columns with neither name nor content, and split off an unnamed first one as row names."""
    written = dict(enumerate(names))
    for position in frame.columns:
        if not written.get(position) and frame[position].isna().all():
            del frame[position]
    row_names = pd.RangeIndex(len(frame))
    if frame.shape[1] > 1 and not written[first := frame.columns[0]] and frame[first].dropna().is_unique:
        row_names = pd.Index(frame.pop(first)).rename(None)
    frame.columns = [written.get(position) or f"V{position + 1}" for position in frame]
    return frame, row_names
