"""The result of `principal`."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from pypsych.results.base import finished
from pypsych.results.frames import Loadings, RFrame, RTable
from pypsych.results.solution import Solution
from pypsych.text import factors as text


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Principal(Solution):
    """Principal components. The fields are those of `Solution`."""

    noun: ClassVar[str] = "component"
    fn: ClassVar[str] = "principal"

    oblique_scores: bool

    @cached_property
    def Structure(self) -> RFrame:
        """The variables' correlations with the components; as in psych, `loadings` without `oblique_scores`."""
        if self._pattern.phi is None or not self.oblique_scores:
            return Loadings.of(self._shown.loadings, self._shown_variables, self._factors)
        return RTable(self._shown_variables.frame(self._shown.structure, self._factors))

    def format(self, digits: int = 2, *, cut: float | None = None, sort: bool = False) -> str:
        """psych's summary. Loadings below `cut` are blank, and `sort` groups the variables by component."""
        tables = self._tables(digits, cut, sort)
        return finished(text.principal(self.Call, tables, self._pattern, self._factors, self, digits))

    def _method_description(self) -> str:
        return "principal components"
