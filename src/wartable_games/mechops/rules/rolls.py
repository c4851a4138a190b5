"""What each roll leads to. These functions roll nothing and change nothing.

Play calls them with the dice that fell; the odds call them with every way that the dice can fall.
"""

from enum import StrEnum
from fractions import Fraction
from functools import cache

from msgspec import Struct

from wartable.engine.dice import D10, FATE
from wartable.engine.table import Modifier, Table, total

ALWAYS_HITS, CRITICAL = 3, 4
MARGIN_PER_DAMAGE = 3
FLANKS, DOES_BOTH = 3, 4
PILOTING_TARGET, TARGET_PER_DAMAGE = 7, 3
EXPLODES = 10


def roll_exploding(table: Table, seat: str, why: str, first: int = 0) -> int:
    """`first` is the first die, if that is rolled already."""
    rolled = last = first or table.roll(D10, seat, why)
    while last == EXPLODES:
        last = table.roll(D10, seat, f"{why}, to add to {rolled}")
        rolled += last
    return rolled


def exploding_chance(rolled: int) -> Fraction:
    """The chance that an exploding d10 comes to exactly this."""
    tens, last = divmod(rolled, EXPLODES)
    return Fraction(1, EXPLODES ** (tens + 1)) if last else Fraction(0)


class Edge(StrEnum):
    """What a Maneuver gains."""

    NOTHING = "nothing"
    OUTMANEUVERED = "outmaneuvered"
    FLANKED = "flanked"
    BOTH = "both"
    PINCER = "pincer"  # Flanked in place of another unit's Outmaneuvered


class Contest(Struct, frozen=True, gc=False):
    """A Maneuver, before its dice."""

    mine: tuple[Modifier, ...]
    theirs: tuple[Modifier, ...]
    second_unit: bool = False

    def outcome(self, fate: int) -> Edge:
        margin = total(self.mine) + fate - total(self.theirs)
        if margin < 0:
            return Edge.NOTHING
        if margin < FLANKS:
            return Edge.PINCER if self.second_unit else Edge.OUTMANEUVERED
        return Edge.FLANKED if margin < DOES_BOTH else Edge.BOTH

    def odds(self) -> dict[Edge, Fraction]:
        return FATE.odds(self.outcome)


@cache
def opposition(piloting: int, speed: int) -> tuple[Modifier, ...]:
    return Modifier("Piloting", piloting), Modifier("Speed", speed), Modifier("defending", 1)


def block_strength(fate: int, tags: int) -> int:
    return abs(fate) + tags


class Outcome(Struct, frozen=True, gc=False):
    hit: bool
    damage: int = 0
    critical: bool = False


MISS = Outcome(hit=False)


class Shot(Struct, frozen=True, gc=False):
    """An attack of any kind, before its dice."""

    to_hit: tuple[Modifier, ...]  # the skill, then each modifier
    target_piloting: int
    damage: tuple[Modifier, ...]  # the base, then each bonus
    toward_specials: int = 0

    def outcome(self, fate: int) -> Outcome:
        margin = total(self.to_hit) + fate - self.target_piloting
        special = fate + self.toward_specials
        if margin < 0 and special < ALWAYS_HITS:
            return MISS
        return Outcome(
            True, total(self.damage) + (margin if margin > 0 else 0) // MARGIN_PER_DAMAGE, special >= CRITICAL
        )

    def harm(self, fate: int) -> tuple[Modifier, ...]:
        """What the damage of a hit is made of."""
        bonus = self.outcome(fate).damage - total(self.damage)
        return (*self.damage, Modifier("margin", bonus)) if bonus else self.damage

    @property
    def needed(self) -> int:
        """The lowest roll that hits."""
        return next(fate for fate in FATE.totals if self.outcome(fate).hit)

    def odds(self) -> dict[Outcome, Fraction]:
        return FATE.odds(self.outcome)


class PilotingRoll(Struct, frozen=True, gc=False):
    piloting: int
    points: int  # of damage, each of which makes it harder

    @property
    def target(self) -> int:
        return PILOTING_TARGET + TARGET_PER_DAMAGE * self.points

    def falls(self, rolled: int) -> bool:
        return self.piloting + rolled < self.target

    def chance_to_fall(self) -> Fraction:
        rolls = range(1, self.target + abs(self.piloting))  # nobody falls on more
        return sum((exploding_chance(rolled) for rolled in rolls if self.falls(rolled)), Fraction(0))


class Ruin(StrEnum):
    """A row of the Taken Out table."""

    HEAVILY_DAMAGED = "heavily_damaged"
    ENGINE_DAMAGED = "engine_damaged"
    ENGINE_DESTROYED = "engine_destroyed"
    GYRO_DAMAGED = "gyro_damaged"
    GYRO_DESTROYED = "gyro_destroyed"
    PILOT_WOUNDED = "pilot_wounded"
    PILOT_SEVERELY_WOUNDED = "pilot_severely_wounded"
    PILOT_KILLED = "pilot_killed"

    @property
    def label(self) -> str:
        return self.replace("_", " ")


# By the Fate roll without its sign: the plain result, and that after a tagged Weapon.
TAKEN_OUT = (
    (Ruin.HEAVILY_DAMAGED, Ruin.HEAVILY_DAMAGED),
    (Ruin.ENGINE_DAMAGED, Ruin.ENGINE_DESTROYED),
    (Ruin.GYRO_DAMAGED, Ruin.GYRO_DESTROYED),
    (Ruin.PILOT_WOUNDED, Ruin.PILOT_SEVERELY_WOUNDED),
    (Ruin.PILOT_KILLED, Ruin.PILOT_KILLED),
)


def ruin(fate: int, weapon_tagged: bool) -> Ruin:
    return TAKEN_OUT[abs(fate)][weapon_tagged]
