"""A finished fight as a campaign report."""

from wartable.engine.table import Table
from wartable_games.mechops.rules import state as mechops
from wartable_games.mechops.rules.rolls import Ruin
from wartable_games.nachtfalke.bridges.mechops.link import MechopsLink
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.battle_state import UnitReport
from wartable_games.nachtfalke.rules.reports import Report
from wartable_games.nachtfalke.rules.terms import Damage, Fate, Kind

WOUNDS: dict[Ruin | None, int] = {Ruin.PILOT_WOUNDED: 1, Ruin.PILOT_SEVERELY_WOUNDED: 3}


def _damage(unit: mechops.Unit, kind: Kind, armor_going_in: int) -> Damage:
    taken_out, lost_structure = unit.status == "taken_out", unit.structure < unit.card.structure
    if unit.ruin in (Ruin.GYRO_DESTROYED, Ruin.ENGINE_DESTROYED) or (taken_out and kind is not Kind.MECH):
        return Damage.DESTROYED
    if kind is Kind.MECH and (taken_out or lost_structure):
        return Damage.CRIPPLED
    return Damage.DAMAGED if lost_structure or unit.armor < armor_going_in else Damage.NONE


def _shrugs_off_a_wound(unit: mechops.Unit) -> bool:
    return unit.ruin in WOUNDS and mechops.Ability.TOUGHNESS in unit.abilities


def _unit_report(unit: mechops.Unit, kind: Kind, link: MechopsLink) -> UnitReport:
    taken_out, killed = unit.status == "taken_out", unit.ruin is Ruin.PILOT_KILLED
    captor = link.captors.get(unit.name) if taken_out and not killed else None
    spent = unit.card.ammunition if unit.has_fired else ()
    return UnitReport(
        damage=_damage(unit, kind, link.armor[unit.name]),
        ballistic=float("ballistic" in spent),
        missile=float("missile" in spent),
        wounds=WOUNDS.get(unit.ruin, 0) - _shrugs_off_a_wound(unit),
        left=taken_out or (unit.status == "conceded" and unit.name in link.stranded),
        pilot=Fate.KILLED if killed else Fate.CAPTURED if captor else Fate.FINE,
        captor=captor,
    )


def report_of(state: LinkedCampaign, node: str) -> Report:
    link = state.links[node]
    assert link.fight.result
    units = {
        link.units[name]: _unit_report(unit, state.units[link.units[name]].kind, link)
        for name, unit in link.fight.units.items()
    }
    kills = {
        link.units[name]: link.units[by]
        for name, by in link.taken_out_by.items()
        if link.fight.units[name].status == "taken_out"
    }
    return Report(node, next(iter(link.fight.result.winners), None), units, kills)


def explain_toughness(table: Table, link: MechopsLink) -> None:
    for unit in filter(_shrugs_off_a_wound, link.fight.units.values()):
        table.say("Toughness: {pilot} leaves the fight with one wound fewer.", pilot=unit.pilot)
