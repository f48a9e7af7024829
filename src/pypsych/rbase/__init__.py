"""What base R does, with no psychometrics: number formats, tables, calls, random numbers and optimisers."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
