"""A bot that weighs what each order lets a unit deal and suffer in this turn, by the exact odds."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from random import Random

from wartable.bots.bot import Choices, Decision, Ideas, IdeasBot
from wartable_games.battletech.bots import deploying, gunnery, melee, moving, worth
from wartable_games.battletech.bots.firepower import USUAL_RANGES, Armoury
from wartable_games.battletech.bots.situation import Situation
from wartable_games.battletech.bots.worth import Idea
from wartable_games.battletech.rules import turn
from wartable_games.battletech.rules.ending import Concede, Eject, Withdraw
from wartable_games.battletech.rules.melee import anti_mech
from wartable_games.battletech.rules.moving.movement import Move
from wartable_games.battletech.rules.shooting import electronics
from wartable_games.battletech.rules.shooting.firing import HoldFire
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.units import condition

AMBUSH_TURNS = 5  # for which hidden units wait, unless the fight begins
SPRINGS_AMBUSH = 0.6  # of its fire at its best range


class HeuristicBot(IdeasBot[Battle]):
    def __init__(self, chance: Random) -> None:
        super().__init__(chance)
        self.armoury = Armoury()

    def ideas(self, state: Battle, choices: Choices[Battle]) -> Ideas[Battle]:
        """All are for one unit."""
        situation = Situation(state, choices.seat, self.armoury, fights_on=choices.fights_on)
        if state.phase == "movement" and not state.point_blank and situation.is_hopeless:
            yield Decision(Concede(), "The battle can't be won, and conceding saves the units that can still move.")
        unit = next_unit(situation)
        for idea in ideas_for(situation, unit, self.chance):
            yield idea.decision(unit)


def ideas_for(situation: Situation, unit: Unit, chance: Random, *, hasty: bool = False) -> Iterator[Idea]:
    battle = situation.battle
    if battle.phase == "setup":
        yield from deploying.ideas(situation, unit, chance)
    elif battle.phase == "weapons" or battle.point_blank:
        volleys = _best_first(gunnery.ideas(situation, unit))
        if _lies_in_wait(battle, unit) and volleys[0].worth < SPRINGS_AMBUSH * _at_its_best(situation, unit):
            yield Idea(HoldFire(unit.name), 0, "so poor a shot isn't worth giving itself away")
        yield from volleys
    elif battle.phase == "physical":
        yield from _best_first(melee.ideas(situation, unit))
    else:
        yield from in_place_of_moving(situation, unit)
        yield from moving.ideas(situation, unit, chance, hasty=hasty)


def _best_first(ideas: Iterable[Idea]) -> list[Idea]:
    return sorted(ideas, key=attrgetter("worth"), reverse=True)


def next_unit(situation: Situation) -> Unit:
    """The slow move first, so that the fast can answer the enemy. TAG fires before the missiles that it guides."""
    if situation.battle.phase == "setup":
        return deploying.next_unit(situation)
    units = turn.own_units_up(situation.battle, situation.seat)
    if situation.battle.phase == "movement":
        return min(units, key=lambda unit: (not unit.hidden, condition.walk_mp(unit) + condition.jump_mp(unit) / 2))
    return min(units, key=lambda unit: (not unit.turn.fired, not condition.has(unit, "tag")))


def _lies_in_wait(battle: Battle, unit: Unit) -> bool:
    return unit.hidden and not battle.last_damage and battle.turn <= AMBUSH_TURNS


def _at_its_best(situation: Situation, unit: Unit) -> float:
    return max(situation.damage_by_range(unit)[hexes] for hexes in USUAL_RANGES)


def in_place_of_moving(situation: Situation, unit: Unit) -> Iterator[Idea]:
    battle = situation.battle
    if worth.is_lost(unit) and not situation.is_needed(unit):
        yield Idea(Eject(unit.name), 0, "the 'Mech will never leave the field, but its pilot can")
    if because := situation.why_withdraw(unit):
        yield Idea(Withdraw(unit.name), 0, f"{because}, and it can get away now")
    if _lies_in_wait(battle, unit):
        yield Idea(Move(unit.name), 0, "it stays hidden until the enemy is in range")
    if host := anti_mech.host_of(battle, unit):
        yield Idea(Move(unit.name), 0, f"it holds on to {host.name}")
    if electronics.stealth_is_on(unit) and unit.heat >= min(unit.tables.heat_scale.fire):
        yield Idea(electronics.SwitchStealth(unit.name, on=False), 0, "it has to cool down")
    elif unit.stealth_off and not unit.heat:
        yield Idea(electronics.SwitchStealth(unit.name, on=True), 0, "it is cool enough to be hard to hit again")
