"""The physical attack phase: a blow's damage and the falls that it may cause, against its risks."""

from collections.abc import Iterator

from wartable.engine.words import percent
from wartable_games.battletech.bots.firepower import chance
from wartable_games.battletech.bots.situation import Situation
from wartable_games.battletech.bots.worth import Idea, fall_cost, risk_of_falling
from wartable_games.battletech.rules.melee import anti_mech, impacts, physical
from wartable_games.battletech.rules.state import Blow, Unit

PLACED = {"punch": 1.3, "kick": 1.2}  # by hit table: these keep to few locations, and a punch may find the head


def ideas(situation: Situation, unit: Unit) -> Iterator[Idea]:
    battle = situation.battle
    yield Idea(physical.NoAttack(unit.name), 0, "no attack is worth its risk")
    for order in physical.possible(battle, unit):
        if isinstance(order, physical.PhysicalAttack) and battle.units[order.target] in situation.targets:
            planned = order.preview(battle)
            assert isinstance(planned, list)
            odds, points = percent(planned[0].chance), sum(blow.points for blow in planned)
            effect = f"does {points} damage" if points else "may knock it over"
            reason = f"the {order.title(battle)} hits {order.target} {odds} of the time, and {effect}"
            yield Idea(order, sum(_worth(situation, blow) for blow in planned), reason)
    if physical.can_dodge(unit) and (threats := _threats(situation, unit)):
        saved = sum(_harm(situation, blow) * _chance_dodged(unit, blow) for blow in threats)
        yield Idea(physical.Dodge(unit.name), saved, "dodging saves more than its own attack would do")
    if squad := anti_mech.swarm_on(battle, unit):
        damage = anti_mech.swarm_damage(squad)
        yield Idea(anti_mech.ShakeOff(unit.name), damage + 1, f"{squad.name} may lose its grip")
        yield Idea(anti_mech.BrushOff(unit.name), damage, f"{squad.name} will tear it open if it stays on")


def _harm(situation: Situation, blow: Blow) -> float:
    """To its target, if it hits."""
    target = situation.battle.units[blow.target]
    harm = blow.points * PLACED.get(blow.hit_table, 1) * situation.worth_of_a_point(target, blow.side)
    rolls = target.tables.piloting.target
    return harm + (risk_of_falling(target, rolls[blow.kind]) if blow.kind in rolls else 0)


def _worth(situation: Situation, blow: Blow) -> float:
    attacker, target = situation.battle.units[blow.attacker], situation.battle.units[blow.target]
    if_it_hits, if_it_misses = _harm(situation, blow), 0.0
    rolls = attacker.tables.piloting
    if blow.kind in rolls.attacker:
        recoil = impacts.recoil(blow, attacker, target) * situation.worth_of_a_point(attacker, "front")
        if_it_hits -= recoil + risk_of_falling(attacker, rolls.attacker[blow.kind])
    if blow.kind == "kick":
        if_it_misses = risk_of_falling(attacker, rolls.missed_kick)
    elif blow.kind == "death_from_above":
        if_it_misses = fall_cost(attacker) * impacts.LEVELS_OF_A_MISSED_LANDING
    odds = chance(blow.target_number)
    return odds * if_it_hits - (1 - odds) * if_it_misses


def _threats(situation: Situation, unit: Unit) -> list[Blow]:
    """The blows that wait for its answer, and the best of each enemy that has yet to strike."""
    battle, threats = situation.battle, list(unit.phase.incoming)
    for enemy in situation.targets:
        if not enemy.phase.acted:
            attacks = (
                order for order in physical.possible(battle, enemy) if isinstance(order, physical.PhysicalAttack)
            )
            previews = (order.preview(battle) for order in attacks if order.target == unit.name)
            possible = [planned for planned in previews if isinstance(planned, list)]
            threats += max(possible, key=lambda planned: sum(_worth(situation, each) for each in planned), default=[])
    return threats


def _chance_dodged(unit: Unit, blow: Blow) -> float:
    return chance(blow.target_number) - chance(blow.target_number + unit.tables.abilities.dodge)
