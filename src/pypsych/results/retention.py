"""The result of `retention`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import pandas as pd

from pypsych.rbase.layout import frame
from pypsych.results.base import Result, finished
from pypsych.results.parallel import Parallel

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_NOTE = "For factors, the first two rules are about the common variance."


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Retention(Result):
    """How many to keep, by each rule."""

    table: pd.DataFrame
    """A row for each rule, and the columns "components" and "factors"; <NA> where a rule does not apply."""
    parallel: Parallel
    """The parallel analysis behind its two rows, decided by the 95th percentile."""

    def format(self) -> str:
        columns = [(name, ["NA" if pd.isna(n) else str(n) for n in counts]) for name, counts in self.table.items()]
        return finished("How many to keep\n" + frame(columns, self.table.index.tolist()) + _NOTE)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The scree plot of the parallel analysis."""
        return self.parallel.plot(ax)
