"""A roll to hit, with a weapon or a blow, as the attack card shows it."""

from wartable.engine.attacks import Attack, Combatant
from wartable.engine.dice import TWO_D6, Roll
from wartable_games.battletech.rules.shooting.target_numbers import chance_to_hit, hits
from wartable_games.battletech.rules.state import Unit


def attack_record(attacker: Unit, target: Unit, weapon: str, needed: int, roll: Roll, outcome: str = "") -> Attack:
    return Attack(
        attacker=Combatant(attacker.seat, attacker.name, attacker.name),
        target=Combatant(target.seat, target.name, target.name),
        weapon=weapon,
        rolls=[roll],
        needed=f"{max(needed, TWO_D6.totals[0])}+",
        chance=str(chance_to_hit(needed)),
        success=hits(needed, roll.total),
        outcome=outcome,
    )
