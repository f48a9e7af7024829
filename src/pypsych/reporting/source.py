"""The data of a report, and where they came from."""

import os
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import pandas as pd

from pypsych.errors import InputError
from pypsych.inputs.names import Names
from pypsych.inputs.table import Data, to_frame
from pypsych.readers.missing import blank_codes
from pypsych.readers.selection import Columns, open_source, select_columns


@dataclass(frozen=True, eq=False)
class Source:
    given: Data
    """What the user passed."""
    options: Mapping[str, Any]
    """Those of `read_data` that were given."""
    frame: pd.DataFrame
    """The chosen columns."""
    chosen: list[Hashable] | None
    """Their labels, each once; None if that is all of them."""

    @classmethod
    def open(cls, data: Data, columns: Columns, drop: Columns, reading: Mapping[str, Any]) -> Self:
        options = {name: value for name, value in reading.items() if value is not None}
        whole = open_source(data, **options) if _is_name(data) else _from_memory(data, **options)
        frame = select_columns(whole, columns, drop)
        chosen = None if frame.columns.equals(whole.columns) else frame.columns.unique().tolist()
        return cls(data, options, frame, chosen)

    @property
    def name(self) -> str | None:
        """The file's path or the bundled data set's name, as given."""
        return os.fspath(self.given) if _is_name(self.given) else None

    @property
    def file(self) -> Path | None:
        if self.name is None or not os.path.isfile(path := os.path.expanduser(self.name)):
            return None
        return Path(path)

    @property
    def is_numeric(self) -> bool:
        return all(dtype.kind in "fiu" for dtype in self.frame.dtypes)

    @property
    def has_plain_names(self) -> bool:
        """Whether code can pick columns by name, in R as in Python."""
        names = self.frame.columns
        return names.is_unique and all(
            isinstance(name, str) and name and name.isprintable() and name == name.strip() for name in names
        )


def _is_name(data: Data) -> bool:
    return isinstance(data, str | os.PathLike)


def _from_memory(data: Data, na_values: Any = None, **options: Any) -> pd.DataFrame:
    for name in options:
        raise InputError(f"{name}= applies to a file, and these data are already read. Leave it out.")
    frame, has_names = to_frame(data)
    if not has_names:
        frame = frame.set_axis(Names.numbered("V", range(frame.shape[1])).index, axis=1)
    return frame if na_values is None else blank_codes(frame.copy(), na_values)
