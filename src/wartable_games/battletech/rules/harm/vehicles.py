"""Motive damage and critical hits on vehicles and VTOLs."""

from collections.abc import Iterator

from wartable.engine.dice import D6, TWO_D6
from wartable.engine.table import Modifier, Sum, Table, total
from wartable_games.battletech.rules.harm import criticals
from wartable_games.battletech.rules.harm.criticals import Explosion
from wartable_games.battletech.rules.harm.locations import location_name
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.rules.terms import Side
from wartable_games.battletech.rules.units import condition
from wartable_games.battletech.rules.units.condition import hits

LOWEST_CRITICAL = 6  # each column below runs from this roll to 12
_SIDE = "cargo malfunction stunned stabilizer weapon engine fuel"
_VTOL_SIDE = "malfunction cargo stabilizer weapon engine ammunition fuel"
_TURRET = "stabilizer turret_jam malfunction turret_lock weapon ammunition turret"
CRITICALS = {
    "vehicle": {
        "FR": "driver malfunction stabilizer sensors commander weapon crew_killed",
        "RS": _SIDE,
        "LS": _SIDE,
        "RR": "malfunction cargo stabilizer weapon engine ammunition fuel",
        "TU": _TURRET,
    },
    "vtol": {
        "FR": "copilot malfunction stabilizer sensors pilot weapon crew_killed",
        "RS": _VTOL_SIDE,
        "LS": _VTOL_SIDE,
        "RR": "cargo malfunction stabilizer weapon sensors engine fuel",
        "TU": _TURRET,
        "RO": "motive motive motive flight_stabilizer flight_stabilizer rotor rotor",
    },
}
EFFECTS = {
    "minor_motive_damage": "minor motive damage, +1 to driving rolls",
    "moderate_motive_damage": "moderate motive damage, 1 cruising MP less and +2 to driving rolls",
    "heavy_motive_damage": "heavy motive damage, half the cruising MP and +3 to driving rolls",
    "immobilized": "immobilized",
    "motive": "1 cruising MP less",
    "driver": "driver hit, +2 to driving rolls",
    "pilot": "pilot hit, +2 to driving rolls",
    "copilot": "co-pilot hit, +1 to hit",
    "commander": "commander hit, the crew stunned and +1 to hit and to driving rolls",
    "stunned": "crew stunned, so for a turn it can only cruise",
    "crew_killed": "crew killed",
    "sensors": "sensors hit, +1 to hit",
    "stabilizer": "stabilizer hit, so its movement counts double for the weapons there",
    "flight_stabilizer": "flight stabilizer hit, no flank speed, +1 to hit and +3 to driving rolls",
    "malfunction": "weapon malfunction",
    "weapon": "weapon destroyed",
    "engine": "engine hit, so it can't move, turn a turret or fire energy weapons",
    "fuel": "the fuel tank explodes",
    "ammunition": "ammunition hit",
    "turret_jam": "turret jammed",
    "turret_lock": "turret locked",
    "turret": "turret blown off",
    "rotor": "rotor destroyed",
}


def roll_motive_damage(table: Table, unit: Unit, side: Side, seat: str) -> None:
    if hits(unit.sheet, "immobilized"):
        return
    figures = unit.tables.motive
    terms = [
        Modifier("roll", table.roll(TWO_D6, seat, f"motive damage to {unit.name}", follow_up=True)),
        Modifier(f"from the {side}", figures.side[side]),
        Modifier(unit.design.motion, figures.motion.get(unit.design.motion, 0)),
    ]
    effect = next((effect for effect, lowest in reversed(figures.effects.items()) if total(terms) >= lowest), None)
    table.say(
        "Motive roll for {unit} ({roll}): {effect}.",
        unit=unit.name,
        roll=Sum([term for term in terms if term.value]),
        effect=EFFECTS[effect] if effect else "no effect",
    )
    if effect:
        mark_effect(unit, effect)


def mark_effect(unit: Unit, effect: str) -> None:
    """One that is a box on the sheet."""
    sheet = unit.sheet
    sheet.add_hit(effect)
    cruising = max(0, unit.design.walk - hits(sheet, "motive"))
    if lost := {"moderate_motive_damage": min(1, cruising), "heavy_motive_damage": cruising // 2}.get(effect):
        sheet.add_hit("motive", lost)
    if effect == "commander":
        unit.turn.stuns += 1


def roll_critical(table: Table, unit: Unit, location: str, seat: str, modifier: int = 0) -> Iterator[Explosion]:
    name = location_name(unit.design, location)
    rolled = table.roll(TWO_D6, seat, f"a critical hit on {unit.name}'s {name}", follow_up=True)
    effect = critical_effect(unit, location, rolled + modifier)
    table.say(
        "Critical roll for {unit}'s {location}: {rolled}{modifier}, {effect}.",
        unit=unit.name,
        location=name,
        rolled=rolled,
        modifier=f" {modifier:+}" if modifier else "",
        effect=EFFECTS[effect] if effect else "no effect",
    )
    if effect:
        yield from _suffer(table, unit, location, effect, seat)


def critical_effect(unit: Unit, location: str, roll: int) -> str | None:
    """A result that can't apply gives way to the next in its column, and the last to the first."""
    if roll < LOWEST_CRITICAL:
        return None
    column = CRITICALS[unit.design.kind][location].split()
    start = min(roll - LOWEST_CRITICAL, len(column) - 1)
    return next(filter(None, (_as_it_applies(unit, location, each) for each in column[start:] + column[:start])), None)


def _as_it_applies(unit: Unit, location: str, effect: str) -> str | None:
    sheet = unit.sheet
    match effect:
        case "driver" | "commander" if hits(sheet, effect):
            return _as_it_applies(unit, location, "stunned")
        case "stunned" if hits(sheet, "driver") and hits(sheet, "commander"):
            return "crew_killed"
        case "pilot" | "copilot" if hits(sheet, effect):
            return "crew_killed"
        case "turret_jam" if unit.turret_freed or hits(sheet, effect) or hits(sheet, "turret_lock"):
            return _as_it_applies(unit, location, "turret_lock")
        case "fuel" if not condition.has(unit, "combustion_engine"):
            return _as_it_applies(unit, location, "engine")
        case "ammunition" if not _ammunition_force(unit):
            return _as_it_applies(unit, location, "weapon")
        case "weapon":
            applies = bool(_weapons(unit, location))
        case "malfunction":
            applies = not set(_weapons(unit, location)) <= set(sheet.malfunctions)
        case "stabilizer":
            applies = bool(_weapons(unit, location)) and not hits(sheet, f"{location} stabilizer")
        case "sensors":
            applies = hits(sheet, effect) < condition.BLINDING_SENSOR_HITS[unit.design.kind]
        case "engine" | "turret_lock" | "flight_stabilizer":
            applies = not hits(sheet, effect)
        case _:
            applies = effect != "cargo"  # nothing is ever carried
    return effect if applies else None


def _weapons(unit: Unit, location: str) -> list[int]:
    design = unit.design
    return [m for m in design.weapons if design.mounts[m].location == location and m not in unit.sheet.broken]


def _ammunition_force(unit: Unit) -> int:
    design = unit.design
    return sum(each.explosion * condition.shots_left(design, unit.sheet, mount) for mount, each in design.bins.items())


def _suffer(table: Table, unit: Unit, location: str, effect: str, seat: str) -> Iterator[Explosion]:
    design, sheet = unit.design, unit.sheet
    match effect:
        case "stunned":
            unit.turn.stuns += 1
        case "stabilizer":
            sheet.add_hit(f"{location} stabilizer")
        case "fuel" | "turret" | "rotor":
            sheet.lose(location)
            criticals.after_loss(table, unit, location)
        case "malfunction":
            working = [mount for mount in _weapons(unit, location) if mount not in sheet.malfunctions]
            mount = _chosen(table, unit, working, seat)
            sheet.malfunctions.append(mount)
            table.say("{unit}'s {weapon} can't fire until cleared.", unit=unit.name, weapon=design.weapons[mount].name)
        case "weapon":
            mount = _chosen(table, unit, _weapons(unit, location), seat)
            criticals.destroy(table, unit, mount)
            if points := design.weapons[mount].explosion:
                yield Explosion(design.weapons[mount].name, location, points)
        case "ammunition":
            points = _ammunition_force(unit)
            sheet.broken = sorted({*sheet.broken, *design.bins})
            yield Explosion("ammunition", location, points)
        case _:
            mark_effect(unit, effect)


def _chosen(table: Table, unit: Unit, mounts: list[int], seat: str) -> int:
    """A die says who chooses the weapon. The referee takes the weakest for its owner, the strongest for the enemy."""
    weapons = unit.design.weapons
    if len({weapons[mount].id for mount in mounts}) == 1:
        return mounts[0]
    rolled = table.roll(D6, seat, f"which weapon of {unit.name} (1-3 the weakest, 4-6 the strongest)", follow_up=True)
    return (max if rolled > 3 else min)(mounts, key=lambda mount: weapons[mount].damage * weapons[mount].rack)
