"""Saying no, with a reason and a rule."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

from msgspec import Struct

from wartable.engine.words import quoted


class Refusal(Struct, frozen=True):
    reason: str
    rule: str  # a key in the rule reference


class WartableError(Exception):
    """Any error whose message is meant for the user."""


class Refused(WartableError):
    """An order, a setup or a calculation that the rules don't allow."""

    def __init__(self, reason: str, rule: str) -> None:
        super().__init__(reason, rule)
        self.reason = reason
        self.rule = rule
        self.citation = ""  # the rule's title, once the reference has been consulted

    def __str__(self) -> str:
        if not self.citation:
            return self.reason
        if self.reason.endswith("."):
            return f"{self.reason[:-1]} ({self.citation})."
        return f"{self.reason} ({self.citation})"


class Malformed(Refused):
    """Input that doesn't have the right shape, whatever the state of the game."""


def enforce(refusal: Refusal | None) -> None:
    if refusal:
        raise Refused(refusal.reason, refusal.rule)


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A hint to append to a complaint about `name`, or nothing."""
    by_lower_case = {each.lower(): each for each in known}
    close = get_close_matches(name.lower()[:80], by_lower_case, n=1)
    return f" Did you mean {by_lower_case[close[0]]}?" if close else ""


def why_unknown(name: str, known: Collection[str], what: str, rule: str) -> Refusal | None:
    if name in known:
        return None
    return Refusal(f"There is no {what} {quoted(name)}.{did_you_mean(name, known)}", rule)
