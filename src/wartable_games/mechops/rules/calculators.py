"""Exact odds, without a game."""

from fractions import Fraction
from typing import Annotated, Any

from msgspec import Meta

from wartable.engine.fields import about
from wartable.engine.ruleset import Calculator
from wartable.engine.table import Modifier
from wartable_games.mechops.rules import rolls
from wartable_games.mechops.rules.duel import Duellist, chance_to_win
from wartable_games.mechops.rules.odds import hit_odds
from wartable_games.mechops.rules.tables import Tables

Skill = Annotated[int, Meta(ge=-100, le=100)]
Points = Annotated[int, Meta(ge=0, le=100)]
Others = Annotated[Skill, about("All other modifiers", "Such as tags, or a jump.")]
Fighter = tuple[Skill, Skill, Points, Annotated[int, Meta(ge=1, le=200)]]
FIGHTER = "Gunnery, Piloting, damage, and armor plus structure."


class Attack(Calculator):
    """The chance that an attack hits, and of each damage."""

    results = {"hit": "Hit, criticals too", "critical": "Critical hit", "damage": "Damage of the other hits"}
    gives_chances = True

    skill: Annotated[Skill, about("Attacker's skill", "Gunnery, or Piloting for a physical attack.", example=4)]
    piloting: Annotated[Skill, about("Target's Piloting", example=3)]
    base: Annotated[Points, about("Base damage", example=3)]
    flanked: Annotated[bool, about("The target is Flanked")] = False
    modifier: Others = 0

    def answer_by(self, tables: Tables) -> dict[str, Any]:
        to_hit, harm = [Modifier("skill", self.skill), Modifier("others", self.modifier)], [Modifier("base", self.base)]
        if self.flanked:
            to_hit.append(Modifier("Flanked", tables.attack.flanked))
            harm.append(Modifier("Flanked", tables.damage.flanked))
        odds = hit_odds(rolls.Shot(tuple(to_hit), self.piloting, tuple(harm)), tables)
        damage = {str(points): str(chance) for points, chance in odds.damage.items()}
        return {"hit": str(odds.hit), "critical": str(odds.critical), "damage": damage}


class Maneuver(Calculator):
    """The chance of each result of a Maneuver."""

    results = {"nothing": "No effect", "outmaneuvered": "Outmaneuvered", "flanked": "Flanked", "both": "Both"}
    gives_chances = True

    piloting: Annotated[Skill, about("Piloting", example=3)]
    speed: Annotated[Points, about("Speed", "Walking MP.", example=6)]
    target_piloting: Annotated[Skill, about("Target's Piloting", example=3)]
    target_speed: Annotated[Points, about("Target's speed", example=4)]
    modifier: Others = 0

    def answer_by(self, tables: Tables) -> dict[str, Any]:
        mine = (Modifier("Piloting", self.piloting), Modifier("Speed", self.speed), Modifier("others", self.modifier))
        theirs = rolls.opposition(self.target_piloting, self.target_speed, tables.maneuver.defending)
        odds = rolls.Contest(mine, theirs, tables.maneuver).odds()
        return {name: str(odds.get(rolls.Edge(name), Fraction(0))) for name in self.results}


class PilotingRoll(Calculator):
    """The chance that a forced Piloting roll ends in a fall."""

    results = {"fall": "The target falls"}
    gives_chances = True

    piloting: Annotated[Skill, about("Target's Piloting", example=3)]
    dealt: Annotated[Points, about("Damage dealt", "What is left after paying to force the roll.", example=1)]

    def answer_by(self, tables: Tables) -> dict[str, Any]:
        roll = rolls.PilotingRoll(self.piloting, rolls.piloting_target(self.dealt, tables))
        return {"fall": str(roll.chance_to_fall())}


class Duel(Calculator):
    """Two units trade plain attacks until one is Taken Out. The first shoots first."""

    results = {"win": "The first unit wins"}
    gives_chances = True

    first: Annotated[Fighter, about("First unit", FIGHTER, example=(4, 3, 3, 11))]
    second: Annotated[Fighter, about("Second unit", FIGHTER, example=(4, 3, 4, 9))]

    def answer_by(self, tables: Tables) -> dict[str, Any]:
        return {"win": str(chance_to_win(Duellist(*self.first), Duellist(*self.second), tables))}


CALCULATORS: dict[str, type[Calculator]] = {
    "attack": Attack,
    "maneuver": Maneuver,
    "piloting_roll": PilotingRoll,
    "duel": Duel,
}
