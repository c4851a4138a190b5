"""A hit, from the roll for its location to the last explosion that it sets off."""

from collections.abc import Iterable, Sequence
from math import ceil

from wartable.engine.dice import D6
from wartable.engine.table import Table
from wartable.engine.words import counted, listed
from wartable_games.battletech.rules.harm import criticals, vehicles, wounds
from wartable_games.battletech.rules.harm.criticals import Explosion
from wartable_games.battletech.rules.harm.locations import Hit, HitTable, dice_for, locate, location_name
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.terms import MECH_LOCATIONS, REAR_ARMOR, TROOPERS, Side
from wartable_games.battletech.rules.units import condition
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.record_sheet import ARM_ON, Marked, armor_facing, is_past_damage, mark_damage

APPLIED = frozenset({"case", "case_ii"})

ROTOR_DIVISOR = 10
EXPLOSION_WOUNDS = 2


def strike(
    battle: Battle,
    table: Table,
    target: Unit,
    points: Sequence[int],
    side: Side,
    attacker: Unit | None,
    hit_table: HitTable = "normal",
    partial_cover: bool = False,
    critical_modifier: int | None = None,
) -> None:
    """Roll a location for each group of points, and apply it with all that follows.

    With a `critical_modifier`, each group has a chance of a critical hit through armor, as armor-piercing shells do.
    """
    design, seat = target.design, (attacker or target).seat
    if not (points := list(filter(None, points))) or is_past_damage(design.kind, target.sheet):
        return
    if design.kind == "battle_armor":
        for group in points:
            if condition.troopers(target.sheet):
                apply(battle, table, target, Hit(_roll_trooper(table, target, seat)), group, attacker)
        return
    whys = [target.name] * len(points)
    if table.keeps_log:
        whys = [f"where {counted(group, 'point')} hit {target.name}" for group in points]
    for group, rolled in zip(
        points, table.roll_all(dice_for(design, hit_table), seat, whys, follow_up=True), strict=True
    ):
        if is_past_damage(design.kind, target.sheet):
            return
        hit = locate(design, side, rolled, hit_table)
        if not hit.location or (partial_cover and hit.location in design.legs):
            result = "a leg, so the cover takes it" if hit.location else "a near miss"
            table.say("Location roll {rolled} on {unit}: {result}.", rolled=rolled, unit=target.name, result=result)
            continue
        apply(battle, table, target, hit, group, attacker, f"Location roll {rolled}: ", critical_modifier)
        if hit.motive and not is_past_damage(design.kind, target.sheet):
            vehicles.roll_motive_damage(table, target, side, seat)


def _roll_trooper(table: Table, target: Unit, seat: str) -> str:
    alive = condition.troopers(target.sheet)
    while len(alive) > 1:
        trooper = TROOPERS[table.roll(D6, seat, f"which trooper of {target.name} is hit", follow_up=True) - 1]
        if trooper in alive:
            return trooper
    return alive[0]


def before_damage(battle: Battle, unit: Unit, attacker: Unit | None) -> None:
    """Comes before any change to a sheet that is to take effect when the phase ends."""
    battle.last_damage = battle.turn
    if unit.phase.sheet_before is None:
        unit.phase.sheet_before = unit.sheet.copy()
    if attacker and unit.last_hit_by != attacker.name and not condition.is_destroyed(unit.design, unit.sheet):
        unit.last_hit_by = attacker.name


def apply(
    battle: Battle,
    table: Table,
    unit: Unit,
    hit: Hit,
    points: int,
    attacker: Unit | None,
    lead: str = "",
    critical_modifier: int | None = None,
) -> None:
    """Damage to a known location. `lead` opens its line in the log."""
    design, sheet, seat = unit.design, unit.sheet, (attacker or unit).seat
    before_damage(battle, unit, attacker)
    if hit.location == "RO":
        points = ceil(points / ROTOR_DIVISOR)
        sheet.add_hit("motive")
        lead += "a rotor takes a tenth of the damage, and costs 1 cruising MP; "
    unit.phase.damage += points
    first = True
    for marked in mark_damage(sheet, design.kind, hit.location, points, rear=hit.rear):
        if first and marked.location != hit.location:
            lead += f"with no {location_name(design, hit.location or '')} to hit, "
        _tell(table, unit, marked, hit.rear, lead if first else "The rest transfers: ")
        if marked.location == "HD" and design.kind == "mech" and not sheet.has_lost("HD"):
            wounds.wound(table, unit, 1, "a hit to the head")
        if marked.structure:
            after_structure_damage(table, unit, marked.location, seat)
        if first and hit.critical and not sheet.has_lost(marked.location):
            roll_criticals(table, unit, marked.location, seat)
        if first and critical_modifier is not None and not marked.structure:
            roll_criticals(table, unit, marked.location, seat, critical_modifier)
        first = False


def _tell(table: Table, unit: Unit, marked: Marked, rear: bool, lead: str) -> None:
    if not table.keeps_log:
        return
    design, sheet, location = unit.design, unit.sheet, marked.location
    facing = armor_facing(location, rear)
    losses = [f"{marked.armor} armor ({sheet.armor[facing]} left)"] if marked.armor else []
    if marked.structure and design.kind != "battle_armor":
        losses.append(f"{marked.structure} structure ({sheet.structure[location]} left)")
    outcome = [f"loses {listed(losses)}"] if losses else []
    if sheet.has_lost(location):
        lost = "is killed" if design.kind == "battle_armor" else "is destroyed"
        outcome.append(f"{lost}, with the {location_name(design, ARM_ON[location])}" if location in ARM_ON else lost)
    table.say(
        "{lead}{unit}'s {location} {outcome}.",
        lead=lead,
        unit=unit.name,
        location=location_name(design, facing),
        outcome=", and ".join(outcome),
    )


def after_structure_damage(table: Table, unit: Unit, location: str, seat: str, *, vented: bool = False) -> None:
    lost = unit.sheet.has_lost(location)
    if lost:
        criticals.after_loss(table, unit, location)
        if (limb := ARM_ON.get(location, "")) in unit.design.legs and not unit.fighting_sheet.has_lost(limb):
            criticals.after_loss(table, unit, limb)
    if not lost or (unit.design.kind == "mech" and not is_past_damage("mech", unit.sheet)):
        roll_criticals(table, unit, location, seat, vented=vented)


def roll_criticals(
    table: Table, unit: Unit, location: str, seat: str, modifier: int = 0, *, vented: bool = False
) -> None:
    kind = unit.design.kind
    if is_past_damage(kind, unit.sheet):
        return
    if kind in ("vehicle", "vtol"):
        explode(table, unit, vehicles.roll_critical(table, unit, location, seat, modifier), seat)
    elif kind == "mech" or location in condition.PROTOMECH_BOXES:
        explode(table, unit, criticals.roll(table, unit, location, seat, modifier, vented=vented), seat)


def explode(table: Table, unit: Unit, explosions: Iterable[Explosion], seat: str) -> None:
    for explosion in explosions:
        table.say(
            "{unit}'s {what} explodes, for {points}.",
            unit=unit.name,
            what=explosion.what,
            points=counted(explosion.points, "point"),
        )
        (_explode_in_mech if unit.design.kind == "mech" else _explode_in_vehicle)(table, unit, explosion, seat)
        if is_past_damage(unit.design.kind, unit.sheet):
            return


def _protected(design: Design, trait: str) -> Sequence[str]:
    """The locations that have that kind of CASE."""
    if trait in design.built_in_traits or (trait, design.tech) == ("case", "clan"):
        return MECH_LOCATIONS
    return [design.mounts[mount].location for mount in design.mounts_with.get(trait, ())]


def _explode_in_mech(table: Table, unit: Unit, explosion: Explosion, seat: str) -> None:
    design, sheet, location, points = unit.design, unit.sheet, explosion.location, explosion.points
    wounds.wound(table, unit, EXPLOSION_WOUNDS, "the explosion")
    vented = location in _protected(design, "case_ii")
    if vented:
        facing = armor_facing(location, rear=True)
        most = (
            sheet.armor[facing]
            if location in REAR_ARMOR
            else min(sheet.armor[facing], condition.halved(design.armor[facing]))
        )
        blown_out = min(points - 1, most)
        sheet.armor[facing] -= blown_out
        unit.phase.damage += blown_out
        points = 1
        table.say("CASE II vents all but 1 point, at the cost of {armor} armor.", armor=blown_out)
    cased = [*_protected(design, "case"), *_protected(design, "case_ii")]
    for marked in mark_damage(sheet, "mech", location, points, inside=True, stops_in=cased):
        points -= marked.structure
        unit.phase.damage += marked.structure
        _tell(table, unit, marked, False, "")
        if marked.location == "CT" and sheet.has_lost("CT"):
            wounds.wound(table, unit, wounds.FATAL, "the explosion of the center torso")
        after_structure_damage(table, unit, marked.location, seat, vented=vented)
    if points and not is_past_damage("mech", sheet):
        table.say("CASE vents the remaining {points}.", points=counted(points, "point"))


def _explode_in_vehicle(table: Table, unit: Unit, explosion: Explosion, seat: str) -> None:
    design, sheet = unit.design, unit.sheet
    if _protected(design, "case") or _protected(design, "case_ii"):
        sheet.armor["RR"] = max(0, sheet.armor["RR"] - explosion.points)
        unit.turn.stuns += 1
        table.say(
            "CASE vents it through the rear armor ({armor} left), and the crew is stunned.", armor=sheet.armor["RR"]
        )
        return
    for marked in mark_damage(sheet, design.kind, explosion.location, explosion.points, inside=True):
        _tell(table, unit, marked, False, "")
        after_structure_damage(table, unit, marked.location, seat)
