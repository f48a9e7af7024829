"""R's `abbreviate`, which shortens labels and keeps them distinct."""

from collections import Counter
from collections.abc import Callable, Sequence
from string import ascii_lowercase

_VOWELS = frozenset("aeiouàáâãäåèéêëìíîïòóôõöøùúûüāăąēĕėęěĩīĭįıōŏőœũūŭůűųǻ")

# What may go, in order of preference; each rule sees a character and whether it ends its word.
_RULES: tuple[Callable[[str, bool], bool], ...] = (
    lambda char, ends_word: char in _VOWELS and ends_word,
    lambda char, ends_word: char in _VOWELS,
    lambda char, ends_word: char in ascii_lowercase and ends_word,
    lambda char, ends_word: char in ascii_lowercase,
    lambda char, ends_word: not char.isspace(),
)


def abbreviate(names: Sequence[str], minlength: int) -> list[str]:
    short: dict[str, str] = {}
    clashing = list(dict.fromkeys(names))
    for length in range(minlength, max(minlength, *map(len, names)) + 1):
        short |= {name: _shorten(name.strip(), length) for name in clashing}
        uses = Counter(short.values())
        clashing = [name for name, label in short.items() if uses[label] > 1]
        if not clashing:
            break
    return [short[name] for name in names]


def _shorten(name: str, length: int) -> str:
    """Drop characters from the right, never a word's first, until few enough are left."""
    if len(name) <= length:
        return name
    chars = list(name)
    spaces = sum(char.isspace() for char in chars)
    for may_go in _RULES:
        for i in range(len(chars) - 1, 0, -1):
            if len(chars) - spaces <= length:
                break
            ends_word = i + 1 == len(chars) or chars[i + 1].isspace()
            if not chars[i - 1].isspace() and may_go(chars[i], ends_word):
                del chars[i]
    for i in range(len(chars) - 1, 0, -1):
        if len(chars) > length and chars[i].isspace():
            del chars[i]
    return "".join(chars)
