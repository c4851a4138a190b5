"""The many ways in which unit files name an item of the equipment table."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from wartable_games.battletech.rules.terms import Tech
from wartable_games.battletech.rules.units.equipment import Item, items

SYNONYMS = {
    "autocannon": "ac",
    "machinegun": "mg",
    "rtorpedo": "rt",
    "mek": "mech",
    "protomechlrm": "lrm",
    "protomechsrm": "srm",
    "oneshot": "os",
    "armour": "armor",
}
PREFIXES = ("is", "clan", "cl", "battlearmor", "ba")

_ASIDE = re.compile(r"[(\[](clan|cl|is|ba)[)\]]", re.IGNORECASE)


def plain(name: str) -> str:
    """Only its letters and digits, with "ammo" last: IS Ammo AC/5 is ISAC5 Ammo."""
    text = re.sub(r"[^a-z0-9]", "", name.lower())
    for word, synonym in SYNONYMS.items():
        text = text.replace(word, synonym)
    text = re.sub(r"(?<=\d)ios$", "os", text)  # an improved one-shot launcher is only lighter
    return text.replace("ammo", "") + "ammo" if "ammo" in text else text


@cache
def _by_spelling() -> dict[str, list[Item]]:
    found = defaultdict(list)
    for item in items().values():
        for spelling in {plain(_ASIDE.sub("", each)) for each in (item.name, *item.spellings)}:
            found[spelling].append(item)
    return dict(found)


def _readings(text: str, prefixes: tuple[str, ...] = ()) -> Iterator[tuple[str, tuple[str, ...]]]:
    """A known spelling, and the prefixes before it. CLAntiMissileSystem begins with "cl", and not with "clan"."""
    if text in _by_spelling():
        yield text, prefixes
    for prefix in PREFIXES:
        if text.startswith(prefix) and prefix not in prefixes:
            yield from _readings(text.removeprefix(prefix), (*prefixes, prefix))


@lru_cache(maxsize=4096)
def item_named(name: str, tech: Tech, *, on_suit: bool = False) -> Item | None:
    """Of namesakes, the one that the name's prefixes say, or else the one of that `tech`."""
    text, prefixes = next(_readings(plain(_ASIDE.sub("", name))), ("", ()))
    if not text:
        return None
    said = {*prefixes, *map(str.lower, _ASIDE.findall(name))}
    tech = "clan" if said & {"clan", "cl"} else "is" if "is" in said else tech
    on_suit = on_suit or bool(said & {"ba", "battlearmor"})
    return min(
        _by_spelling()[text],
        key=lambda item: ((item.carried_by == ("battle_armor",)) != on_suit, item.tech not in (tech, None)),
    )
