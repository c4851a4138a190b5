"""A finished battle as a campaign report."""

from msgspec.structs import replace

from wartable_games.battletech.rules import state as battletech
from wartable_games.battletech.rules.moving.speeds import is_stranded
from wartable_games.battletech.rules.units.condition import is_immobile
from wartable_games.battletech.rules.units.record_sheet import RecordSheet
from wartable_games.nachtfalke.bridges.battletech.link import BattleTechLink
from wartable_games.nachtfalke.bridges.battletech.loads import tons_missing
from wartable_games.nachtfalke.bridges.battletech.sheets import as_scars, damage_of
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.battle_state import UnitReport
from wartable_games.nachtfalke.rules.blueprints import Ammunition
from wartable_games.nachtfalke.rules.reports import Report
from wartable_games.nachtfalke.rules.terms import Damage, Fate, Kind
from wartable_games.nachtfalke.rules.units import Unit

FATES = {"escaped": Fate.ESCAPED, "captured": Fate.CAPTURED, "killed": Fate.KILLED}


def _is_out(fighter: battletech.Unit) -> bool:
    return fighter.status in ("destroyed", "abandoned")


def _sheets(link: BattleTechLink, unit: Unit, fighters: list[battletech.Unit]) -> list[RecordSheet]:
    """A point that goes on has lost for good those of its ProtoMechs that don't."""
    sheets = list(link.sheets[unit.id])
    for fighter in fighters:
        sheet = sheets[link.members.get(fighter.name, 0)] = fighter.sheet.copy()
        if _is_out(fighter) and not all(map(_is_out, fighters)):
            sheet.lose("T")
    return sheets


def _unit_report(link: BattleTechLink, unit: Unit, fighters: list[battletech.Unit]) -> UnitReport:
    before, after = link.sheets[unit.id], _sheets(link, unit, fighters)
    standing = [fighter for fighter in fighters if not _is_out(fighter)]
    alive = [fighter for fighter in fighters if fighter.pilot.fate != "killed"]
    leader = (standing or alive or fighters)[0]  # who stands for the crew
    design, pilot = leader.design, leader.pilot
    was_hit = any(replace(new, spent=old.spent) != old for old, new in zip(before, after, strict=True))
    damage = damage_of(design, after) if was_hit else Damage.NONE
    is_scrap = damage is Damage.DESTROYED and unit.kind is not Kind.MECH

    def spent(kind: Ammunition) -> float:
        was, now = (sum(tons_missing(design, sheet)[kind] for sheet in sheets) for sheets in (before, after))
        return 0 if is_scrap else max(round(now - was, 6), 0)

    assert link.fight.result
    on_the_field = [fighter for fighter in standing if fighter.status == "fighting"]
    falls_back = not link.fight.result.winners and unit.owner not in link.fight.forces[0].seats
    return UnitReport(
        damage=damage,
        headless=unit.kind is Kind.MECH and leader.sheet.has_lost("HD"),
        ballistic=spent("ballistic"),
        missile=spent("missile"),
        wounds=max(pilot.wounds - link.wounds[leader.name], 0),
        left=not standing,
        stranded=falls_back and bool(standing) and on_the_field == standing and all(map(_cant_leave, standing)),
        pilot=FATES.get(pilot.fate, Fate.FINE),
        captor=pilot.captor if pilot.fate == "captured" else None,
        scars=() if is_scrap or after == before else as_scars(unit, design, after),
    )


def _cant_leave(fighter: battletech.Unit) -> bool:
    return is_immobile(fighter) or is_stranded(fighter)


def _killer(link: BattleTechLink, fighters: list[battletech.Unit]) -> str | None:
    """The enemy that last hit a unit which is out of action."""
    if not all(map(_is_out, fighters)):
        return None
    hitters = [link.fight.units[each.last_hit_by] for each in fighters if each.last_hit_by]
    return next((link.units[by.name] for by in hitters if link.fight.are_enemies(by.seat, fighters[0].seat)), None)


def report_of(state: LinkedCampaign, node: str) -> Report:
    link = state.battletech_links[node]
    assert link.fight.result
    by_unit: dict[str, list[battletech.Unit]] = {}
    for name, fighter in link.fight.units.items():
        by_unit.setdefault(link.units[name], []).append(fighter)
    units = {unit: _unit_report(link, state.units[unit], fighters) for unit, fighters in by_unit.items()}
    kills = {unit: killer for unit, fighters in by_unit.items() if (killer := _killer(link, fighters))}
    return Report(node, next(iter(link.fight.result.winners), None), units, kills)
