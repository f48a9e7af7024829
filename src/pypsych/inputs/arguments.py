"""Checks on the arguments that several analyses share."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any, TypedDict

import numpy as np

from pypsych.errors import InputError, check_choice, listed
from pypsych.inputs.table import Data, to_table
from pypsych.numerics.extraction import METHOD_ALIASES, METHODS
from pypsych.numerics.rotation import Rotation, Rotator
from pypsych.rbase import Array


class RotationOptions(TypedDict, total=False):
    """What R passes on to the rotation through `...`."""

    normalize: bool
    Target: Data
    gam: float
    delta: float
    pro_m: float
    eps: float
    maxit: int


_LEAST = {"gam": -math.inf, "delta": 1e-12, "pro_m": 1, "eps": 0}


def check_number(name: str, value: Any, low: float = -math.inf, high: float = math.inf) -> float:
    if not _is_number(value) or not low <= value <= high:
        raise InputError(f"{name} must be a number{_span(low, high)}, not {value!r}.")
    return float(value)


def check_count(name: str, value: Any, low: int = 1, high: float = math.inf, why: str = "") -> int:
    if not _is_number(value) or value % 1 or not low <= value <= high:
        raise InputError(f"{name} must be a whole number{_span(low, high)}{why}, not {value!r}.")
    return int(value)


def check_flags(**flags: object) -> None:
    """Refuse such values as "FALSE", which Python would take as true."""
    for name, value in flags.items():
        if not isinstance(value, bool | np.bool_ | int) or value not in (0, 1):
            raise InputError(f"{name} must be True or False, not {value!r}.")


def check_correct(correct: float) -> float:
    """Labs also write `correct=FALSE`, which R takes for 0."""
    return check_number("correct", float(correct) if isinstance(correct, bool) else correct, 0)


def check_nfactors(value: object, variables: int, low: int = 1) -> int:
    return check_count("nfactors", value, low, variables, ", the number of variables")


def check_method(fm: str, *others: str) -> str:
    """The extraction method's own name."""
    if fm in ("minchi", "minrank", "old.min"):
        raise InputError(f"psych's fm={fm!r} is not ported. The choices are {listed(METHODS)}.")
    return METHOD_ALIASES.get(check_choice("fm", fm, [*METHODS, *others, *METHOD_ALIASES]), fm)


def check_vector(name: str, value: Data, size: int) -> Array:
    """One finite number for each variable."""
    values = to_table(value).values.ravel() if np.ndim(value) == 1 else np.empty(0)
    if len(values) != size or not np.isfinite(values).all():
        raise InputError(f"{name} must hold one number for each of the {size} variables.")
    return values


def to_rotator(rotate: str, table: Mapping[str, Rotation], options: Mapping[str, Any]) -> Rotator:
    rotation = table[check_choice("rotate", rotate, table)]
    checked = dict(options)
    for name, value in options.items():
        if name == "normalize":
            check_flags(normalize=value)
        elif name not in rotation.options:
            takers = ", ".join(other for other in table if name in table[other].options)
            raise InputError(f"{name}= does not apply to rotate={rotate!r}. It applies to {takers}.")
        elif name == "Target":
            checked[name] = to_table(value).checked().values
        else:
            checked[name] = check_count(name, value) if name == "maxit" else check_number(name, value, _LEAST[name])
    if "Target" in rotation.options and "Target" not in options:
        raise InputError(f"rotate={rotate!r} needs Target=, a table of variables by factors with NaN for free cells.")
    return Rotator(rotate, rotation, checked)


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)


def _span(low: float, high: float) -> str:
    if high < math.inf:
        return f" from {low:g} to {high:g}"
    return f" of at least {low:g}" if low > -math.inf else ""
