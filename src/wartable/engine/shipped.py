"""A setup may name something that comes with the game, or spell out its own."""

from collections.abc import Container, Mapping
from itertools import count
from typing import TypeVar

from wartable.engine.refusals import Refused, did_you_mean
from wartable.engine.words import listed, quoted

T = TypeVar("T")


def look_up(wanted: str | T, known: Mapping[str, T], what: str, rule: str) -> T:
    if not isinstance(wanted, str):
        return wanted
    if wanted not in known:
        hint = did_you_mean(wanted, known) or f" There is {listed(known, 'or')}."
        raise Refused(f"There is no {what} {quoted(wanted)}.{hint}", rule)
    return known[wanted]


def unused_name(wanted: str, taken: Container[str], *, numbered: bool = False) -> str:
    """Scout, Scout 2, Scout 3; or if `numbered`, from Scout 1."""
    if not numbered and wanted not in taken:
        return wanted
    return next(name for n in count(1) if (name := f"{wanted} {n}" if n > 1 or numbered else wanted) not in taken)
