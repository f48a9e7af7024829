"""The results of `KMO`, `cortest_bartlett` and `eigen`."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from pypsych.inputs.names import Names
from pypsych.rbase import Array
from pypsych.results.base import Result, check_digits, finished
from pypsych.text import correlations as text
from pypsych.text.plain import plain


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SamplingAdequacy(Result):
    """The Kaiser-Meyer-Olkin measure."""

    MSA: float
    _each: Array
    _image: Array
    _names: Names

    @cached_property
    def MSAi(self) -> pd.Series:
        """The measure for each variable."""
        return self._names.series(self._each)

    @cached_property
    def Image(self) -> pd.DataFrame:
        """The anti-image correlations: partial correlations with their signs reversed."""
        return self._names.frame(self._image)

    @property
    def ImCov(self) -> pd.DataFrame:
        """In psych, the same matrix as `Image`."""
        return self.Image

    def format(self, digits: int = 2) -> str:
        return finished(text.kmo(self.Call, self.MSA, self._each, self._names, check_digits(digits)))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class BartlettTest(Result):
    """Bartlett's test that all correlations are zero."""

    chisq: float
    p_value: float
    df: int

    def format(self, digits: int | None = None) -> str:
        return finished(plain({"chisq": self.chisq, "p.value": self.p_value, "df": float(self.df)}, digits))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Eigen(Result):
    """Eigenvalues, largest first, and their vectors in columns."""

    values: Array
    vectors: Array | None

    def format(self, digits: int | None = None) -> str:
        heading = "" if self.vectors is None else "eigen() decomposition\n"
        return finished(heading + plain({"values": self.values, "vectors": self.vectors}, digits))
