"""Which unit of the battle each entry in a file is: by id, then by name, and never by a guess."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping

from msgspec import Struct

from wartable_games.nachtfalke.files.megamek.catalogue import key_of
from wartable_games.nachtfalke.files.megamek.entities import Entity
from wartable_games.nachtfalke.files.megamek.going_out import Sent

NOBODY = "none"  # the players' answer for an entry that is none of the campaign's units

Key = Callable[[Entity], Hashable]
BY_ID: tuple[Key, ...] = (lambda each: each.id, lambda each: each.crew and each.crew.id)
BY_NAME: tuple[Key, ...] = (lambda each: (key_of(each.name), each.pilot.casefold()), lambda each: key_of(each.name))


class Matching(Struct, frozen=True):
    pairs: dict[int, int]  # for a place in what was sent, the place in the file
    by_name: set[int]  # places in what was sent
    strangers: list[int]  # places in the file that only the players can match
    free: list[Sent]  # what those may be


def match(sent: list[Sent], entries: list[Entity], answers: Mapping[int, str]) -> Matching:
    """`answers` has, for a place in the file, the id of a unit or NOBODY."""
    pairs: dict[int, int] = {}
    for key in BY_ID:
        _pair(sent, entries, key, pairs)
    by_id = set(pairs)
    for key in BY_NAME:
        _pair(sent, entries, key, pairs)
    by_name = set(pairs) - by_id
    strangers = [place for place in range(len(entries)) if place not in pairs.values()]
    free = [at for at in range(len(sent)) if at not in pairs]
    for place in strangers:
        if (
            at := next((n for n in free if n not in pairs and sent[n].unit.id == answers.get(place)), None)
        ) is not None:
            pairs[at] = place
    return Matching(pairs, by_name, strangers, [sent[at] for at in free])


def _pair(sent: list[Sent], entries: list[Entity], key: Key, pairs: dict[int, int]) -> None:
    """Pair those that are alone with their key on both sides. The ProtoMechs of one point count as alone."""
    ours, theirs, taken = defaultdict(list), defaultdict(list), set(pairs.values())
    for at, each in enumerate(sent):
        if at not in pairs:
            ours[key(each.entity)].append(at)
    for place, entry in enumerate(entries):
        if place not in taken:
            theirs[key(entry)].append(place)
    for value, places in theirs.items():
        if value and len({sent[at].unit.id for at in ours[value]}) == 1 and len(places) <= len(ours[value]):
            pairs.update(zip(ours[value], places, strict=False))
