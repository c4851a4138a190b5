"""A unit at a glance: its condition, its heat, and how it moved."""

from fractions import Fraction

from msgspec import Struct

from wartable.engine.table import total
from wartable.engine.words import counted
from wartable_games.battletech.rules.sheets import conditions, speed
from wartable_games.battletech.rules.shooting import electronics, target_numbers
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.rules.turn import units_up
from wartable_games.battletech.rules.units import condition
from wartable_games.battletech.web.battle_viewer import BattleViewer


class Glance(Struct, frozen=True):
    """For battletech/glance.html."""

    unit: Unit
    sheet_url: str
    figures: str
    moved: str
    troubles: list[str]
    armor: Fraction  # the share that is left
    structure: Fraction
    is_up: bool


def _share(left: dict[str, int], full: dict[str, int]) -> Fraction:
    return Fraction(sum(left.values()), sum(full.values()) or 1)


def _moved(unit: Unit) -> str:
    turn = unit.turn
    to_be_hit = total(target_numbers.target_movement(unit.tables, turn.hexes, turn.moved == "jumped"))
    return f"{turn.moved} {turn.hexes} (+{to_be_hit})" if turn.moved != "still" else ""


def troubles(unit: Unit) -> list[str]:
    facts = [fact for fact in conditions(unit) if not fact.startswith(unit.turn.moved)]
    if unit.status != "fighting":
        return facts
    if condition.is_destroyed(unit.design, unit.sheet):
        return ["destroyed", *facts]
    lost = " ".join(filter(unit.sheet.has_lost, unit.sheet.structure))
    critical_hits = sum(map(len, unit.sheet.hit_slots.values()))
    return [*facts, *([f"lost {lost}"] if lost else []), *([counted(critical_hits, "crit")] if critical_hits else [])]


def glance(view: BattleViewer, unit: Unit) -> Glance:
    design, pilot = unit.design, unit.pilot
    stealth = " · stealth on" if electronics.stealth_is_on(unit) else ""
    return Glance(
        unit,
        view.sheet_url(unit),
        f"{design.tons:g} t · MP {speed(unit)} · G/P {pilot.gunnery}/{pilot.piloting}{stealth}",
        _moved(unit),
        troubles(unit),
        _share(unit.sheet.armor, design.armor),
        _share(unit.sheet.structure, design.structure),
        any(unit is each for each in units_up(view.fight)),
    )
