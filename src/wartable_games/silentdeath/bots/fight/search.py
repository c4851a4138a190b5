"""Looking ahead from a move: the other ships make theirs, and then the turn's fire is counted at its mean."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from wartable.bots.bot import Choices, Decision
from wartable.bots.search import Candidate, SearchBot
from wartable.engine.orders import Order
from wartable.hexes.grid import distance
from wartable_games.silentdeath.bots.fight.firepower import ASTERN, sighting
from wartable_games.silentdeath.bots.fight.moving import Flight, Move, moves
from wartable_games.silentdeath.bots.fight.situation import Situation
from wartable_games.silentdeath.rules.fight.checks import fight_of
from wartable_games.silentdeath.rules.fight.flying import Fly
from wartable_games.silentdeath.rules.fight.shots import is_slow
from wartable_games.silentdeath.rules.fight.state import Place
from wartable_games.silentdeath.rules.state import Campaign

MOST_TO_MOVE = 16  # with more ships still to move than this, a trial takes too long and tells too little
CANDIDATES = 6
APART = 2  # hexes, at least, between two candidates
SURE_KILL = 1.4  # times a ship's boxes: the mean damage that leaves nothing of it


class MoveSearch(SearchBot[Campaign]):
    """A trial rolls no dice that matter, so each candidate has one."""

    def candidates(self, view: Campaign, choices: Choices[Campaign]) -> Iterable[Candidate[Campaign]]:
        seat, night = choices.seat, view.session
        self.now = Situation(view, seat)
        self.sides = {self.now.side: self.now, 1 - self.now.side: Situation(view, night.sides[1 - self.now.side][0])}
        self.budget = len(self.now.fight.to_move)  # one trial's worth
        first = next(idea for idea in moves(self.now, seat) if choices.allows(idea.order))
        if not isinstance(first.order, Fly) or self.budget > MOST_TO_MOVE:
            return [Candidate(first)]
        flight = Flight(self.now, first.order.ship)
        return [
            Candidate(Decision(flight.order(move), flight.reason(move)), -move.cost)
            for move in _spread(flight.best_moves())
        ]

    def copy(self, state: Campaign) -> Campaign:
        """Without the torpedoes, which `value` counts at their mean."""
        night, fight = state.session, fight_of(state)
        fight = replace(
            fight,
            places=dict(fight.places),
            torpedoes=[],
            movers=fight.movers[:],
            to_move=fight.to_move[:],
            to_fire=fight.to_fire[:],
            delegated=[],  # or a battle that ended would go on to change the fleets
        )
        return replace(state, session=replace(night, fight=fight, reports=dict(night.reports)))

    def quick_orders(self, view: Campaign, seat: str) -> Iterator[Order[Campaign]]:
        now = self.sides[view.session.side_of(seat)].as_flown(view, seat)
        return (idea.order for idea in moves(now, seat))

    def is_far_enough(self, start: Campaign, state: Campaign) -> bool:
        return not state.fight or state.fight.step != "movement" or state.session.turn != start.session.turn

    def value(self, state: Campaign, seat: str) -> float:
        """The TPV that the enemy should lose in this turn, less ours. Ships fire in their order, if they are left."""
        now, fight = self.now, fight_of(state)
        places = fight.places
        slow = {ship: is_slow(now.rules, place) for ship, place in places.items()}
        hurt = {ship: now.torpedo_damage(ship, place.hex, slow[ship]) for ship, place in places.items()}
        for ship in fight.to_fire:
            alive, best, choice = 1 - self._chance_of_a_kill(ship, hurt[ship]), 0.0, None
            for target in now.enemies if ship in now.friends else now.friends:
                boxes = alive * self._volley(ship, target, places, slow[target]) if target in places else 0
                gain = boxes and self._loss(target, hurt[target] + boxes) - self._loss(target, hurt[target])
                if gain > best:
                    best, choice = gain, (target, boxes)
            if choice:
                hurt[choice[0]] += choice[1]
        return sum(self._loss(ship, boxes) * (-1 if ship in now.friends else 1) for ship, boxes in hurt.items())

    def _volley(self, ship: str, target: str, places: dict[str, Place], slow: bool) -> float:
        hexes, ours, theirs = sighting(places[ship].hex, places[target].hex)
        aspect = hexes, theirs[places[target].facing] == ASTERN, slow
        return self.now.gunfire.of(ship, target).by_bearing(aspect)[ours[places[ship].facing]]

    def _chance_of_a_kill(self, ship: str, boxes: float) -> float:
        return min(boxes / self.now.displays[ship].boxes_left / SURE_KILL, 1) ** 2

    def _loss(self, ship: str, boxes: float) -> float:
        """Half by the boxes that it loses, and half by its chance to be destroyed."""
        share = min(boxes / self.now.displays[ship].boxes_left, 1)
        return self.now.stake(ship) * (share + self._chance_of_a_kill(ship, boxes)) / 2


def _spread(best_first: list[Move]) -> list[Move]:
    """Moves to neighbouring hexes mostly come to the same thing."""
    chosen: list[Move] = []
    for move in best_first:
        if len(chosen) < CANDIDATES and all(distance(move.place.hex, each.place.hex) >= APART for each in chosen):
            chosen.append(move)
    return chosen
