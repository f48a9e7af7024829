"""Print settings, and one record for each psych version that we match."""

from dataclasses import dataclass, replace
from numbers import Integral
from typing import Self

from pypsych.errors import InputError, check_choice


@dataclass(frozen=True)
class PsychVersion:
    """All that differs between psych's releases. Only the fit statistics read it."""

    residual_copies: int
    """How often the empirical chi square counts each residual: in both triangles, or in one."""
    adequacy_from_model: bool
    """Whether score adequacy comes from the correlations that the model implies, or the observed ones."""


PSYCH_VERSIONS = {
    "2.5": PsychVersion(residual_copies=2, adequacy_from_model=False),
    "2.6": PsychVersion(residual_copies=1, adequacy_from_model=True),
}
_LIMITS = {"digits": (1, 22), "scipen": (-9, 9999), "width": (10, 10000)}


@dataclass(frozen=True)
class Settings:
    """R's `options()`, as far as they reach psych's output."""

    digits: int = 7
    scipen: int = 0
    width: int = 80
    psych_version: str = "2.5"


_current = Settings()


def current() -> Settings:
    return _current


def psych_version() -> PsychVersion:
    return PSYCH_VERSIONS[_current.psych_version]


class options:
    """Set print options and the psych version to match, as R's `options()` does.

    They apply at once. Used in a `with` statement, they are restored at its end.

    Parameters
    ----------
    digits : significant digits of plain numbers; 7 at first.
    scipen : how many characters wider fixed notation may be than scientific; 0 at first.
    width : characters in a line; 80 at first.
    psych_version : "2.5", at first, or "2.6". It acts when a result is computed, the others when it prints.

    Examples
    --------
    >>> from pypsych import options, r_print
    >>> with options(digits=3):
    ...     r_print([3.14159, 100])
    [1]   3.14 100.00
    """

    def __init__(
        self,
        *,
        digits: int | None = None,
        scipen: int | None = None,
        width: int | None = None,
        psych_version: str | None = None,
    ) -> None:
        global _current
        self._previous = settings = _current
        for name, value in {"digits": digits, "scipen": scipen, "width": width}.items():
            if value is not None:
                settings = replace(settings, **{name: _within_limits(name, value)})  # type: ignore[arg-type]
        if psych_version is not None:
            version = check_choice("psych_version", str(psych_version), PSYCH_VERSIONS)
            settings = replace(settings, psych_version=version)
        _current = self._applied = settings

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        global _current
        _current = self._previous

    def __repr__(self) -> str:
        return f"options({', '.join(f'{name}={value!r}' for name, value in vars(self._applied).items())})"


def _within_limits(name: str, value: object) -> int:
    low, high = _LIMITS[name]
    if not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"{name} must be a whole number from {low} to {high}, not {value!r}.")
    return int(value)
