"""Which items are reversed, from any of the forms that psych takes."""

import numpy as np

from pypsych.errors import InputError, check_choice
from pypsych.inputs.names import Names
from pypsych.inputs.table import Data
from pypsych.rbase import Array


def to_signs(keys: Data, names: Names, argument: str = "keys") -> Array:
    """1 or -1 for each item, from such signs, or from the names or positions (from 1) of reversed items."""
    entries = list(keys) if np.iterable(keys) and not isinstance(keys, str) else [keys]
    if len(entries) == len(names) and all(not isinstance(entry, str) and entry in (1, -1) for entry in entries):
        return np.array(entries, float)
    signs = np.ones(len(names))
    signs[positions(entries, names, argument)] = -1
    return signs


def positions(entries: list[object], names: Names, argument: str) -> list[int]:
    """Where columns are, given their names or their positions counted from 1, as in R."""
    text = names.text
    found = []
    for entry in entries:
        if isinstance(entry, str):
            if text.count(check_choice(argument, entry, text)) > 1:
                raise InputError(f"{argument} names {entry!r}, and two columns are called that. Give positions.")
            found.append(text.index(entry))
        elif entry in range(1, len(text) + 1) and not isinstance(entry, bool | np.bool_):
            found.append(int(entry) - 1)  # type: ignore[call-overload]
        else:
            raise InputError(
                f"{argument} holds {entry!r}. Give column names, or positions from 1 to {len(text)}; "
                f"keys can also be 1 or -1 for each of the {len(text)} items."
            )
    if len(set(found)) < len(found):
        raise InputError(f"{argument} gives a column twice. Signs must be given for all {len(text)} items.")
    return found


def scale_items(scale: Data) -> tuple[Names, Array]:
    """The items and signs of a scale written as psych's key lists are: {"agree": ["-A1", "A2"]}."""
    if len(scale) != 1:
        raise InputError(f"keys defines {len(scale)} scales, and alpha takes one at a time.")
    (items,) = scale.values()
    if isinstance(items, str) or not np.iterable(items):
        raise InputError('keys must map a scale to a list of its items, as in {"agree": ["-A1", "A2"]}.')
    items = [str(item) for item in items]
    signs = np.array([-1.0 if item.startswith("-") else 1.0 for item in items])
    return Names(tuple(item.removeprefix("-") for item in items)), signs
