"""What each roll leads to. These functions roll nothing and change nothing.

Play calls them with the dice that fell; the odds call them with every way that the dice can fall.
"""

from enum import StrEnum
from fractions import Fraction
from functools import cache
from itertools import count

from msgspec import Struct

from wartable.engine.dice import D10, FATE
from wartable.engine.table import Modifier, Table, total
from wartable_games.mechops.rules.tables import ManeuverTable, Tables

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
    margins: ManeuverTable
    second_unit: bool = False

    def outcome(self, fate: int) -> Edge:
        margin = total(self.mine) + fate - total(self.theirs)
        if margin < 0:
            return Edge.NOTHING
        if margin >= self.margins.both_from:
            return Edge.BOTH
        if margin >= self.margins.flanks_from:
            return Edge.FLANKED
        return Edge.PINCER if self.second_unit else Edge.OUTMANEUVERED

    def odds(self) -> dict[Edge, Fraction]:
        return FATE.odds(self.outcome)


@cache
def opposition(piloting: int, speed: int, defending: int) -> tuple[Modifier, ...]:
    return Modifier("Piloting", piloting), Modifier("Speed", speed), Modifier("defending", defending)


def block_strength(fate: int, tags: int, tables: Tables) -> int:
    return abs(fate) + tags * tables.tag.block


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

    def outcome(self, fate: int, tables: Tables) -> Outcome:
        margin = fate - self.target_piloting
        for modifier in self.to_hit:
            margin += modifier.value
        special = fate + self.toward_specials
        critical = special >= tables.attack.critical
        if margin < 0 and not critical and special < tables.attack.always_hits:
            return MISS
        damage = margin // tables.damage.margin * tables.damage.per_margin if margin > 0 else 0
        for modifier in self.damage:
            damage += modifier.value
        return Outcome(True, damage, critical)

    def harm(self, fate: int, tables: Tables) -> tuple[Modifier, ...]:
        """What the damage of a hit is made of."""
        bonus = self.outcome(fate, tables).damage - total(self.damage)
        return (*self.damage, Modifier("margin", bonus)) if bonus else self.damage

    def needed(self, tables: Tables) -> int:
        """The lowest roll that hits. Without sure hits, it may be more than the dice can show."""
        return next(fate for fate in count(FATE.totals[0]) if self.outcome(fate, tables).hit)

    def odds(self, tables: Tables) -> dict[Outcome, Fraction]:
        return FATE.odds(lambda fate: self.outcome(fate, tables))


class PilotingRoll(Struct, frozen=True, gc=False):
    piloting: int
    target: int

    def falls(self, rolled: int) -> bool:
        return self.piloting + rolled < self.target

    def chance_to_fall(self) -> Fraction:
        rolls = range(1, self.target + abs(self.piloting))  # nobody falls on more
        return sum((exploding_chance(rolled) for rolled in rolls if self.falls(rolled)), Fraction(0))


def piloting_target(points: int, tables: Tables) -> int:
    """Each point of damage makes it harder."""
    return tables.piloting.target + tables.piloting.per_damage * points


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


def ruin(fate: int, weapon_tagged: bool, tables: Tables) -> Ruin:
    roll, begins = abs(fate), tables.taken_out
    if roll >= begins.killed:
        return Ruin.PILOT_KILLED
    if roll >= begins.wounded:
        return Ruin.PILOT_SEVERELY_WOUNDED if weapon_tagged else Ruin.PILOT_WOUNDED
    if roll >= begins.gyro:
        return Ruin.GYRO_DESTROYED if weapon_tagged else Ruin.GYRO_DAMAGED
    if roll >= begins.engine:
        return Ruin.ENGINE_DESTROYED if weapon_tagged else Ruin.ENGINE_DAMAGED
    return Ruin.HEAVILY_DAMAGED
