"""Pilots' wounds, and losing and regaining consciousness."""

from wartable.engine.dice import TWO_D6
from wartable.engine.table import Modifier, Sum, Table, total
from wartable.engine.words import counted
from wartable_games.battletech.rules.state import Battle, Unit

FATAL = 6


def wound(table: Table, unit: Unit, wounds: int, cause: str) -> None:
    """The consciousness rolls wait for `stay_conscious`."""
    pilot = unit.pilot
    if pilot.fate != "aboard" or not (wounds := min(wounds, FATAL - pilot.wounds)):
        return
    pilot.wounds += wounds
    unit.phase.wounds += wounds
    table.say(
        "{unit}'s pilot takes {wounds} from {cause}, and has {total} of {fatal}.",
        unit=unit.name,
        wounds=counted(wounds, "wound"),
        cause=cause,
        total=pilot.wounds,
        fatal=FATAL,
    )


def consciousness_number(unit: Unit, wounds: int) -> list[Modifier]:
    needed = Modifier(f"wound {wounds}:", unit.tables.rolls.consciousness[wounds - 1])
    return [needed] + [Modifier("Toughness", unit.tables.abilities.toughness)] * ("toughness" in unit.pilot.abilities)


def _roll(table: Table, unit: Unit, wounds: int, aim: str) -> bool:
    needed = consciousness_number(unit, wounds)
    rolled = table.roll(TWO_D6, unit.seat, f"{unit.name}'s pilot, to {aim}: {total(needed)} or more")
    passed = rolled >= total(needed)
    table.say(
        "{unit}'s pilot rolls {rolled} to {aim} ({needed}), and {result}.",
        unit=unit.name,
        rolled=rolled,
        aim=aim,
        needed=Sum(needed),
        result="is conscious" if passed else "is unconscious",
    )
    return passed


def stay_conscious(table: Table, unit: Unit) -> None:
    """One roll for each new wound, until one fails."""
    pilot = unit.pilot
    new, unit.phase.wounds = unit.phase.wounds, 0
    if pilot.wounds >= FATAL:
        pilot.conscious = False
    for wounds in range(max(1, pilot.wounds - new + 1), pilot.wounds + 1):
        if pilot.conscious and not _roll(table, unit, wounds, "stay conscious"):
            pilot.conscious, unit.turn.knocked_out = False, True


def end_phase(battle: Battle, table: Table) -> None:
    """Pilots who were unconscious before this turn try to wake, and stunned crews recover."""
    for unit in battle.fighting:
        pilot = unit.pilot
        if not (pilot.conscious or unit.turn.knocked_out):
            pilot.conscious = not pilot.wounds or _roll(table, unit, pilot.wounds, "wake")
        if unit.stunned or unit.turn.stuns:
            unit.stunned = max(0, unit.stunned - 1) + unit.turn.stuns
            if not unit.stunned:
                table.say("{unit}'s crew recovers.", unit=unit.name)
