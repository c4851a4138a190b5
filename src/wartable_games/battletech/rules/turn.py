"""Whose go it is. In each phase the sides take turns, from the loser of the initiative up."""

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal, why_unknown
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable_games.battletech.rules.state import Battle, Go, Unit
from wartable_games.battletech.rules.terms import PHASE_NAMES, Phase

RULE = "battletech.turn"


def yet_to_act(battle: Battle, side: int) -> list[Unit]:
    return [unit for unit in battle.rosters[side].units if not unit.phase.acted and unit.status == "fighting"]


def next_go(battle: Battle) -> bool:
    """Drop the goes that have been taken, and deal more if that was all. False once everybody has acted."""
    goes, left = battle.goes, {}
    for side in battle.order:
        count = 0
        for unit in battle.rosters[side].units:
            if not unit.phase.acted and unit.status == "fighting":
                count += 1
        if count:
            left[side] = count
    while goes and left.get(goes[0].side, 0) <= goes[0].until:
        del goes[0]
    if left and not goes:
        fewest = min(left.values())
        for side, count in left.items():  # with twice as many as the smallest side, two go at once; and so on
            goes.append(Go(side, count - count // fewest))
    return bool(goes)


def units_up(battle: Battle) -> list[Unit]:
    """Those of which one has to act now."""
    if battle.point_blank:
        return [battle.units[battle.point_blank]]
    return yet_to_act(battle, battle.goes[0].side) if battle.goes else []


def own_units_up(battle: Battle, seat: str) -> list[Unit]:
    if battle.point_blank or not battle.goes:
        return [unit for unit in units_up(battle) if unit.seat == seat]
    units = []
    for unit in battle.rosters[battle.goes[0].side].units:
        if not unit.phase.acted and unit.status == "fighting" and unit.seat == seat:
            units.append(unit)
    return units


def seats_up(battle: Battle) -> list[str]:
    if battle.goes and not battle.point_blank:
        roster = battle.rosters[battle.goes[0].side]
        for unit in roster.units if len(roster.force.seats) == 1 else ():  # then one unit is enough to tell
            if not unit.phase.acted and unit.status == "fighting":
                return [unit.seat]
    return list(dict.fromkeys(unit.seat for unit in units_up(battle)))


def why_no_unit(battle: Battle, unit_name: str) -> Refusal | None:
    return None if unit_name in battle.units else why_unknown(unit_name, battle.units, "unit", RULE)


def why_not_theirs(battle: Battle, seat: str, unit_name: str) -> Refusal | None:
    if refusal := why_no_unit(battle, unit_name):
        return refusal
    owner = battle.units[unit_name].seat
    return None if owner == seat else Refusal(f"{unit_name} is {owner}'s unit.", RULE)


def why_not_up(battle: Battle, seat: str, unit_name: str, phase: Phase) -> Refusal | None:
    """Why this seat can't act now with this unit, in the way that belongs to `phase`."""
    unit = battle.units.get(unit_name)
    if not unit or unit.seat != seat:
        return why_not_theirs(battle, seat, unit_name)
    if unit.status != "fighting":
        return Refusal(f"{unit.name} is {unit.status}.", RULE)
    if battle.point_blank:
        if (battle.point_blank, phase) == (unit_name, "weapons"):
            return None
        return Refusal(f"{battle.point_blank} has a point-blank shot to take first.", "battletech.ruling.9")
    if battle.phase != phase:
        return Refusal(f"That belongs to {PHASE_NAMES[phase]}, and this is {PHASE_NAMES[battle.phase]}.", RULE)
    if unit.phase.acted:
        return Refusal(f"{unit.name} has nothing more to do in {PHASE_NAMES[phase]}.", RULE)
    if seat not in battle.forces[battle.goes[0].side].seats:
        return Refusal(f"It is the go of {listed(seats_up(battle))}.", RULE)
    return None


def why_no_target(battle: Battle, attacker: Unit, target_name: str) -> Refusal | None:
    """What any attack asks of its target."""
    if not (target := battle.units.get(target_name)):
        return why_no_unit(battle, target_name)
    if target.seat in battle.rosters[attacker.seat].friendly_seats:
        return Refusal(f"{target.name} is no enemy of {attacker.name}.", "battletech.setup")
    if target.status != "fighting":
        return Refusal(f"{target.name} is {target.status}.", RULE)
    return Refusal(f"{target.name} is hidden.", "battletech.ruling.9") if target.hidden else None


def targets(battle: Battle, attacker: Unit) -> list[Unit]:
    return [unit for unit in battle.rosters[attacker.seat].enemies if unit.status == "fighting" and not unit.hidden]


class AttackOrder(Order[Battle]):
    """An attack of any kind: with weapons, a blow, or by battle armor on a 'Mech."""

    unit: str
    target: str


class Pass(Order[Battle]):
    """All of this seat's units that have yet to act in this phase do nothing."""

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if seat in (up := seats_up(state)):
            return None
        return Refusal(f"It is the go of {listed(up)}." if up else "The first turn hasn't begun.", RULE)

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        units = own_units_up(state, seat)
        for unit in units:
            unit.phase.acted = True
        table.say("{seat} passes with {units}.", seat=seat, units=listed(unit.name for unit in units))

    def describe(self, state: Battle) -> str:
        if state.point_blank:
            return "Take no more shots"
        return {"movement": "The rest stand still", "weapons": "The rest hold fire"}.get(state.phase, "No more attacks")
