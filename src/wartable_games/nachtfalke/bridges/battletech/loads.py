"""A record sheet's ammunition, in the tons by which a campaign pays for it."""

from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.record_sheet import RecordSheet
from wartable_games.nachtfalke.rules.blueprints import Ammunition

SMALL_LOAD = 0.25  # tons: of a one-shot launcher, or a ProtoMech's or a squad's bin, which the table doesn't weigh

Tons = dict[Ammunition, float]


def _loads(design: Design) -> list[tuple[int, Ammunition, int, float]]:
    """Each mount that holds shots, with their kind, their number and the weight of one."""
    loads: list[tuple[int, Ammunition, int, float]] = []
    for mount, held in design.bins.items():
        if shots := design.mounts[mount].shots:
            weighed = held.tons and design.kind not in ("battle_armor", "protomech")
            loads.append((mount, held.family, shots, held.tons / held.shots if weighed else SMALL_LOAD / shots))
    for mount, weapon in design.weapons.items():
        if weapon.family != "energy" and (design.mounts[mount].shots or "one_shot" in weapon.traits):
            shots = design.mounts[mount].shots or 1
            loads.append((mount, weapon.family, shots, SMALL_LOAD / shots))
    return loads


def tons_missing(design: Design, sheet: RecordSheet) -> Tons:
    """Against a full load. A bin that is hit or lost has lost all that it held."""
    tons: Tons = {"ballistic": 0, "missile": 0}
    for mount, kind, shots, weight in _loads(design):
        tons[kind] += weight * (shots if mount in sheet.broken else min(sheet.spent.get(mount, 0), shots))
    return tons


def load(design: Design, sheet: RecordSheet, tons: Tons) -> Tons:
    """Take tons out of the first bins that have them or, if negative, put them back. Returns what didn't fit."""
    tons = dict(tons)
    for mount, kind, shots, weight in _loads(design):
        if mount not in sheet.broken:
            spent = sheet.spent.pop(mount, 0)
            more = max(-spent, min(round(tons[kind] / weight), shots - spent))
            tons[kind] -= more * weight
            if spent + more:
                sheet.spent[mount] = spent + more
    return tons


def empty_lost_bins(design: Design, sheet: RecordSheet) -> dict[int, int]:
    """What is `spent` once its bins have been replaced."""
    return sheet.spent | {mount: shots for mount, _, shots, _ in _loads(design) if mount in sheet.broken}
