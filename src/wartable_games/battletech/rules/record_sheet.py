"""What has been marked on a unit's record sheet. In a campaign it stays with the unit."""

from msgspec import Struct

from wartable_games.battletech.rules.designs import Design


class RecordSheet(Struct, omit_defaults=True, forbid_unknown_fields=True):
    armor: dict[str, int]  # what is left; a lost location has 0 of both
    structure: dict[str, int]
    hit_slots: dict[str, list[int]] = {}  # by location, from 0
    broken: list[int] = []  # mounts that are hit or lost
    systems: dict[str, int] = {}  # hits on each: "engine", "RL hip", a vehicle's "motive" or "FR stabilizer"
    spent: dict[int, int] = {}  # shots, by bin or one-shot launcher


def new_sheet(design: Design) -> RecordSheet:
    return RecordSheet(dict(design.armor), dict(design.structure))
