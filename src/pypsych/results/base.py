"""What all results share: they print as in R, and `format` gives that text."""

from dataclasses import dataclass
from typing import Any

from pypsych.inputs.arguments import check_count
from pypsych.rbase import deparse

_MOST_DIGITS = 15


class Text(str):
    """Text that shows as itself at the prompt, without quotes."""

    def __repr__(self) -> str:
        return str(self)


def finished(text: str) -> Text:
    """Without the last line break, which `print` adds."""
    return Text(text.removesuffix("\n"))


def check_digits(digits: int) -> int:
    return check_count("digits", digits, 0, _MOST_DIGITS)


class Printable:
    def format(self) -> str:
        """The text that R prints."""
        raise NotImplementedError

    def print(self, *args: Any, **options: Any) -> None:
        """Print `format(...)`, as R's `print(x, ...)` does."""
        print(self.format(*args, **options))

    def __str__(self) -> str:
        return str(self.format())

    def __repr__(self) -> str:
        return str(self)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Result(Printable):
    Call: deparse.Call | None = None
    """The R call that reruns the analysis."""
