"""A volley at one target: what it must keep to as a whole, and rolling it."""

from bisect import bisect_left
from collections.abc import Sequence

from wartable.engine.dice import TWO_D6, Roll
from wartable.engine.refusals import Refusal
from wartable.engine.table import Sum, Table
from wartable.engine.words import counted, listed, quoted
from wartable_games.battletech.rules import tape, turn
from wartable_games.battletech.rules.harm import losses
from wartable_games.battletech.rules.harm.locations import VEHICLE_SIDES, location_name
from wartable_games.battletech.rules.melee.anti_mech import host_of
from wartable_games.battletech.rules.moving.hiding import come_out
from wartable_games.battletech.rules.shooting import (
    ammunition,
    arcs,
    electronics,
    jams,
    salvos,
    shots,
    target_numbers,
    weapon_effects,
)
from wartable_games.battletech.rules.shooting.attack_record import attack_record
from wartable_games.battletech.rules.shooting.shots import Loaded
from wartable_games.battletech.rules.shooting.to_hit import AIMED, INDIRECT, Aim, Attack
from wartable_games.battletech.rules.state import Battle, PilotingRoll, Unit
from wartable_games.battletech.rules.units import condition

APPLIED = frozenset({"recoil"})

TARGETS = "battletech.secondary_targets"
WEIGHT_CLASSES = (35, 55, 75)  # the tons at which light, medium and heavy end
RECOIL = (2, 1, 0, -1)  # on the piloting roll, by weight class


def why_cant_attack(unit: Unit) -> Refusal | None:
    """With any weapon, at any target."""
    if not condition.can_act(unit):
        return Refusal(f"{unit.name} is in no state to fire.", shots.RULE)
    if unit.turn.speed_demon:
        return Refusal(f"{unit.name} ran as a Speed Demon, and makes no ranged attack this turn.", shots.RULE)
    return None


def why_cant_spot(battle: Battle, attacker: Unit, target: Unit, spotter: Unit) -> Refusal | None:
    if spotter is attacker or battle.are_enemies(attacker.seat, spotter.seat):
        return Refusal(f"A spotter is another unit, and a friend of {attacker.name}.", INDIRECT)
    if not condition.can_act(spotter) or spotter.stunned:
        return Refusal(f"{spotter.name} is in no state to spot.", INDIRECT)
    if battle.board and (spotter.hidden or not target.place or tape.line_of_sight(battle, spotter, target).blocked):
        return Refusal(f"A spotter must be out of hiding, and have a line of sight to {target.name}.", INDIRECT)
    if battle.board and not tape.line_of_sight(battle, attacker, target).blocked:
        return Refusal(f"{attacker.name} can see {target.name}, so it can't fire indirectly.", INDIRECT)
    if spotter.turn.spotting not in ("", target.name):
        return Refusal(f"{spotter.name} spots {spotter.turn.spotting} this turn, and no other.", INDIRECT)
    return None


def why_no_attack(attack: Attack) -> Refusal | None:
    """Whatever the weapons."""
    attacker = attack.attacker
    return (
        why_cant_attack(attacker)
        or turn.why_no_target(attack.battle, attacker, attack.target.name)
        or arcs.why_cant_twist(attacker, attack.twist)
        or why_no_line_of_fire(attack)
    )


def why_no_line_of_fire(attack: Attack) -> Refusal | None:
    """From a unit that can attack to an enemy in the open."""
    battle, attacker, target, sighting = attack.battle, attack.attacker, attack.target, attack.sighting
    if attack.spotter and (refusal := why_cant_spot(battle, attacker, target, attack.spotter)):
        return refusal
    if attacker.turn.targets and (refusal := _why_not_next(attack)):
        return refusal
    squad = attacker if attacker.swarming and host_of(battle, attacker) else target
    if squad.swarming and host_of(battle, squad):
        return Refusal(f"{squad.name} is swarming {squad.swarming}, so it neither fires nor is fired at.", shots.RULE)
    if sighting.blocked:
        return Refusal(
            f"{(attack.spotter or attacker).name} has no line of sight to {target.name}.", "battletech.range"
        )
    if not sighting.hexes and attacker.design.kind != "battle_armor":
        return Refusal("Only battle armor fires at a unit in its own hex.", "battletech.range")
    if attacker.turn.point_blank and sighting.hexes > 1:
        return Refusal("A point-blank shot is at a unit in the next hex.", "battletech.ruling.9")
    if attack.aimed_at and attack.aimed_at not in places_to_aim_at(attack):
        places = listed(places_to_aim_at(attack), "or") or "nothing"
        return Refusal(
            f"From there, a shot at {target.name} can be aimed at {places}, not {quoted(attack.aimed_at)}.", AIMED
        )
    return None


def _why_not_next(attack: Attack) -> Refusal | None:
    """After what it has fired at so far."""
    if (attack.target.name, bool(attack.aimed_at)) in attack.attacker.turn.volleys:
        return Refusal(f"{attack.attacker.name} has fired its volley at {attack.target.name}.", TARGETS)
    if not attack.is_secondary:
        return None
    if electronics.stealth_is_on(attack.target):
        return Refusal(f"{attack.target.name}'s stealth armor keeps it from being a secondary target.", TARGETS)
    if attack.in_front and not attack.attacker.turn.primary_in_front:
        return Refusal("A target in the front arc must be the first that a unit fires at.", TARGETS)
    return None


def places_to_aim_at(attack: Attack) -> list[str]:
    """Empty, unless the target is immobile or the attacker has a targeting computer."""
    design, side = attack.target.design, attack.sighting.side
    if design.kind == "battle_armor" or attack.spotter:
        return []
    if not (attack.at_immobile or condition.has(attack.attacker, "targeting_computer")):
        return []
    unseen = [*design.legs] if attack.sighting.partial_cover else []
    if not attack.at_immobile:
        unseen.append("HD")
    if design.kind in ("vehicle", "vtol"):
        unseen.append(VEHICLE_SIDES[arcs.OPPOSITE[side]])
    return [place for place in design.structure if place not in unseen and not attack.target.sheet.has_lost(place)]


def why_not_together(attacker: Unit, volley: Sequence[Loaded]) -> Refusal | None:
    mounts: list[int] = []
    for loaded in volley:
        mounts += loaded.mounts
    if len(set(mounts)) < len(mounts):
        return Refusal("A weapon fires once in a turn, alone or in its array.", shots.RULE)
    needed: dict[ammunition.Munition, int] = {}
    for loaded in volley:
        if loaded.bin is None:
            continue
        held = attacker.design.bins[loaded.bin]
        kind = ammunition.munition(held)
        needed[kind] = rounds = needed.get(kind, 0) + loaded.rounds
        if rounds > 1 and rounds > (left := ammunition.rounds_left(attacker, loaded.bin)):
            return Refusal(f"{attacker.name} has only {counted(left, 'shot')} of {held.name} left.", shots.AMMUNITION)
    return arcs.why_not_both_arms(attacker, [*attacker.turn.fired, *mounts]) if attacker.prone else None


def turn_torso(table: Table, unit: Unit, twist: arcs.Twist) -> None:
    if twist == "flip" and not unit.turn.arms_flipped:
        unit.turn.arms_flipped = True
        table.say("{unit} flips its arms.", unit=unit.name)
    elif twist != "flip" and twist != unit.turn.twist:
        unit.turn.twist = twist
        table.say("{unit} twists its torso to the {twist}.", unit=unit.name, twist=twist)


def fire(attack: Attack, table: Table, aims: Sequence[Aim]) -> None:
    """All the rolls to hit, then the clusters, then the locations."""
    _declare(attack, table, [aim.loaded for aim in aims])
    attacker = attack.attacker
    whys = [""] * len(aims)
    if table.keeps_log:
        whys = [f"{_name(attacker, aim.loaded)} at {attack.target.name}: {aim.target_number} or more" for aim in aims]
    hits, totals = [], table.roll_all(TWO_D6, attacker.seat, whys)
    for place, (aim, rolled) in enumerate(zip(aims, totals, strict=True), len(table.rolls) - len(aims)):
        loaded, hit = aim.loaded, target_numbers.hits(aim.target_number, rolled)
        held = "streak" in loaded.traits and not hit
        if table.keeps_log:
            _tell_shot(attack, table, aim, table.rolls[place], held=held)
        attacker.turn.fired += loaded.mounts
        if not held:
            _discharge(table, attacker, loaded, rolled)
        if hit:
            hits.append(loaded)
    if hits:
        before = losses.noted(table, attack.target)
        weapon_effects.apply(attack, table, zip(hits, salvos.roll_strikes(attack, table, hits), strict=True))
        losses.tell(table, attack.target, before)


def _tell_shot(attack: Attack, table: Table, aim: Aim, roll: Roll, *, held: bool) -> None:
    name, outcome = _name(attack.attacker, aim.loaded), "no lock, so it doesn't fire" if held else ""
    record = attack_record(attack.attacker, attack.target, name, aim.target_number, roll, outcome)
    template = "{name}: {number}, and rolls {rolled}: {outcome}."
    table.attack(record, template, name=name, number=Sum(aim.modifiers), rolled=roll.total, outcome=record.result)


def _name(unit: Unit, loaded: Loaded) -> str:
    details = filter(None, (location_name(unit.design, loaded.location), shots.mode(unit.design, loaded)))
    return f"{loaded.weapon.name} ({', '.join(details)})"


def _declare(attack: Attack, table: Table, volley: Sequence[Loaded]) -> None:
    attacker, target, sighting = attack.attacker, attack.target, attack.sighting
    come_out(attack.battle, table, attacker)
    turn_torso(table, attacker, attack.twist)
    if (
        "TU" in attacker.design.structure
        and not attacker.turn.turret_turned
        and "TU" in [loaded.location for loaded in volley]
    ):
        attacker.turret, attacker.turn.turret_turned = sighting.arc, True
    attacker.phase.attacked = True
    if not all("tag" in loaded.traits for loaded in volley):
        attacker.turn.volleys.append((target.name, bool(attack.aimed_at)))
        attacker.turn.primary_in_front |= attack.in_front and not attacker.turn.targets
        if target.name not in attacker.turn.targets:
            attacker.turn.targets.append(target.name)
    if attack.spotter:
        attack.spotter.turn.spotting = target.name
    if table.keeps_log:
        _tell(attack, table)


def _tell(attack: Attack, table: Table) -> None:
    attacker, target, sighting = attack.attacker, attack.target, attack.sighting
    table.say(
        "{unit} fires at {target}'s {side}, {hexes} away{spotted}{aimed}.",
        unit=attacker.name,
        target=target.name,
        side=sighting.side,
        hexes=counted(sighting.hexes, "hex", "hexes"),
        spotted=f", indirectly, with {attack.spotter.name} spotting" if attack.spotter else "",
        aimed=f", aiming for the {location_name(target.design, attack.aimed_at)}" if attack.aimed_at else "",
    )


def _discharge(table: Table, unit: Unit, loaded: Loaded, rolled: int) -> None:
    """What firing costs, hit or miss."""
    unit.turn.heat += loaded.heat
    if loaded.bin is not None:
        ammunition.spend(table, unit, loaded.bin, loaded.rounds)
    if "one_shot" in loaded.traits:
        ammunition.mark_spent(unit, loaded.shot.mount, 1)
    if loaded.shot.rounds > 1 and jams.jams(unit, loaded, rolled):
        unit.jammed.append(loaded.shot.mount)
        table.say("{unit}'s {weapon} jams.", unit=unit.name, weapon=loaded.weapon.name)
    if "recoil" in loaded.traits and unit.design.kind == "mech" and unit.turn.moved != "still":
        modifier = RECOIL[bisect_left(WEIGHT_CLASSES, unit.design.tons)]
        unit.phase.piloting_rolls.append(PilotingRoll(f"the {loaded.weapon.name}'s recoil", modifier, shared=False))
