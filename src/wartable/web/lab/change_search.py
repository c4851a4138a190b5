"""Finding the change to try, among the hundreds of values in a setup, by the words of its label."""

from collections.abc import Sequence

from msgspec import Struct

from wartable.engine.words import folded
from wartable.web.pages import Context

SHOWN = 8


class Change(Struct, frozen=True):
    key: str  # a path, another setup or a set of house rules
    group: str
    label: str

    def fits(self, words: Sequence[str]) -> bool:
        text = folded(f"{self.label}|{self.group}|{self.key}")
        return all(word in text for word in words)


def found(changes: Sequence[Change], query: str, chosen: str) -> Context:
    """Those whose own label has every word come first. The one that is chosen stays in sight."""
    words = [folded(word) for word in query.split()]
    fitting = [change for change in changes if change.fits(words)]
    fitting.sort(key=lambda change: not all(word in folded(change.label) for word in words))
    shown = fitting[:SHOWN]
    kept = [change for change in changes if change.key == chosen and change not in shown]
    return {"changes": kept + shown, "query": query, "found": _tally(len(fitting), query)}


def _tally(fitting: int, query: str) -> str:
    if not fitting:
        return "Nothing fits. Try fewer words, or others."
    if fitting <= SHOWN:
        return f"{fitting} found." if query else ""
    return f"{SHOWN} of {fitting:,}. {'Add a word' if query else 'Search'} to see the others."
