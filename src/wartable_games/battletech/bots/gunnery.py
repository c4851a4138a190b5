"""The weapon attack phase: a target, a twist, and the weapons, modes and munitions that are worth their heat."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.table import total
from wartable.engine.words import counted, listed
from wartable_games.battletech.bots.firepower import chance, expected_damage
from wartable_games.battletech.bots.situation import Situation
from wartable_games.battletech.bots.worth import Idea, heat_cost
from wartable_games.battletech.rules import tape
from wartable_games.battletech.rules.harm import heat
from wartable_games.battletech.rules.harm.locations import location_name
from wartable_games.battletech.rules.melee import anti_mech
from wartable_games.battletech.rules.shooting import (
    ammunition,
    arcs,
    field_repairs,
    fire_control,
    jams,
    volleys,
    weapon_effects,
)
from wartable_games.battletech.rules.shooting.fire_control import FiringMode
from wartable_games.battletech.rules.shooting.firing import Fire, HoldFire
from wartable_games.battletech.rules.shooting.to_hit import Attack
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.rules.units import condition

TARGETS_TRIED = 3
ROUNDS_TO_SPARE = 1.2  # a round is fired if its chance to hit, times the volleys that are left, comes to this
LEAST_CHANCE, MOST_THRIFT = 0.05, 0.4
A_POD, A_TAG, AN_INFERNO = 6, 5, 3  # the worth of a hit; an inferno's is on a unit with no heat scale
AIMED_SHOTS = 1.4  # for damage that keeps to one vital location
A_CLIMB = 1.5  # for the critical hits of a leg or swarm attack
CLEARING_A_JAM = 0.4  # of the damage of the weapon's hit
A_SPOTTER = 0.5  # whose own aim suffers


class Volley(Struct, frozen=True):
    order: Fire
    modes: list[FiringMode]
    worth: float
    reach: set[int]  # the mounts that could have fired


def ideas(situation: Situation, unit: Unit) -> Iterator[Idea]:
    battle = situation.battle
    yield Idea(HoldFire(unit.name), 0, "no shot is worth its heat and ammunition")
    yield from _repairs(situation, unit)
    for order in anti_mech.proposals(battle, unit):
        if isinstance(order, anti_mech.AntiMechAttack) and isinstance(planned := order.preview(battle), list):
            points = planned[0].points or anti_mech.swarm_damage(unit)
            worth = A_CLIMB * chance(planned[0].target_number) * points
            worth *= situation.worth_of_a_point(battle.units[order.target], "rear")
            yield Idea(order, worth, f"up close it can get at {order.target}'s weak points")
    options = [volley for order in _attacks(situation, unit) if (volley := _volley(situation, order))]
    for volley in options:
        others = (other for other in options if other.order.target != volley.order.target or volley.order.aimed_at)
        more = any(mode.shot.mount not in volley.reach for other in others for mode in other.modes)
        yield Idea(replace(volley.order, more=more), volley.worth, _reason(situation, unit, volley))


def _repairs(situation: Situation, unit: Unit) -> Iterator[Idea]:
    weapons, reason = unit.design.weapons, "clearing the jam is worth more than this turn's fire"

    def worth(mounts: list[int]) -> float:
        stuck = (weapons[mount] for mount in mounts if mount in weapons)
        return CLEARING_A_JAM * sum(weapon.damage * weapon.rack * weapon.shots for weapon in stuck)

    if jammed := jams.clearable(unit):
        yield Idea(jams.Unjam(unit.name), worth(jammed), reason)
    for order in field_repairs.proposals(situation.battle, unit):
        turret = [mount for mount in weapons if unit.design.mounts[mount].location == "TU"]
        yield Idea(order, worth(turret) / 2 if order.mount is None else worth([order.mount]), reason)


def _attacks(situation: Situation, unit: Unit) -> Iterator[Fire]:
    """Without their weapons: at the likeliest targets, with the best twist."""
    battle, guns = situation.battle, situation.guns(unit)
    promise = []
    for target in situation.targets:
        order = Fire(unit.name, target.name)
        attack = order.attack(battle)
        if attack.sighting.blocked and not (order := _spotted(situation, unit, target, order)).spotter:
            continue
        attack = order.attack(battle) if order.spotter else attack
        seen = attack.sighting
        modifier = total([*attack.modifiers, *seen.terrain])
        damage = expected_damage(guns, seen.hexes, seen.arc, modifier, unit.tables.heat_scale.certain_shutdown)
        promise.append((damage * situation.worth_of_a_point(target, seen.side), -seen.hexes, order, attack))
    promise.sort(key=lambda each: each[:2], reverse=True)
    for *_, order, attack in promise[:TARGETS_TRIED]:
        twist = _best_twist(attack)
        yield replace(order, twist=twist)
        if attack.at_immobile and "CT" in volleys.places_to_aim_at(attack):
            yield replace(order, twist=twist, aimed_at="CT")


def _spotted(situation: Situation, unit: Unit, target: Unit, order: Fire) -> Fire:
    """With the friend who has the clearest view, if its missiles can fire indirectly."""
    battle = situation.battle
    spotters = (each for each in fire_control.spotters(battle, unit, target) if each.place)
    views = [(tape.sighting(battle, spotter, target), spotter) for spotter in spotters]
    clear = [
        (len(seen.terrain) + (spotter.turn.moved != "still"), spotter.name)
        for seen, spotter in views
        if not seen.blocked
    ]
    return replace(order, spotter=min(clear)[1]) if clear else order


def _best_twist(attack: Attack) -> arcs.Twist:
    """The one that brings most weapons to bear."""
    unit, seen = attack.attacker, attack.sighting

    def bearing(twist: arcs.Twist) -> int:
        mounts = arcs.bearing(unit, seen, twist)
        return sum(weapon.damage * weapon.rack for mount, weapon in unit.design.weapons.items() if mount in mounts)

    return max(arcs.twists(unit), key=bearing)


def _volley(situation: Situation, order: Fire) -> Volley | None:
    attack = order.attack(situation.battle)
    if volleys.why_no_attack(attack):
        return None
    unit, weapons = attack.attacker, [each for each in fire_control.look_over(attack) if each.modes]
    worth = partial(_worth, situation, attack)
    by_heat = _best_for_each_heat([[(worth(mode), mode) for mode in each.modes] for each in weapons])
    cost = cache(lambda made: heat_cost(unit, heat.heat_after(unit, made)))
    made = max(by_heat, key=lambda made: by_heat[made][0] - cost(made))
    best_first = sorted(by_heat[made][1], key=worth, reverse=True)
    together = fire_control.bearable(
        unit, [mode.aim for mode in best_first], limit=2 * unit.tables.heat_scale.certain_shutdown
    )
    if not (modes := [mode for mode in by_heat[made][1] if mode.aim in together]):
        return None
    gain = sum(map(worth, modes)) - cost(_heat_of(modes)) + cost(0) - A_SPOTTER * bool(order.spotter)
    return Volley(
        replace(order, weapons=tuple(mode.shot for mode in modes)), modes, gain, {each.mount for each in weapons}
    )


def _heat_of(modes: Sequence[FiringMode]) -> int:
    return fire_control.heat_of([mode.aim.loaded for mode in modes])


def _best_for_each_heat(
    weapons: list[list[tuple[float, FiringMode]]],
) -> dict[int, tuple[float, tuple[FiringMode, ...]]]:
    """A knapsack: at most one mode of each weapon."""
    best: dict[int, tuple[float, tuple[FiringMode, ...]]] = {0: (0, ())}
    for modes in weapons:
        for made, (so_far, chosen) in list(best.items()):
            for worth, mode in modes:
                hotter = made + mode.aim.loaded.heat
                if worth > 0 and so_far + worth > best.get(hotter, (0,))[0]:
                    best[hotter] = so_far + worth, (*chosen, mode)
    return best


def _worth(situation: Situation, attack: Attack, mode: FiringMode) -> float:
    """Its damage and other effects, by its chance to hit, less the rounds that a better shot could have had."""
    loaded, odds = mode.aim.loaded, chance(mode.aim.target_number)
    hit = mode.damage * situation.worth_of_a_point(attack.target, attack.sighting.side)
    hit = hit * (AIMED_SHOTS if attack.aimed_at else 1) + _other_effects(situation, attack, mode)
    reliable = mode.worth / (odds * max(mode.damage, 1))  # less than 1 in a mode that may jam
    return hit * (odds * reliable - _thrift(attack.attacker, mode) * ("streak" not in loaded.traits))


def _thrift(unit: Unit, mode: FiringMode) -> float:
    """The least chance to hit on which it spends its rounds."""
    loaded = mode.aim.loaded
    if loaded.bin is None:
        return MOST_THRIFT * ("one_shot" in loaded.traits)
    volleys_left = ammunition.rounds_left(unit, loaded.bin) / max(loaded.rounds, 1)
    return max(LEAST_CHANCE, min(MOST_THRIFT, ROUNDS_TO_SPARE / volleys_left) / 2)


def _other_effects(situation: Situation, attack: Attack, mode: FiringMode) -> float:
    loaded, target = mode.aim.loaded, attack.target
    traits = loaded.traits
    if "tag" in traits:
        return A_TAG * _friends_carry(situation, "semi_guided") * (not target.turn.tagged_by)
    if "narc" in traits and "explosive_pod" not in traits:
        return A_POD * (not target.pods) * (1 if _friends_carry(situation, "narc_capable") else 0.2)
    if condition.has(target, "fire_resistant"):
        return 0
    if "inferno" in traits and target.design.kind != "mech":
        return AN_INFERNO * loaded.salvo
    added = loaded.damage * loaded.salvo * loaded.shot.for_heat
    added += weapon_effects.INFERNO_HEAT * loaded.salvo * ("inferno" in traits)
    added += sum(
        sum(dice.totals) // len(dice.totals) for each, dice in weapon_effects.PLASMA_HEAT.items() if each in traits
    )
    if not added or target.design.kind != "mech":
        return 0
    added = max(0, min(added, target.tables.heat.most_from_outside - target.turn.outside_heat))
    hot = max(target.heat, heat.heat_after(target))
    return heat_cost(target, hot + added) - heat_cost(target, hot)


def _friends_carry(situation: Situation, trait: str) -> bool:
    return any(trait in friend.design.mounts_with for friend in situation.friends)


def _reason(situation: Situation, unit: Unit, volley: Volley) -> str:
    order = volley.order
    target = situation.battle.units[order.target]
    damage = sum(chance(mode.aim.target_number) * mode.damage for mode in volley.modes)
    side = tape.sighting(situation.battle, unit, target).side
    where = (
        location_name(target.design, order.aimed_at) if order.aimed_at else side + " side" * (side in ("left", "right"))
    )
    clauses = [f"this does {damage:.1f} damage on average to {target.name}'s {where}"]
    if unit.design.kind == "mech":
        clauses.append(f"leaves its own heat at {heat.heat_after(unit, _heat_of(volley.modes))}")
    held = len(volley.reach) - len(volley.modes)
    return listed(clauses) + f", with {counted(held, 'weapon')} held back to save heat or rounds" * bool(held)
