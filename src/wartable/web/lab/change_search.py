"""Finding the change to try, among the hundreds of values in a setup, by the words of its label."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from msgspec import Struct

from wartable.engine.words import folded
from wartable.web.pages import Context

SHOWN = 8
MOST_WORDS = 12
LITTLE_WORDS = {"a", "an", "the", "of", "for", "to", "in", "on", "is"}


class Change(Struct, frozen=True):
    key: str  # a path, another setup or a set of house rules
    group: str
    label: str

    @property
    def title(self) -> str:
        """Its label, without the value at the end."""
        return self.label.rsplit(": ", 1)[0]

    @property
    def text(self) -> str:
        return f"{self.label}|{self.group}|{self.key}"


def found(changes: Sequence[Change], query: str, chosen: str) -> Context:
    """Those that have the most of the words, and first if in their own title. The one that is chosen stays in sight."""
    words = _words(query, changes)
    counts = {change: _count(words, change.text) for change in changes}
    most = max(counts.values(), default=0)
    fitting = [change for change in changes if counts[change] == most and (most or not words)]
    fitting.sort(key=lambda change: -_count(words, change.title))
    shown = fitting[:SHOWN]
    kept = [change for change in changes if change.key == chosen and change not in shown]
    said = "Nothing has every word. These come nearest." if 0 < most < len(words) else _tally(len(fitting), query)
    return {"changes": kept + shown, "query": query, "found": said}


def _words(query: str, changes: Sequence[Change]) -> list[str]:
    """As the labels spell them: "armor" for "armour", and "mech" for "mechs"."""
    words = [word for word in map(folded, query.split()[:MOST_WORDS]) if word not in LITTLE_WORDS]
    everything = " ".join(change.text for change in changes)
    known, joined = set(re.findall(r"[a-z]+", everything.lower())), folded(everything)
    return [word if word in joined else (get_close_matches(word, known, 1, 0.85) or [word])[0] for word in words]


def _count(words: Sequence[str], text: str) -> int:
    """A number has to be all of one: 50 isn't in 150."""
    numbers, joined = re.findall(r"\d+", text), folded(text)
    return sum(word in (numbers if word.isdecimal() else joined) for word in words)


def _tally(fitting: int, query: str) -> str:
    if not fitting:
        return "Nothing fits. Try other words."
    if fitting <= SHOWN:
        return f"{fitting} found." if query else ""
    return f"{SHOWN} of {fitting:,}. {'Add a word' if query else 'Search'} to see the others."
