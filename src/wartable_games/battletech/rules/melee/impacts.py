"""The roll for a physical attack, and what follows from a hit or a miss."""

from math import ceil

from msgspec.structs import replace

from wartable.engine.dice import TWO_D6
from wartable.engine.table import Sum, Table
from wartable_games.battletech.rules.harm import damage, falls, losses, vehicles
from wartable_games.battletech.rules.melee import blows, displacement
from wartable_games.battletech.rules.melee.reach import DODGE
from wartable_games.battletech.rules.shooting import target_numbers
from wartable_games.battletech.rules.shooting.attack_record import attack_record
from wartable_games.battletech.rules.shooting.clusters import grouped
from wartable_games.battletech.rules.state import Battle, Blow, Collision, PilotingRoll, Unit
from wartable_games.battletech.rules.terms import Side

TARGET_ROLLS = {
    "kick": PilotingRoll("kicked"),
    "push": PilotingRoll("pushed"),
    "charge": PilotingRoll("charged", 2),
    "death_from_above": PilotingRoll("hit from above", 2),
}
ATTACKER_ROLLS = {"charge": PilotingRoll("charging", 2), "death_from_above": PilotingRoll("landing on its target", 4)}
MISSED_KICK = PilotingRoll("missed kick")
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


def resolve(battle: Battle, table: Table, blow: Blow) -> None:
    attacker, target = battle.units[blow.attacker], battle.units[blow.target]
    if not roll_to_hit(battle, table, blow):
        _miss(battle, table, blow, attacker, target)
        return
    colliding = blow.kind in ATTACKER_ROLLS
    points = grouped(blow.points) if colliding else [blow.points]
    before = losses.noted(table, target)
    damage.strike(battle, table, target, points, blow.side, attacker, blow.hit_table, blow.partial_cover)
    losses.tell(table, target, before)
    if blow.kind == "charge":
        recoil = ceil(target.design.tons / blows.CHARGE_TONS)
        damage.strike(battle, table, attacker, grouped(recoil), "front", target)
        _jolt(battle, table, target, blow.side)
        _jolt(battle, table, attacker, "front")
    elif blow.kind == "death_from_above":
        recoil = ceil(attacker.design.tons / blows.KICK_TONS)
        damage.strike(battle, table, attacker, grouped(recoil), "front", None, "kick")
    if colliding or blow.kind == "push":
        target.last_hit_by = target.last_hit_by or attacker.name
        landing = blow.kind == "death_from_above"
        displacement.collide(battle, table, attacker, Collision("landing" if landing else "push", target.name))
    for unit, rolls in ((target, TARGET_ROLLS), (attacker, ATTACKER_ROLLS)):
        if blow.kind in rolls and unit.design.kind == "mech":
            unit.phase.piloting_rolls.append(rolls[blow.kind])


def _jolt(battle: Battle, table: Table, unit: Unit, side: Side) -> None:
    if unit.design.kind == "vehicle":
        damage.before_damage(battle, unit, None)
        vehicles.roll_motive_damage(table, unit, side, unit.seat)


def _miss(battle: Battle, table: Table, blow: Blow, attacker: Unit, target: Unit) -> None:
    if blow.kind == "kick":
        attacker.phase.piloting_rolls.append(MISSED_KICK)
    elif blow.kind == "charge":
        displacement.collide(battle, table, attacker, Collision("missed_charge", target.name))
    elif blow.kind == "death_from_above":
        displacement.collide(battle, table, attacker, Collision("missed_landing", target.name))
        falls.fall(battle, table, attacker, LEVELS_OF_A_MISSED_LANDING, "rear")


def resolve_waiting(battle: Battle, table: Table) -> None:
    """The blows that waited to see whether their target would dodge, and then what moves the units."""
    for target in battle.units.values():
        waiting, target.phase.incoming = target.phase.incoming, []
        for blow in waiting:
            resolve(battle, table, replace(blow, modifiers=(*blow.modifiers, DODGE)) if target.turn.dodging else blow)
    displacement.resolve(battle, table)
