"""What the shots that strike do: damage, heat, fire, pods and marks."""

from collections.abc import Iterable

from wartable.engine.dice import D6, TWO_D6, numbered
from wartable.engine.table import Table
from wartable.engine.words import counted
from wartable_games.battletech.rules.harm import damage, vehicles
from wartable_games.battletech.rules.harm.locations import VEHICLE_SIDES, Hit, locate, location_name
from wartable_games.battletech.rules.shooting import ammunition
from wartable_games.battletech.rules.shooting.clusters import grouped
from wartable_games.battletech.rules.shooting.salvos import average_strikes, damage_of_each
from wartable_games.battletech.rules.shooting.shots import Loaded
from wartable_games.battletech.rules.shooting.to_hit import Attack
from wartable_games.battletech.rules.state import Battle, Pod, Unit
from wartable_games.battletech.rules.tables import reached
from wartable_games.battletech.rules.units import condition
from wartable_games.battletech.rules.units.record_sheet import INWARD, is_past_damage

APPLIED = frozenset(
    {
        "armor_piercing",
        "b_pod",
        "explosive_pod",
        "fire_resistant",
        "flamer",
        "inferno",
        "narc",
        "plasma_cannon",
        "plasma_rifle",
        "tag",
    }
)

AIM_HOLDS = (6, 7, 8)
ARMOR_PIERCING, PIERCING_DAMAGE = -4, (5, 10, 20)  # on the critical roll; 1 more for each that the cannon reaches
PLASMA_HEAT = {"plasma_rifle": D6, "plasma_cannon": TWO_D6}
PLASMA_DAMAGE = {"plasma_rifle": TWO_D6, "plasma_cannon": numbered(3, 6)}  # to a unit with no heat scale
PLASMA_GROUP = 5
INFERNO_HEAT, INFERNO_CRITICAL, INFERNOS_THAT_DESTROY = 2, -2, 3
BURNING = frozenset({"flamer", "inferno", "plasma_cannon"})
SPECIAL = BURNING.union(PLASMA_HEAT, ["tag", "narc", "machine_gun_array", "armor_piercing"])
PODS = {  # a launcher's own comes after the special ones
    "ecm_pod": "ECM pod",
    "haywire_pod": "haywire pod",
    "nemesis_pod": "Nemesis pod",
    "improved_narc": "homing pod",
    "narc": "Narc pod",
}


def _plasma(loaded: Loaded) -> str | None:
    return next((trait for trait in PLASMA_HEAT if trait in loaded.traits), None)


def _is_resisted(attack: Attack, loaded: Loaded) -> bool:
    return bool(loaded.traits & BURNING) and condition.has(attack.target, "fire_resistant")


def average_damage(attack: Attack, loaded: Loaded) -> float:
    """Of a hit, in points of armor and structure."""
    if loaded.shot.for_heat or "inferno" in loaded.traits or _is_resisted(attack, loaded):
        return 0
    points = average_strikes(attack, loaded) * damage_of_each(attack, loaded)
    if (plasma := _plasma(loaded)) and attack.target.design.kind != "mech":
        totals = PLASMA_DAMAGE[plasma].totals
        points += (totals[0] + totals[-1]) / 2
    return points


def apply(attack: Attack, table: Table, struck: Iterable[tuple[Loaded, int]]) -> None:
    """Each weapon comes with its number of strikes. All the plain damage has its locations rolled together, last."""
    groups = [points for loaded, count in struck if count for points in _take_effect(attack, table, loaded, count)]
    _strike(attack, table, groups)


def _strike(attack: Attack, table: Table, groups: list[int], critical_modifier: int | None = None) -> None:
    damage.strike(
        attack.battle,
        table,
        attack.target,
        groups,
        attack.sighting.side,
        attack.attacker,
        partial_cover=attack.sighting.partial_cover,
        critical_modifier=critical_modifier,
    )


def _strike_at(attack: Attack, table: Table, hit: Hit, groups: list[int], critical_modifier: int | None = None) -> None:
    target = attack.target
    for points in groups:
        if not is_past_damage(target.design.kind, target.sheet):
            damage.apply(attack.battle, table, target, hit, points, attack.attacker, "", critical_modifier)


def _take_effect(attack: Attack, table: Table, loaded: Loaded, count: int) -> list[int]:
    """Applies whatever is special about a hit, and gives the groups of plain damage that remain."""
    target, traits, each = attack.target, loaded.traits, damage_of_each(attack, loaded)
    if traits.isdisjoint(SPECIAL) and not attack.aimed_at:
        return grouped(each * count, loaded.group or each) if each else []
    if _is_resisted(attack, loaded):
        table.say("{unit}'s armor is proof against the {weapon}.", unit=target.name, weapon=loaded.weapon.name)
    elif "tag" in traits:
        target.turn.tagged_by.append(attack.attacker.seat)
        table.say("{unit} is marked for semi-guided missiles, for this turn.", unit=target.name)
    elif "narc" in traits and "explosive_pod" not in traits:
        for _ in range(count):
            _attach_pod(attack, table, next(kind for kind in PODS if kind in traits))
    elif "inferno" in traits:
        _burn(attack, table, loaded, count)
    elif loaded.shot.for_heat:
        _heat(table, target, loaded, each * count)
    elif "machine_gun_array" in traits:
        _strike_together(attack, table, [each] * count)
    else:
        groups = grouped(each * count, loaded.group or each) if each else []
        if plasma := _plasma(loaded):
            groups = _with_plasma(attack, table, loaded, plasma, sum(groups))
        piercing = ARMOR_PIERCING + reached(PIERCING_DAMAGE, loaded.damage) if "armor_piercing" in traits else None
        if attack.aimed_at and groups and _aim_holds(attack, table, loaded):
            _strike_at(attack, table, Hit(attack.aimed_at, rear=attack.sighting.side == "rear"), groups, piercing)
        elif piercing is None:
            return groups
        else:
            _strike(attack, table, groups, piercing)
    return []


def _aim_holds(attack: Attack, table: Table, loaded: Loaded) -> bool:
    name, place = loaded.weapon.name, location_name(attack.target.design, attack.aimed_at)
    why = f"the {name}, to strike the {place}: {AIM_HOLDS[0]} to {AIM_HOLDS[-1]}"
    rolled = table.roll(TWO_D6, attack.attacker.seat, why, follow_up=True)
    holds = rolled in AIM_HOLDS
    outcome = f"strikes the {place}" if holds else "strays from its aim"
    table.say("On a {rolled}, the {name} {outcome}.", rolled=rolled, name=name, outcome=outcome)
    return holds


def _heat(table: Table, target: Unit, loaded: Loaded, heat: int) -> None:
    target.turn.outside_heat += heat
    table.say("The {weapon} adds {heat} to {unit}'s heat.", weapon=loaded.weapon.name, heat=heat, unit=target.name)


def _with_plasma(attack: Attack, table: Table, loaded: Loaded, plasma: str, points: int) -> list[int]:
    seat, name = attack.attacker.seat, loaded.weapon.name
    if attack.target.design.kind == "mech":
        _heat(table, attack.target, loaded, table.roll(PLASMA_HEAT[plasma], seat, f"the {name}'s heat", follow_up=True))
        return [points] if points else []
    burned = table.roll(PLASMA_DAMAGE[plasma], seat, f"the {name}'s damage", follow_up=True)
    table.say("The {weapon} burns for {points}.", weapon=name, points=counted(burned, "point"))
    return grouped(points + burned, PLASMA_GROUP)


def _roll_location(attack: Attack, table: Table, what: str) -> Hit | None:
    """None if it strikes cover, or is a near miss."""
    target = attack.target
    rolled = table.roll(TWO_D6, attack.attacker.seat, f"where {what} hits {target.name}", follow_up=True)
    hit = locate(target.design, attack.sighting.side, rolled)
    struck = hit.location and not (attack.sighting.partial_cover and hit.location in target.design.legs)
    place = f"the {location_name(target.design, hit.location or '')}" if struck else "nothing"
    table.say("Location roll {rolled}: {what} strikes {place}.", rolled=rolled, what=what, place=place)
    return hit if struck else None


def _strike_together(attack: Attack, table: Table, groups: list[int]) -> None:
    target = attack.target
    if target.design.kind == "battle_armor":
        _strike(attack, table, [sum(groups)])
    elif hit := _roll_location(attack, table, "the array's fire"):
        _strike_at(attack, table, hit, groups)
        if hit.motive and not is_past_damage(target.design.kind, target.sheet):
            vehicles.roll_motive_damage(table, target, attack.sighting.side, attack.attacker.seat)


def _attach_pod(attack: Attack, table: Table, kind: str) -> None:
    target = attack.target
    hit = Hit("SQ") if target.design.kind == "battle_armor" else _roll_location(attack, table, f"the {PODS[kind]}")
    if hit and hit.location:
        location, inward = hit.location, INWARD.get(target.design.kind, {})
        while target.sheet.has_lost(location) and location in inward:
            location = inward[location]
        target.pods.append(Pod(kind, location, attack.attacker.seat, attack.battle.turn))
        table.say("The {pod} stays on {unit}, and works from the next turn.", pod=PODS[kind], unit=target.name)


def _burn(attack: Attack, table: Table, loaded: Loaded, missiles: int) -> None:
    battle, target, attacker = attack.battle, attack.target, attack.attacker
    kind, sheet = target.design.kind, target.sheet
    if kind == "mech":
        if attack.sighting.partial_cover:
            missiles = sum(_roll_location(attack, table, "an inferno") is not None for _ in range(missiles))
        _heat(table, target, loaded, INFERNO_HEAT * missiles)
    elif kind in ("vehicle", "vtol"):
        damage.before_damage(battle, target, attacker)
        for _ in range(missiles):
            damage.roll_criticals(table, target, VEHICLE_SIDES[attack.sighting.side], attacker.seat, INFERNO_CRITICAL)
    else:
        template = "Every {count} infernos destroy a part of {unit}."
        table.say(template, count=INFERNOS_THAT_DESTROY, unit=target.name)
        for _ in range(missiles // INFERNOS_THAT_DESTROY):
            if kind == "battle_armor":
                _strike(attack, table, [max(sheet.armor.values()) + 1])
            elif (hit := _roll_location(attack, table, "the fire")) and hit.location in sheet.structure:
                points = sheet.armor[hit.location] + sheet.structure[hit.location]
                _strike_at(attack, table, hit, [points])


def fire_b_pod(battle: Battle, table: Table, unit: Unit, squad: Unit) -> None:
    """At battle armor that makes a leg or swarm attack."""
    for mount in unit.design.mounts_with.get("b_pod", ()):
        if condition.can_act(unit) and mount not in unit.fighting_sheet.broken and mount not in unit.sheet.spent:
            ammunition.mark_spent(unit, mount, 1)
            points = table.roll(D6, unit.seat, f"the damage of {unit.name}'s B-pod", follow_up=True)
            table.say(
                "{unit}'s B-pod bursts on {squad}, for {points}.", unit=unit.name, squad=squad.name, points=points
            )
            damage.strike(battle, table, squad, [points], "front", unit)
            return
