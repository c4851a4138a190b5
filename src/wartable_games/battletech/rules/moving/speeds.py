"""How far a unit can move, and whether it can get up."""

from wartable.engine.refusals import Refusal
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.terms import Moved
from wartable_games.battletech.rules.units import condition

STANDING = "battletech.standing_up"
STAND_UP_MP, GO_PRONE_MP, LATERAL_SHIFT_MP = 2, 1, 2
VERBS: dict[Moved, str] = {"still": "stand still", "walked": "walk", "ran": "run", "jumped": "jump"}
VEHICLES_VERBS: dict[Moved, str] = VERBS | {"walked": "cruise", "ran": "flank"}


def verb(unit: Unit, how: Moved) -> str:
    return (VEHICLES_VERBS if unit.design.kind in ("vehicle", "vtol") else VERBS)[how]


def run_mp(unit: Unit, *, masc: bool = False, speed_demon: bool = False) -> int:
    """0 for a unit that can't run."""
    walk = condition.walk_mp(unit)
    if not walk or not condition.can_run(unit):
        return 0
    return walk + (walk if masc else condition.halved(walk)) + unit.tables.abilities.speed_demon * speed_demon


def movement_points(
    unit: Unit, how: Moved, *, masc: bool = False, speed_demon: bool = False, acrobat: bool = False
) -> int:
    if how == "still" or not condition.can_act(unit):
        return 0
    if how == "jumped":
        jump = condition.jump_mp(unit)
        return jump and jump + unit.tables.abilities.acrobat * acrobat
    return condition.walk_mp(unit) if how == "walked" else run_mp(unit, masc=masc, speed_demon=speed_demon)


def masc_step(battle: Battle, unit: Unit) -> int:
    """Its place in the table if it is used now: one up from last turn's, or one down for each turn of rest."""
    if not unit.masc_turn:
        return 0
    rested = battle.turn - unit.masc_turn - 1
    return max(0, unit.masc_step - rested) if rested > 0 else min(unit.masc_step + 1, len(unit.tables.rolls.masc) - 1)


def masc_number(battle: Battle, unit: Unit) -> int:
    return unit.tables.rolls.masc[masc_step(battle, unit)]


def why_cant_stand(unit: Unit) -> Refusal | None:
    design, sheet = unit.design, unit.sheet
    if condition.gyro_is_destroyed(design, sheet):
        return Refusal(f"{unit.name} can't stand: its gyro is destroyed.", STANDING)
    if not condition.walk_mp(unit):
        return Refusal(f"{unit.name} can't stand: it has no MP.", STANDING)
    if design.motion != "quad" and condition.is_lame(design, sheet) and sheet.has_lost("RA") and sheet.has_lost("LA"):
        return Refusal(f"{unit.name} can't stand: it has lost a leg and both arms.", STANDING)
    return None


def is_stranded(unit: Unit) -> bool:
    """It can't leave the field."""
    if unit.prone and (condition.lost_legs(unit.design, unit.sheet) or why_cant_stand(unit)):
        return True
    return not (movement_points(unit, "walked") or (movement_points(unit, "jumped") and not unit.prone))
