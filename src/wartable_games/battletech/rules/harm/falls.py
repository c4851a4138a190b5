"""A 'Mech falls, or a VTOL crashes."""

from math import ceil

from msgspec.structs import replace

from wartable.engine.dice import D6, TWO_D6
from wartable.engine.table import Modifier, Sum, Table, total
from wartable.engine.words import counted
from wartable.hexes.grid import turned
from wartable_games.battletech.rules.harm import damage, wounds
from wartable_games.battletech.rules.shooting.clusters import HIGHEST_ROLL, grouped
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.terms import MISHAP, Side
from wartable_games.battletech.rules.units import condition

LANDINGS: dict[int, tuple[Side, str]] = {  # by the d6: the side that is hit, and the new facing
    1: ("front", "facing the same way"),
    2: ("right", "turned 1 hexside to the right"),
    3: ("right", "turned 2 hexsides to the right"),
    4: ("rear", "facing the opposite way"),
    5: ("left", "turned 2 hexsides to the left"),
    6: ("left", "turned 1 hexside to the left"),
}


def piloting_number(unit: Unit, *more: Modifier) -> list[Modifier]:
    """For any piloting roll. Whatever has shaken the unit in this phase counts for them all."""
    shaken = [Modifier(due.cause, due.modifier) for due in unit.phase.piloting_rolls if due.shared]
    modifiers = (*condition.piloting_modifiers(unit), *shaken, *more)
    return [Modifier("Piloting", unit.pilot.piloting), *(modifier for modifier in modifiers if modifier.value)]


def passes(table: Table, unit: Unit, why: str, needed: list[Modifier]) -> bool:
    """Make a piloting roll, and nothing more."""
    if not condition.can_act(unit) or total(needed) > HIGHEST_ROLL:
        reason = Sum(needed) if condition.can_act(unit) else "shut down" if unit.shut_down else "pilot unconscious"
        table.say("{unit} can't pass its piloting roll ({why}): {reason}.", unit=unit.name, why=why, reason=reason)
        return False
    rolled = table.roll(TWO_D6, unit.seat, f"{unit.name}'s piloting roll ({why}): {total(needed)} or more")
    passed = rolled >= total(needed)
    table.say(
        "{unit} {result} its piloting roll ({why}): {rolled} against {needed}.",
        unit=unit.name,
        result="passes" if passed else "fails",
        why=why,
        rolled=rolled,
        needed=Sum(needed),
    )
    return passed


def fall(battle: Battle, table: Table, unit: Unit, levels: int = 0, side: Side | None = None) -> None:
    """With a `side`, it lands on that one and keeps its facing."""
    unit.prone = True
    needed = piloting_number(unit, Modifier("levels fallen", max(0, levels - 1)))
    _hit_the_ground(battle, table, unit, "falls", levels, side)
    for squad in battle.fighting:
        if squad.swarming == unit.name:
            squad.swarming = None
            table.say("The fall throws {squad} off.", squad=squad.name)
            points = table.roll(TWO_D6, unit.seat, f"the damage to {squad.name}", follow_up=True)
            damage.strike(battle, table, squad, [points], "front", unit)
    if not condition.is_destroyed(unit.design, unit.sheet):
        if not passes(table, unit, "to protect the pilot", needed):
            wounds.wound(table, unit, 1, "the fall")
        wounds.stay_conscious(table, unit)


def fall_from_above(battle: Battle, table: Table, unit: Unit, levels: int) -> None:
    if unit.design.kind == "mech":
        fall(battle, table, unit, levels)
    else:
        _hit_the_ground(battle, table, unit, "falls", levels, None)


def crash(battle: Battle, table: Table, unit: Unit, elevation: int) -> None:
    """A VTOL explodes if the crash reaches its structure."""
    sheet = unit.sheet
    hull = {location: points for location, points in sheet.structure.items() if location != "RO"}
    _hit_the_ground(battle, table, unit, "crashes", elevation, None)
    if broken := [location for location, points in hull.items() if sheet.structure[location] < points]:
        sheet.lose(broken[0])
        damage.after_structure_damage(table, unit, broken[0], unit.seat)
        table.say("The crash reaches {unit}'s structure, and it explodes.", unit=unit.name)


def _hit_the_ground(battle: Battle, table: Table, unit: Unit, verb: str, levels: int, side: Side | None) -> None:
    facing = LANDINGS[1][1]
    if not side:
        rolled = table.roll(D6, unit.seat, f"which way {unit.name} {verb}", follow_up=True)
        side, facing = LANDINGS[rolled]
        if unit.place:
            unit.place = replace(unit.place, facing=turned(unit.place.facing, rolled - 1))
    points = ceil(unit.design.tons / unit.tables.piloting.fall_tons) * (levels + 1)
    if unit.depth:
        points, verb = condition.halved(points), f"{verb} in the water"
    table.record(
        MISHAP,
        "{unit} {verb} on its {side}, {facing}, and takes {points}.",
        unit=unit.name,
        verb=verb,
        side=f"{side} side" if side in ("left", "right") else side,
        facing=facing,
        points=counted(points, "point"),
    )
    damage.strike(battle, table, unit, grouped(points), side, None)
