"""The record of an attack roll, from which pages draw the dice, the line of fire and each side's luck.

A game writes one for every roll to hit, in place of the `say` that tells of it:

    rolled = table.roll(TWO_D6, seat, "the laser")
    if table.keeps_log:  # so that a game that nobody watches works out none of this
        attack = Attack(
            attacker=Combatant(seat, unit.id, unit.name),
            target=Combatant(foe.seat, foe.id, foe.name),
            weapon="Laser",
            rolls=table.rolls[-1:],
            needed="8+",
            chance=str(TWO_D6.chance(lambda total: total >= 8)),
            success=rolled >= 8,
            outcome="5 damage" if rolled >= 8 else "",
        )
        table.attack(attack, "{unit} rolls {rolled}.", unit=unit.name, rolled=rolled)

What is settled afterwards, even by a later order, is shown under the attack before it if it is said with
`table.record(ATTACK_EFFECT, ...)` or within `table.on_topic(ATTACK_EFFECT)`. All of this is public.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import msgspec
from msgspec import Struct

from wartable.engine.dice import Roll

# Topics in the log
ATTACK_ROLL = "attack roll"  # its facts are an `Attack`
ATTACK_EFFECT = "attack effect"  # a casualty or a critical hit, say


class Combatant(Struct, frozen=True):
    seat: str
    key: str  # by which the board knows the unit; empty for a place
    name: str


class Attack(Struct, frozen=True, kw_only=True, omit_defaults=True):
    attacker: Combatant
    target: Combatant
    weapon: str
    rolls: list[Roll]  # the attacker's
    opposing_rolls: list[Roll] = []  # the target's, if it rolls too
    needed: str  # in a few characters, to follow "needs": "8+", "4 or less"; empty if the dice aren't known
    chance: str  # of success before any of these dice were rolled, as an exact fraction: "5/12"
    success: bool
    outcome: str = ""  # a few words, if there is more to say than "hit" or "miss": "5 damage"
    damage: int = 0  # if the roll itself settles it; a board may mark it on the target
    modifiers: list[str] = []  # the labels in its line that open their rules; by default, those of the line's `Sum`s
    is_reroll: bool = False  # of the attack before it, whose dice it replaces

    @property
    def title(self) -> str:
        return f"{self.weapon}, re-rolled" if self.is_reroll else self.weapon

    @property
    def odds(self) -> Fraction:
        return Fraction(self.chance)

    @property
    def result(self) -> str:
        return self.outcome or ("hit" if self.success else "miss")


def read_attack(facts: Mapping[str, Any]) -> Attack:
    """From a line on the topic `ATTACK_ROLL`."""
    return msgspec.convert(facts, Attack)
