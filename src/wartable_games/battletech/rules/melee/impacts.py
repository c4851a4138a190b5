"""The roll for a physical attack, and what follows from a hit or a miss."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from operator import attrgetter

from msgspec.structs import replace

from wartable.engine.dice import TWO_D6
from wartable.engine.table import Sum, Table
from wartable_games.battletech.rules.harm import damage, falls, losses, vehicles
from wartable_games.battletech.rules.melee import displacement
from wartable_games.battletech.rules.melee.reach import dodge_of
from wartable_games.battletech.rules.shooting import target_numbers
from wartable_games.battletech.rules.shooting.attack_record import attack_record
from wartable_games.battletech.rules.shooting.clusters import grouped
from wartable_games.battletech.rules.state import Battle, Blow, Collision, PilotingRoll, Unit
from wartable_games.battletech.rules.terms import Side

# The causes of the piloting rolls that follow a hit
TARGET_ROLLS = {"kick": "kicked", "push": "pushed", "charge": "charged", "death_from_above": "hit from above"}
ATTACKER_ROLLS = {"charge": "charging", "death_from_above": "landing on its target"}
LEVELS_OF_A_MISSED_LANDING = 2


def roll_to_hit(battle: Battle, table: Table, blow: Blow) -> bool:
    attacker, needed = battle.units[blow.attacker], blow.target_number
    rolled = table.roll(TWO_D6, attacker.seat, f"{attacker.name}'s {blow.name} at {blow.target}: {needed} or more")
    hit = target_numbers.hits(needed, rolled)
    if table.keeps_log:
        table.attack(
            attack_record(attacker, battle.units[blow.target], blow.name.capitalize(), needed, table.rolls[-1]),
            "{unit}'s {blow} {result} {target}: {rolled} against {needed}.",
            unit=attacker.name,
            blow=blow.name,
            result="hits" if hit else "misses",
            target=blow.target,
            rolled=rolled,
            needed=Sum(blow.modifiers),
        )
    return hit


def recoil(blow: Blow, attacker: Unit, target: Unit) -> float:
    """The damage that a charge or a death from above costs the attacker, before rounding."""
    tons = (target if blow.kind == "charge" else attacker).design.tons
    return tons / attacker.tables.physical.recoil_tons[blow.kind]


def resolve(battle: Battle, table: Table, blows: Sequence[Blow]) -> None:
    """Those of one attack, such as a punch with each arm."""
    attacker, target = battle.units[blows[0].attacker], battle.units[blows[0].target]
    before = losses.noted(table, target)
    for blow in blows:
        _land(battle, table, blow, attacker, target)
    losses.tell(table, target, before)


def _land(battle: Battle, table: Table, blow: Blow, attacker: Unit, target: Unit) -> None:
    if not roll_to_hit(battle, table, blow):
        _miss(battle, table, blow, attacker, target)
        return
    colliding = blow.kind in ATTACKER_ROLLS
    points = grouped(blow.points) if colliding else [blow.points]
    damage.strike(battle, table, target, points, blow.side, attacker, blow.hit_table, blow.partial_cover)
    if blow.kind == "charge":
        damage.strike(battle, table, attacker, grouped(ceil(recoil(blow, attacker, target))), "front", target)
        _jolt(battle, table, target, blow.side)
        _jolt(battle, table, attacker, "front")
    elif blow.kind == "death_from_above":
        damage.strike(battle, table, attacker, grouped(ceil(recoil(blow, attacker, target))), "front", None, "kick")
    if colliding or blow.kind == "push":
        target.last_hit_by = target.last_hit_by or attacker.name
        landing = blow.kind == "death_from_above"
        displacement.collide(battle, table, attacker, Collision("landing" if landing else "push", target.name))
    figures = attacker.tables.piloting
    for unit, causes, modifiers in (
        (target, TARGET_ROLLS, figures.target),
        (attacker, ATTACKER_ROLLS, figures.attacker),
    ):
        if blow.kind in causes and unit.design.kind == "mech":
            unit.phase.piloting_rolls.append(PilotingRoll(causes[blow.kind], modifiers[blow.kind]))


def _jolt(battle: Battle, table: Table, unit: Unit, side: Side) -> None:
    if unit.design.kind == "vehicle":
        damage.before_damage(battle, unit, None)
        vehicles.roll_motive_damage(table, unit, side, unit.seat)


def _miss(battle: Battle, table: Table, blow: Blow, attacker: Unit, target: Unit) -> None:
    if blow.kind == "kick":
        attacker.phase.piloting_rolls.append(PilotingRoll("missed kick", attacker.tables.piloting.missed_kick))
    elif blow.kind == "charge":
        displacement.collide(battle, table, attacker, Collision("missed_charge", target.name))
    elif blow.kind == "death_from_above":
        displacement.collide(battle, table, attacker, Collision("missed_landing", target.name))
        falls.fall(battle, table, attacker, LEVELS_OF_A_MISSED_LANDING, "rear")


def resolve_waiting(battle: Battle, table: Table) -> None:
    """The blows that waited to see whether their target would dodge, and then what moves the units."""
    for target in battle.units.values():
        waiting, target.phase.incoming = target.phase.incoming, []
        if target.turn.dodging:
            waiting = [replace(blow, modifiers=(*blow.modifiers, dodge_of(target))) for blow in waiting]
        for _, blows in groupby(waiting, attrgetter("attacker")):
            resolve(battle, table, list(blows))
    displacement.resolve(battle, table)
