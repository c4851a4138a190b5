"""What the search needs to know of a battle. It tries a unit's best moves against the moves that would answer them."""

from collections.abc import Iterator
from itertools import chain, islice
from math import ceil
from random import Random

from msgspec import msgpack
from msgspec.structs import replace

from wartable.bots.bot import Choices
from wartable.bots.search import Candidate, SearchBot
from wartable.engine.orders import Order
from wartable_games.battletech.bots import heuristic, moving
from wartable_games.battletech.bots.guessing import with_hideouts_guessed
from wartable_games.battletech.bots.prospects import Fighter, Prospects
from wartable_games.battletech.bots.situation import Situation
from wartable_games.battletech.bots.worth import NO_DESIGN, points_left
from wartable_games.battletech.rules.state import Battle, Unit

MOVES = 8  # the most in a trial, with the one on trial
HEAD_START = 0.5  # of a move's worth to `heuristic`, which also counts the ground gained, heat and risks
OUT_OF_THE_RUNNING = 20  # in worth, behind the best move
PATIENCE = 4  # turns without damage, after which it stops waiting for the enemy to come
IN_THE_BALANCE = (0.15, 0.9)  # a `share`: between these, crippled units fight on

_UNITS = msgpack.Decoder(Unit)


class BattleSearch(SearchBot[Battle]):
    budget = 20

    def __init__(self, chance: Random) -> None:
        super().__init__(chance)
        self.heuristic = heuristic.HeuristicBot(chance)
        self.armoury = self.heuristic.armoury

    def candidates(self, view: Battle, choices: Choices[Battle]) -> Iterator[Candidate[Battle]]:
        situation = self.start = Situation(view, choices.seat, self.armoury)
        least, most = IN_THE_BALANCE
        situation.fights_on = choices.fights_on or (view.phase == "movement" and least < situation.share < most)
        unit = heuristic.next_unit(situation)
        if not self._is_worth_trials(unit, choices):
            yield Candidate(self.heuristic.decide(view, replace(choices, fights_on=situation.fights_on)))
            return
        ideas = (idea for idea in moving.ideas(situation, unit, self.chance) if choices.allows(idea.order))
        best = next(ideas)
        for idea in islice(chain([best], ideas), ceil(self.budget / min(_yet_to_move(view), MOVES))):
            if idea.worth > best.worth - OUT_OF_THE_RUNNING:
                yield Candidate(idea.decision(unit), HEAD_START * idea.worth)

    def _is_worth_trials(self, unit: Unit, choices: Choices[Battle]) -> bool:
        """Only a move in a fight is: a volley's odds are exact already."""
        situation, battle = self.start, self.start.battle
        if battle.phase != "movement" or battle.point_blank or not situation.targets or situation.is_hopeless:
            return False
        if battle.turn - battle.last_damage > PATIENCE:
            return False
        return not any(choices.allows(idea.order) for idea in heuristic.in_place_of_moving(situation, unit))

    def guess(self, view: Battle, seat: str, chance: Random) -> Battle:
        return with_hideouts_guessed(view, chance)

    def copy(self, state: Battle) -> Battle:
        return replace(
            state,
            sealed={seat: hideouts.copy() for seat, hideouts in state.sealed.items()},
            forces=[replace(force) for force in state.forces],
            units={name: _copy_of(unit) for name, unit in state.units.items()},
            goes=state.goes.copy(),
            ambushers=state.ambushers.copy(),
        )

    def quick_orders(self, view: Battle, seat: str) -> Iterator[Order[Battle]]:
        fights_on = self.start.fights_on and seat == self.start.seat
        situation = Situation(view, seat, self.armoury, fights_on=fights_on)
        for idea in heuristic.ideas_for(situation, heuristic.next_unit(situation), self.chance, hasty=True):
            yield idea.order

    def is_far_enough(self, start: Battle, state: Battle) -> bool:
        if (state.turn, state.phase) != (start.turn, "movement"):
            return True
        return not state.point_blank and _yet_to_move(start) - _yet_to_move(state) >= MOVES

    def value(self, state: Battle, seat: str) -> float:
        """The worth of the damage that its side is about to do, less that which it is about to take."""
        start, value = self.start, 0.0
        for before in start.battle.fighting:
            unit = state.units[before.name]
            if unit.status != "withdrawn" and (lost := points_left(before) - points_left(unit)):
                harm = lost * start.worth_of_a_point(before, "front")
                value += harm if state.are_enemies(seat, unit.seat) else -harm
        if state.result or state.turn != start.battle.turn:
            return value
        situation = Situation(state, seat, self.armoury)
        fighters = [Fighter.of(situation, unit) for unit in state.fighting if unit.place or unit.seat == seat]
        for fighter in fighters:
            value += _best_attack(situation, fighter, fighters, seat)
        return value


def _copy_of(unit: Unit) -> Unit:
    """Only its design is shared, which is most of its size and never changes."""
    copy = _UNITS.decode(msgpack.encode(replace(unit, design=NO_DESIGN)))
    copy.design = unit.design
    return copy


def _yet_to_move(battle: Battle) -> int:
    return sum(not unit.phase.acted for unit in battle.fighting)


def _best_attack(situation: Situation, fighter: Fighter, fighters: list[Fighter], seat: str) -> float:
    """Its worth to the seat. An enemy's fire at another enemy is worth nothing."""
    hostile, unit, place = situation.battle.are_enemies, fighter.unit, fighter.figure.place
    ours = not hostile(seat, unit.seat)
    targets = [each for each in fighters if each.unit.place and hostile(seat, each.unit.seat) == ours]
    prospects = Prospects(situation, unit, fighter.guns, targets)
    dealt = prospects.at(place.hex, place.facing, fighter.posture, prospects.foes).dealt
    return dealt if ours else -dealt
