"""Small pieces of English."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import SupportsFloat
from unicodedata import normalize


def listed(items: Iterable[object], last: str = "and") -> str:
    """Red, Blue and Green."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: float, noun: str, plural: str = "") -> str:
    """1 move, 2 moves."""
    return f"{number:.12g} {noun if number == 1 else plural or noun + 's'}"


def quoted(given: object) -> str:
    """What was given in place of a name, fit for a message whatever its type or size."""
    if isinstance(given, str):
        return repr(given if len(given) <= 80 else f"{given[:80]}...")
    return "None" if given is None else f"of type {type(given).__name__}"


def spaced(identifier: str) -> str:
    return identifier.replace("_", " ")


@lru_cache(maxsize=512)
def folded(text: str) -> str:
    """The same for "Base (mm)", "base_mm" and " BASE MM "."""
    return re.sub(r"[\s_\-().:?'’]+", "", normalize("NFKC", text).casefold())


def percent(chance: SupportsFloat) -> str:
    """Rounded, but never to a certainty that isn't one."""
    rounded = f"{float(chance):.1%}"
    if chance in (0, 1):
        return rounded.replace(".0", "")
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(rounded, rounded)
