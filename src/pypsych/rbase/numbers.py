"""Numbers as R rounds and writes them."""

import math
from collections.abc import Iterable, Sequence

from pypsych import settings

_DECIMAL_DIGITS_OF_A_DOUBLE = 15


def r_round(x: float, digits: int) -> float:
    """R's `round`: the nearer of the two neighbouring decimals, measured in doubles; a tie goes to the even."""
    scale = 10.0**digits
    scaled = abs(x) * scale
    if not scaled < 10.0**_DECIMAL_DIGITS_OF_A_DOUBLE:  # nothing left to round, or not finite
        return x
    floor = math.floor(scaled)
    below, above = floor / scale, math.ceil(scaled) / scale
    down, up = abs(x) - below, above - abs(x)
    nearest = below if down < up or (down == up and floor % 2 == 0) else above
    return nearest if x >= 0 else -nearest


def round_all(values: Iterable[float], digits: int) -> list[float]:
    return [r_round(x, digits) for x in values]


def signif(x: float, digits: int) -> float:
    return float(f"{x:.{max(digits, 1) - 1}e}")


def format_numbers(values: Sequence[float], digits: int | None = None, nan: str = "NA") -> list[str]:
    """R's `format`: one notation and width for all, showing each value to `digits` significant digits."""
    distinct = set(values)
    finite = [x for x in distinct if math.isfinite(x)]
    width, notation = _choose_notation(finite, settings.current().digits if digits is None else digits)
    if len(finite) == len(distinct):
        pattern = f"%{width}{notation}"
        return [pattern % (x + 0.0) for x in values]  # adding zero clears the sign of a negative zero
    cells = [format(x + 0.0, notation) if math.isfinite(x) else _special(x, nan) for x in values]
    width = max(width, *map(len, cells))
    return [cell.rjust(width) for cell in cells]


def format_number(x: float, digits: int | None = None, nan: str = "NA") -> str:
    return format_numbers([x], digits, nan)[0].lstrip()


def cat(*items: str | float | None) -> str:
    """R's `cat`: the items joined by spaces, each number formatted alone."""
    words = [x if isinstance(x, str) else "NA" if x is None else format_number(x) for x in items]
    return " ".join(words)


def _special(x: float, nan: str) -> str:
    return nan if math.isnan(x) else "Inf" if x > 0 else "-Inf"


def _choose_notation(values: list[float], digits: int) -> tuple[int, str]:
    """Fixed notation, unless it is more than `scipen` characters wider than scientific."""
    if not values:
        return 0, ".0f"
    digits = max(digits, 1)
    pattern = f"%.{digits - 1}e"
    shapes = set()
    for x in values:
        mantissa, _, power = (pattern % abs(x)).partition("e")
        shapes.add((len(mantissa.rstrip("0")), power))
    # Each value's significant digits (the mantissa's length counts its point) and power of ten.
    needs = [(max(length - 1, 1), int(power)) for length, power in shapes]
    decimals = max(0, *(significant - power - 1 for significant, power in needs))
    smallest, largest = min(values), max(values)
    whole = max(_whole_width(smallest, digits), _whole_width(largest, digits))
    fixed_width = whole + decimals + (decimals > 0)

    mantissa_decimals = max(needs)[0] - 1
    long_exponent = any(abs(power) >= 100 for _, power in needs)
    scientific_width = (smallest < 0) + (mantissa_decimals > 0) + mantissa_decimals + 5 + long_exponent
    if fixed_width <= scientific_width + settings.current().scipen:
        return fixed_width, f".{decimals}f"
    return scientific_width, f".{mantissa_decimals}e"


def _whole_width(x: float, digits: int) -> int:
    """Characters before the point, the sign included."""
    size = abs(x)
    if size < 9:
        return 1 + (x < 0)
    power = int(f"{size:.{digits - 1}e}".partition("e")[2])
    # 9996 is 1.00e+04 to three digits, but fixed notation still writes four.
    rounding_widens = power <= 22 and size < 10.0**power - 0.5 / 10.0 ** max(digits - power, 0)
    return power + 1 - rounding_widens + (x < 0)
