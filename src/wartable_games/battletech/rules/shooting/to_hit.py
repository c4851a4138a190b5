"""The number that a weapon needs against a target, with every modifier labelled, or why it can't fire."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from math import ceil
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.refusals import Refusal
from wartable.engine.table import Modifier, total
from wartable_games.battletech.rules.harm import heat_scale
from wartable_games.battletech.rules.shooting import arcs, electronics, shots, target_numbers
from wartable_games.battletech.rules.shooting.clusters import HIGHEST_ROLL
from wartable_games.battletech.rules.shooting.shots import ByHand, Loaded, Shot
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.tables import Tables
from wartable_games.battletech.rules.tape import Sighting, elevation, is_behind_cover
from wartable_games.battletech.rules.units import condition

APPLIED = frozenset(
    {
        "artemis_v",
        "artemis_v_capable",
        "direct_fire",
        "flak",
        "haywire_pod",
        "improved_narc",
        "indirect",
        "industrial_cockpit",
        "precision",
        "pulse",
        "semi_guided",
        "targeting_computer",
        "torpedo",
    }
)

RULE = "battletech.to_hit"
AIMED = "battletech.aimed_shots"
WATER = "battletech.water"
INDIRECT = "battletech.indirect_fire"

HAYWIRE = Modifier("haywire pod", 1)
INDUSTRIAL = Modifier("no advanced fire control", 1)
COMPUTER, AIMED_BY_COMPUTER = Modifier("targeting computer", -1), Modifier("aimed by targeting computer", 3)
FLAK, HAG_FLAK = Modifier("flak", -2), Modifier("flak", -3)
HOMING_POD, ARTEMIS_V = Modifier("homing pod", -1), Modifier("Artemis V", -1)
MUNITIONS = {"cluster": Modifier("cluster shot", -1), "armor_piercing": Modifier("armor-piercing", 1)}
UNDER_WATER = Fraction(2, 3)  # of an energy weapon's ranges
PRECISION = 2  # the most that it takes off the target's movement
SPECIAL_AIM = frozenset({*MUNITIONS, "flak", "precision", "semi_guided", "narc_capable", "artemis_v_capable"})

_value = attrgetter("value")


class Attack(Struct, frozen=True, dict=True):
    """What all the weapons of a volley have in common."""

    battle: Battle
    attacker: Unit
    target: Unit
    sighting: Sighting  # in indirect fire, its terrain is what the spotter sees
    twist: arcs.Twist = ""
    spotter: Unit | None = None
    aimed_at: str = ""  # a location
    by_hand: tuple[ByHand, ...] = ()

    @property
    def in_front(self) -> bool:
        return self.attacker.design.kind == "battle_armor" or self.sighting.torso_arc(self.twist) == "front"

    @property
    def is_secondary(self) -> bool:
        targets = self.attacker.turn.targets
        return bool(targets) and targets[0] != self.target.name

    @property
    def at_immobile(self) -> bool:
        return condition.is_immobile(self.target)

    @cached_property
    def linked_hexes(self) -> int:
        if self.spotter:
            return 0
        return electronics.linked_hexes(self.battle, self.attacker, self.target, self.sighting) or 0

    @cached_property
    def is_guided(self) -> bool:
        """Whether Artemis and Narc can work."""
        return not (self.spotter or electronics.line_is_jammed(self.battle, self.attacker, self.target, self.sighting))

    @property
    def target_movement(self) -> tuple[Modifier, ...]:
        return () if self.at_immobile else _movement_of_the_target(self, self.target.tables)

    @property
    def modifiers(self) -> list[Modifier]:
        """Those that are the same for every weapon. Some may be 0."""
        tables = self.attacker.tables
        every = _of_the_attacker(self, tables) + _of_the_target(self, tables)
        return every + _by_hand(self.by_hand) if self.by_hand else every


class Aim(Struct, frozen=True, gc=False):
    loaded: Loaded
    terms: list[Modifier]  # Gunnery is the first
    target_number: int

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        """Gunnery, and the terms that aren't 0."""
        return (self.terms[0], *filter(_value, self.terms[1:]))

    @property
    def chance(self) -> Fraction:
        return target_numbers.chance_to_hit(self.target_number)


def aims(attack: Attack, volley: Iterable[Shot]) -> Iterator[Aim | Refusal]:
    """For each shot in turn. What they have in common is worked out once."""
    attacker, target, hexes = attack.attacker, attack.target, attack.sighting.hexes
    pilot, gear = attacker.pilot, attacker.design.traits
    linked = 0 if gear.isdisjoint(electronics.C3) else attack.linked_hexes  # it does nothing for minimum range
    brackets = target_numbers.by_bracket(attacker.tables, tuple(pilot.abilities), linked > 0)
    gunnery, shared, line = Modifier("Gunnery", pilot.gunnery), attack.modifiers, _of_the_line(attack)
    bearing, is_damaged = arcs.bearing(attacker, attack.sighting, attack.twist), attacker.fighting_sheet.systems
    is_ordinary, is_hard_to_see = _is_ordinary(attack), not target.design.traits.isdisjoint(electronics.HARD_TO_SEE)
    for shot in volley:
        loaded = shots.load(attacker, shot, hexes)
        if not isinstance(loaded, Loaded):
            yield loaded
            continue
        if attacker.depth:
            loaded = _in_water(attacker, loaded)
        if hexes > loaded.ranges[-1] or shot.mount not in bearing:
            yield _why_out_of_reach(attack, loaded)
            continue
        if not (is_ordinary and loaded.is_ordinary) and (refusal := _why_not_at(attack, loaded)):
            yield refusal
            continue
        weapon, band = loaded.weapon, target_numbers.bracket(linked or hexes, loaded.ranges)
        terms = [gunnery, *brackets[band]]
        if hexes <= loaded.minimum:
            terms += target_numbers.too_near(hexes, loaded.minimum)
        terms += shared
        if not (attack.spotter and _follows_tag(attack, loaded)):
            terms += line
        if is_hard_to_see:
            terms += electronics.stealth_modifiers(target, band)
        if is_damaged:
            terms += condition.aiming_modifiers(attacker, loaded.location)
        if weapon.to_hit:
            terms.append(Modifier(weapon.name, weapon.to_hit))
        if "targeting_computer" in gear or not loaded.traits.isdisjoint(SPECIAL_AIM):
            terms += _of_special_gear(attack, loaded)
        if pilot.abilities or pilot.specialities:
            specialist = bool(pilot.specialities) and weapon.kind in pilot.specialities
            terms += target_numbers.ability_modifiers(attacker.tables, pilot.abilities, attacker.turn.moved, specialist)
        if shot.by_hand:
            terms += _by_hand(shot.by_hand)
        if (number := sum(map(_value, terms))) > HIGHEST_ROLL:
            yield Refusal(f"The {weapon.name} would need {number} on two dice.", RULE)
        else:
            yield Aim(loaded, terms, number)


def _in_water(attacker: Unit, loaded: Loaded) -> Loaded:
    if "torpedo" in loaded.traits or not condition.is_under_water(attacker, loaded.location):
        return loaded
    short, medium, long = (ceil(hexes * UNDER_WATER) for hexes in loaded.ranges)
    return replace(loaded, ranges=(short, medium, long))


def _why_out_of_reach(attack: Attack, loaded: Loaded) -> Refusal:
    name, sighting = loaded.weapon.name, attack.sighting
    if sighting.hexes > loaded.ranges[-1]:
        return Refusal(f"The {name} reaches only {loaded.ranges[-1]} hexes.", "battletech.range")
    return Refusal(f"The {name} doesn't bear on a target to the {sighting.arc}.", arcs.RULE)


def _is_ordinary(attack: Attack) -> bool:
    """If so, `_why_not_at` has nothing against an ordinary weapon."""
    attacker = attack.attacker
    if attacker.depth or attack.target.depth or attack.spotter or attack.aimed_at or attacker.prone:
        return False
    return attacker.design.kind != "protomech"


def _why_not_at(attack: Attack, loaded: Loaded) -> Refusal | None:
    attacker, sighting, name = attack.attacker, attack.sighting, loaded.weapon.name
    if sighting.hexes > loaded.ranges[1] and condition.is_short_sighted(attacker):
        return Refusal(f"With its head destroyed, {attacker.name} can't fire at long range.", "battletech.criticals")
    if "torpedo" in loaded.traits and not sighting.in_water:
        return Refusal(f"The {name} fires only through water, at a target in it.", "battletech.missiles")
    if (attacker.depth or attack.target.depth) and (refusal := _why_not_through_water(attack, loaded)):
        return refusal
    if loaded.location in attacker.design.legs and _cover_blocks_legs(attack):
        return Refusal(f"The {name} is in a leg, behind {attacker.name}'s own cover.", "battletech.line_of_sight")
    if attack.spotter and "indirect" not in loaded.traits:
        return Refusal(f"The {name} can't fire indirectly: only long-range missiles can.", INDIRECT)
    if loaded.shot.for_heat and attack.target.design.kind != "mech":
        return Refusal(f"{attack.target.name} has no heat scale.", "battletech.heat_weapons")
    if attacker.prone and (refusal := arcs.why_not_from_the_ground(attacker, loaded.location)):
        return refusal
    return _why_not_aimed(attack, loaded) if attack.aimed_at else None


def _cover_blocks_legs(attack: Attack) -> bool:
    """Water has its own rule, and indirect fire goes over the cover."""
    if attack.attacker.depth or attack.spotter:
        return False
    return is_behind_cover(attack.battle, attack.attacker, attack.target, attack.sighting)


def _why_not_through_water(attack: Attack, loaded: Loaded) -> Refusal | None:
    name, wet = loaded.weapon.name, condition.is_under_water(attack.attacker, loaded.location)
    if "torpedo" in loaded.traits:
        return None
    if wet != condition.is_submerged(attack.target):
        return Refusal(f"The {name} can't fire through the water's surface.", WATER)
    if wet and (loaded.weapon.family != "energy" or "flamer" in loaded.traits):
        return Refusal(f"The {name} doesn't work under water.", WATER)
    return None


def _has_computer(attack: Attack, loaded: Loaded) -> bool:
    direct = "direct_fire" in loaded.traits and "cluster" not in loaded.traits
    return direct and condition.has(attack.attacker, "targeting_computer")


def _why_not_aimed(attack: Attack, loaded: Loaded) -> Refusal | None:
    name = loaded.weapon.name
    if loaded.salvo > 1 or loaded.weapon.family == "missile" or "pulse" in loaded.traits:
        return Refusal(f"The {name} can't be aimed: missiles, clusters, bursts and pulses scatter.", AIMED)
    if attack.at_immobile:
        return None
    if not _has_computer(attack, loaded):
        return Refusal(f"Without a targeting computer, the {name} can be aimed only at an immobile target.", AIMED)
    return Refusal("Only an immobile target's head can be aimed at.", AIMED) if attack.aimed_at == "HD" else None


def _by_hand(given: tuple[ByHand, ...]) -> list[Modifier]:
    return [Modifier(f"{each.label} (by hand)", each.value) for each in given]


def own_movement(unit: Unit) -> Modifier:
    return target_numbers.attacker_movement(
        unit.tables, "still" if unit.design.kind == "battle_armor" else unit.turn.moved
    )


def _of_the_attacker(attack: Attack, tables: Tables) -> list[Modifier]:
    attacker = attack.attacker
    modifiers = [own_movement(attacker)]
    if attacker.heat:
        modifiers.append(Modifier("heat", heat_scale.effects(tables, attacker.heat).fire))
    if attacker.prone and arcs.props_itself(attacker):
        modifiers.append(Modifier("attacker prone", tables.to_hit.attacker_prone))
    if attacker.turn.spotting:
        modifiers.append(Modifier("spotting", tables.to_hit.spotting))
    if attacker.pods and electronics.carries_pod(attack.battle, attacker, "haywire_pod"):
        modifiers.append(HAYWIRE)
    if "industrial_cockpit" in attacker.design.traits and condition.has(attacker, "industrial_cockpit"):
        modifiers.append(INDUSTRIAL)
    if attacker.turn.targets and attack.is_secondary:
        modifiers.append(_secondary_target(attack))
    return modifiers


def _secondary_target(attack: Attack) -> Modifier:
    figures = attack.attacker.tables.to_hit
    if attack.in_front:
        return Modifier("secondary target", figures.secondary)
    return Modifier("secondary target, not in front", figures.secondary_aside)


def _is_airborne(attack: Attack) -> bool:
    return elevation(attack.battle, attack.target) > 0


def _movement_of_the_target(attack: Attack, tables: Tables) -> tuple[Modifier, ...]:
    moved = attack.target.turn
    if attack.attacker.turn.point_blank:
        return ()
    return target_numbers.target_movement(tables, moved.hexes, moved.moved == "jumped")


def _of_the_target(attack: Attack, tables: Tables) -> list[Modifier]:
    target = attack.target
    immobile = condition.is_immobile(target)
    modifiers = [] if immobile else [*_movement_of_the_target(attack, tables)]
    if target.prone:
        modifiers.append(target_numbers.prone_target(tables, attack.sighting.hexes))
    if immobile:
        modifiers.append(target_numbers.immobile_target(tables))
    if attack.aimed_at == "HD":
        modifiers.append(Modifier("aimed at the head", tables.to_hit.aimed_at_the_head))
    if target.design.kind == "battle_armor" and attack.attacker.design.kind != "battle_armor":
        modifiers.append(target_numbers.battle_armor_target(tables))
    if target.design.kind == "vtol" and _is_airborne(attack):
        modifiers.append(Modifier("airborne VTOL", tables.to_hit.airborne))
    return modifiers


def _follows_tag(attack: Attack, loaded: Loaded) -> bool:
    return "semi_guided" in loaded.traits and electronics.is_tagged(attack.battle, attack.attacker, attack.target)


def _of_the_line(attack: Attack) -> tuple[Modifier, ...]:
    spotter, terrain = attack.spotter, attack.sighting.terrain
    if not spotter:
        return () if attack.attacker.turn.point_blank else terrain
    figures, moved = spotter.tables.to_hit, Modifier(f"spotter {spotter.turn.moved}", own_movement(spotter).value)
    fired = Modifier("spotter fired", figures.spotting if spotter.turn.targets else 0)
    return (Modifier("indirect fire", figures.indirect), moved, *terrain, fired)


def _of_special_gear(attack: Attack, loaded: Loaded) -> list[Modifier]:
    traits = loaded.traits
    modifiers = [modifier for trait, modifier in MUNITIONS.items() if trait in traits]
    if "flak" in traits and _is_airborne(attack):
        modifiers.append(HAG_FLAK if "hag" in traits else FLAK)
    elif _has_computer(attack, loaded):
        modifiers.append(AIMED_BY_COMPUTER if attack.aimed_at and not attack.at_immobile else COMPUTER)
    if "precision" in traits:
        modifiers.append(Modifier("precision rounds", -min(PRECISION, total(attack.target_movement))))
    if _follows_tag(attack, loaded):
        modifiers.append(Modifier("guided by TAG", -total(attack.target_movement)))
    if follows_pod(attack, loaded, "improved_narc"):
        modifiers.append(HOMING_POD)
    if follows_artemis(attack, loaded, "artemis_v"):
        modifiers.append(ARTEMIS_V)
    return modifiers


def follows_artemis(attack: Attack, loaded: Loaded, kind: str) -> bool:
    if f"{kind}_capable" not in loaded.traits or not attack.is_guided:
        return False
    design, broken = attack.attacker.design, attack.attacker.fighting_sheet.broken
    return any(
        design.mounts[m].serves == loaded.shot.mount and m not in broken for m in design.mounts_with.get(kind, ())
    )


def follows_pod(attack: Attack, loaded: Loaded, kind: str) -> bool:
    if "narc_capable" not in loaded.traits or not attack.is_guided:
        return False
    return electronics.carries_pod(attack.battle, attack.target, kind, friend_of=attack.attacker)
