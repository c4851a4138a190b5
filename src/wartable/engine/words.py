"""Small pieces of English."""

from collections.abc import Iterable


def listed(items: Iterable[object], last: str = "and") -> str:
    """Red, Blue and Green."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: float, noun: str, plural: str = "") -> str:
    """1 move, 2 moves."""
    return f"{number:g} {noun if number == 1 else plural or noun + 's'}"


def spaced(identifier: str) -> str:
    return identifier.replace("_", " ")
