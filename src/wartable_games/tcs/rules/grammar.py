"""Words that agree with a unit's name: First Squad moves, but Rangers move."""

import re
from functools import lru_cache

IRREGULAR = {
    "is": "are",
    "isn't": "aren't",
    "has": "have",
    "touches": "touch",
    "suppresses": "suppress",
    "it": "they",
    "its": "their",
    "'s": "'",
}


@lru_cache
def is_plural(name: str) -> bool:
    """A guess from the last word that isn't a number: Rangers 2, but not Nexus or Nemesis."""
    return bool(re.search(r"[^\Wsui]s[\s\d]*$", name))


def plural(word: str) -> str:
    """Of a verb or a pronoun."""
    return IRREGULAR.get(word) or word.removesuffix("s")
