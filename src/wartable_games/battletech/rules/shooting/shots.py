"""One weapon's part in a volley: what its player declares, and the weapon's figures when it is loaded so."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal
from wartable.engine.words import counted
from wartable_games.battletech.rules.shooting import ammunition
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.rules.units import condition
from wartable_games.battletech.rules.units.designs import Design, once_for_each_design
from wartable_games.battletech.rules.units.equipment import Ranges, Weapon

APPLIED = frozenset({"cluster", "flechette", "fragmentation", "machine_gun", "machine_gun_array", "one_shot"})

RULE = "battletech.weapons"
AMMUNITION = "battletech.ammunition"
UNUSUAL = frozenset({"machine_gun_array", "torpedo"})


class ByHand(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """A modifier that the players agree on."""

    label: Name
    value: Annotated[int, Meta(ge=-20, le=20)]


ModifiersByHand = Annotated[tuple[ByHand, ...], Meta(max_length=8)]


class Shot(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    mount: int
    bin: int | None = None  # a mount; None is the first that suits the range
    rounds: Annotated[int, Meta(ge=1, le=6)] = 1  # of an Ultra or rotary cannon
    for_heat: bool = False  # of a flamer, in place of damage
    by_hand: ModifiersByHand = ()


class Loaded(Struct, frozen=True, gc=False):
    shot: Shot
    weapon: Weapon
    location: str
    mounts: tuple[int, ...]  # all that fire: its own, and an array's guns
    bin: int | None
    rounds: int  # taken from the bin
    traits: frozenset[str]  # the weapon's and the ammunition's
    ranges: Ranges
    minimum: int
    damage: int  # of each shell, beam or missile
    salvo: int  # how many of those: its column in the cluster table
    group: int  # the points that strike one location
    heat: int
    is_ordinary: bool  # it has none of the `UNUSUAL` traits, fires for damage, and is neither in a leg nor a squad's


def ways_to_fire(unit: Unit, mount: int, weapon: Weapon, at_a_mech: bool) -> Iterator[Shot]:
    """Every munition and mode. A weapon that has run dry still has one, for `load` to refuse."""
    bins: list[int | None] = [*ammunition.one_of_each(unit, weapon.ammunition)] if weapon.ammunition else []
    for chosen in bins or [None]:
        for rounds in range(1, weapon.shots + 1):
            yield Shot(mount, chosen, rounds)
        if at_a_mech and "flamer" in weapon.traits:
            yield Shot(mount, chosen, for_heat=True)


def single_shots(unit: Unit, mounts: Iterable[int]) -> Iterator[Shot]:
    """One round of each weapon, with each of its munitions. If none of these can hit, no other way to fire can."""
    design = unit.design
    for mount in mounts:
        yield Shot(mount)
        if len(design.feeds.get(feed := design.armament[mount].ammunition, ())) > 1:
            yield from (Shot(mount, chosen) for chosen in ammunition.one_of_each(unit, feed))


def why_out_of_action(unit: Unit, mount: int, weapon: Weapon) -> Refusal | None:
    """What keeps a weapon from firing at any target."""
    return _why_silent(unit, mount, weapon, ammunition.bins_for(unit, weapon.ammunition))


def _why_silent(unit: Unit, mount: int, weapon: Weapon, bins: list[int]) -> Refusal | None:
    if damage := condition.why_cant_fire(unit, mount):
        return Refusal(f"The {weapon.name} can't fire: {damage}.", RULE)
    if mount in unit.jammed:
        return Refusal(f"The {weapon.name} is jammed.", "battletech.rapid_fire")
    if mount in unit.turn.fired:
        return Refusal(f"The {weapon.name} has fired this turn.", RULE)
    if mount in unit.sheet.spent and "one_shot" in weapon.traits:
        return Refusal(f"The {weapon.name} has had its one shot.", AMMUNITION)
    if weapon.ammunition and not bins:
        return Refusal(f"The {weapon.name} has no ammunition.", AMMUNITION)
    return None


def _why_not_so(shot: Shot, weapon: Weapon, bins: list[int]) -> Refusal | None:
    if shot.rounds > weapon.shots:
        return Refusal(f"The {weapon.name} fires {counted(weapon.shots, 'round')} a turn at the most.", RULE)
    if shot.for_heat and "flamer" not in weapon.traits:
        return Refusal(f"The {weapon.name} is no flamer, and can't do heat in place of damage.", RULE)
    if shot.bin is not None and shot.bin not in bins:
        return Refusal(f"That is no bin with shots for the {weapon.name}.", AMMUNITION)
    return None


def load(unit: Unit, shot: Shot, hexes: int) -> Loaded | Refusal:
    if shot.by_hand:  # players' labels are endless, so they stay out of what is kept with a design
        plain = load(unit, replace(shot, by_hand=()), hexes)
        return replace(plain, shot=shot) if isinstance(plain, Loaded) else plain
    design, mount, chosen = unit.design, shot.mount, shot.bin
    weapon = design.armament.get(mount)
    if not weapon:
        return Refusal(f"{unit.name} has no weapon at mount {mount}.", RULE)
    bins = ammunition.bins_for(unit, weapon.ammunition) if weapon.ammunition else []
    if refusal := _why_silent(unit, mount, weapon, bins):
        return refusal
    if (shot.rounds > 1 or shot.for_heat or chosen is not None) and (refusal := _why_not_so(shot, weapon, bins)):
        return refusal
    if bins and chosen is None:
        loaded = _loaded(design, shot, bins[0])
        if not loaded.minimum < hexes <= loaded.ranges[-1] and len(bins) > 1:
            ways = [_loaded(design, shot, each) for each in bins]
            loaded = min(ways, key=lambda way: (hexes > way.ranges[-1], hexes <= way.minimum))
    else:
        loaded = _loaded(design, shot, chosen)
    if loaded.is_ordinary:
        return loaded
    if loaded.location == "SQ" and "tag" not in loaded.traits:
        loaded = replace(loaded, salvo=loaded.salvo * len(condition.troopers(unit.fighting_sheet)))
    return _with_its_guns(unit, loaded) if "machine_gun_array" in weapon.traits else loaded


def _with_its_guns(unit: Unit, array: Loaded) -> Loaded | Refusal:
    guns = [gun for gun in unit.design.guns_of(array.shot.mount) if not why_out_of_action(unit, gun, array.weapon)]
    if not guns:
        return Refusal(f"The {array.weapon.name} has no gun left to fire.", RULE)
    rounds = 1 if array.bin is None else min(len(guns), ammunition.rounds_left(unit, array.bin))
    salvo, heat = array.salvo * rounds, array.heat * rounds
    return replace(array, mounts=(*array.mounts, *guns), rounds=rounds, salvo=salvo, heat=heat)


@once_for_each_design
def _loaded(design: Design, shot: Shot, chosen: int | None) -> Loaded:
    """For one trooper, or one of an array's guns."""
    weapon, location, rounds = design.armament[shot.mount], design.mounts[shot.mount].location, shot.rounds
    traits, ranges, minimum = weapon.traits, weapon.ranges, weapon.minimum
    damage, group, rack = weapon.damage, weapon.group, weapon.rack
    if chosen is not None:
        held = design.bins[chosen]
        traits, ranges, group = traits | held.traits, held.ranges or ranges, held.group or group
        minimum = minimum if held.minimum is None else held.minimum
        damage = damage if held.damage is None else held.damage
    if "cluster" in traits:
        rack, damage = damage, 1
    elif "flechette" in traits:
        damage //= 2
    elif "fragmentation" in traits:
        damage = 0
    mounts, salvo, heat = (shot.mount,), rack * rounds, weapon.heat * rounds if design.kind == "mech" else 0
    usual = traits.isdisjoint(UNUSUAL) and not shot.for_heat and location not in ("SQ", *design.legs)
    return Loaded(
        shot, weapon, location, mounts, chosen, rounds, traits, ranges, minimum, damage, salvo, group, heat, usual
    )


def mode(design: Design, loaded: Loaded) -> str:
    """How it is fired, in a few words, if there is a choice: "2 rounds"."""
    words = []
    if loaded.bin is not None:
        held = design.bins[loaded.bin]
        if len({ammunition.munition(each) for each in design.bins.values() if each.feed == held.feed}) > 1:
            words.append(held.name)
    if loaded.weapon.shots > 1:
        words.append(counted(loaded.rounds, "round"))
    if loaded.shot.for_heat:
        words.append("for heat")
    return ", ".join(words)
