"""Strip a parsed table of what isn't data, and name its rows and columns."""

from itertools import takewhile

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pypsych.errors import listed, warn
from pypsych.readers.cells import is_number, is_word
from pypsych.readers.columns import is_text, strip_text, whole_as_integers
from pypsych.readers.source import HEAD_ROWS

_TOTALS = {"total", "totals", "grand total", "sum", "mean", "average", "median", "sd"}


def drop_non_data(frame: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """Drop padding, empty rows, repeats of the header, and notes and totals under the table."""
    for position in frame:
        if is_text(frame[position]):
            frame[position] = strip_text(frame[position])
    filled = frame.notna().to_numpy()
    keep = filled.any(axis=1) & ~_repeats_header(frame, names)
    first = int(filled.any(axis=0).argmax())
    if is_text(frame[first]) and len(answered := filled[:, first + 1 :].any(axis=1).nonzero()[0]):
        end = int(answered[-1]) + 1
        keep[end + _find_notes(frame[first].iloc[:end], frame[first].iloc[end:]) :] = False
        keep[answered[len(answered) - _count_totals(frame[first].iloc[answered]) :]] = False
    if keep.all():
        return frame
    kept = frame[keep]
    return pd.DataFrame({position: whole_as_integers(kept[position]) for position in kept})


def _repeats_header(frame: pd.DataFrame, names: list[str]) -> NDArray[np.bool_]:
    """Files that were joined end to end have their names again."""
    repeats = np.full(len(frame), any(names))
    for position, name in enumerate(names):
        if name and repeats.any():
            repeats &= frame[position].isin([name]).to_numpy()
    return repeats


def _count_totals(labels: pd.Series) -> int:
    """How many of the last rows summarise the others, and would pass for people."""
    totals = list(takewhile(lambda label: str(label).lower().rstrip(":") in _TOTALS, labels.iloc[::-1]))
    if not totals or labels.iloc[: -len(totals)].isin(totals).any():  # a group of that name
        return 0
    warn(f"The last rows, {listed(totals[::-1])}, were left out as summaries of the others.")
    return len(totals)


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


def name_columns(frame: pd.DataFrame, names: list[str]) -> tuple[pd.DataFrame, pd.Index]:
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
