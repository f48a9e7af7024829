"""Results that are real DataFrames but print as in R. Frames derived from them are plain again."""

from typing import Any, ClassVar

import pandas as pd

from pypsych.inputs.arguments import check_number
from pypsych.inputs.names import Names
from pypsych.rbase import Array
from pypsych.rbase.layout import frame, number_frame
from pypsych.rbase.numbers import format_numbers, round_array
from pypsych.results.base import Printable, check_digits, finished
from pypsych.text.correlations import lower_triangle
from pypsych.text.loadings import base_loadings

_RATIOS = ("mean", "trimmed", "skew", "kurtosis")  # R writes NaN for 0 / 0, and NA where values are too few


class RFrame(Printable, pd.DataFrame):  # type: ignore[misc]
    """A pandas DataFrame that prints as in R."""

    _metadata: ClassVar = ["_named_axes"]
    _named_axes = (True, True)

    @property
    def _constructor(self) -> type[pd.DataFrame]:
        return pd.DataFrame

    def _repr_html_(self) -> None:
        """A notebook shows R's text."""

    def _names(self) -> tuple[Names, Names]:
        rows, columns = self._named_axes
        return Names(tuple(self.index.tolist()), rows), Names(tuple(self.columns.tolist()), columns)


class Loadings(RFrame):
    """Loadings, which print as R's class of that name."""

    @classmethod
    def of(cls, values: Array, variables: Names, factors: Names) -> "Loadings":
        loadings = cls(values, variables.index, factors.index, copy=True)
        loadings._named_axes = (variables.given, factors.given)
        return loadings

    def format(self, digits: int = 3, cutoff: float = 0.1, sort: bool = False, *, cut: float | None = None) -> str:
        """Loadings below `cutoff`, which R also lets you write as `cut`, are blank."""
        cutoff = cutoff if cut is None else cut
        variables, factors = self._names()
        digits, cutoff = check_digits(digits), check_number("cutoff", cutoff, 0)
        return finished(base_loadings(self.to_numpy(float), variables, factors, digits, cutoff, sort))


class RTable(RFrame):
    """One of psych's data frames. An underscore can stand for the dot in a column's name, as in `.std_alpha`."""

    def __getitem__(self, key: Any) -> Any:
        return super().__getitem__(self._dotted(key) if isinstance(key, str) else key)

    def __getattr__(self, name: str) -> Any:
        return super().__getattr__(name if name.startswith("_") else self._dotted(name))

    def format(self, digits: int | None = None) -> str:
        digits = None if digits is None else check_digits(digits)
        columns = {str(name): column.to_numpy() for name, column in self.items()}
        return finished(number_frame(columns, self._names()[0].text, digits))

    def _dotted(self, name: str) -> str:
        dotted = name.replace("_", ".")
        return dotted if dotted in self.columns and name not in self.columns else name


class Description(RFrame):
    """The table of `describe`."""

    def format(self, digits: int = 2) -> str:
        check_digits(digits)
        columns = zip(self.columns.tolist(), round_array(self.to_numpy(float), digits).T.tolist(), strict=True)
        cells = [(name, format_numbers(values, nan="NaN" if name in _RATIOS else "NA")) for name, values in columns]
        return finished(frame(cells, self._names()[0].text))


class LowerTriangle(RFrame):
    """A whole correlation matrix, which prints its lower triangle."""

    _metadata: ClassVar = ["_named_axes", "_layout"]
    _layout = (2, 5)

    @classmethod
    def of(cls, values: Array, names: Names, digits: int, minlength: int) -> "LowerTriangle":
        matrix = cls(values, names.index, names.index, copy=True)
        matrix._named_axes, matrix._layout = (names.given, names.given), (digits, minlength)
        return matrix

    def format(self, digits: int | None = None) -> str:
        digits = self._layout[0] if digits is None else check_digits(digits)
        return finished(lower_triangle(self.to_numpy(float), self._names()[0], digits, self._layout[1]))
