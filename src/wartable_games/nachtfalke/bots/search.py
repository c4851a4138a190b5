"""What the search needs to know of a campaign. It tries out each move to the end of that turn's movement."""

from collections.abc import Iterator
from random import Random
from typing import Any

from msgspec.structs import replace

from wartable.bots.bot import Bot, Choices, Decision
from wartable.bots.search import Candidate, SearchBot
from wartable.engine.orders import Order
from wartable_games.nachtfalke.bots import doctrines
from wartable_games.nachtfalke.bots.fight_search import searching_bot
from wartable_games.nachtfalke.bots.front import Front
from wartable_games.nachtfalke.bots.heuristic import HeuristicBot
from wartable_games.nachtfalke.bots.marching import (
    MarchPlanner,
    decision_for,
    leftover_orders,
    next_journeys,
    order_for,
    position,
)
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.movement import Move, may_march
from wartable_games.nachtfalke.rules.state import Plans
from wartable_games.nachtfalke.rules.terms import Phase
from wartable_games.nachtfalke.rules.trips import moves_left

FIRST_JOURNEYS = 5  # that are each tried as the one to begin with
OTHER_MINDS = (doctrines.Rush.doctrine, doctrines.Turtle.doctrine, doctrines.Raider.doctrine)
HEAD_START = 5  # WP, for the heuristic's own choice


class SearchingFighter(HeuristicBot):
    def fight_bot(self, state: LinkedCampaign, seat: str, node: str) -> Bot[Any]:
        search = searching_bot(Front(state, seat, self.doctrine), node)
        return search(self.chance) if search else super().fight_bot(state, seat, node)


class CampaignSearch(SearchBot[LinkedCampaign]):
    """Plays out the rest of the turn's movement before each move, and looks ahead in the fights that matter."""

    budget = 20  # a trial ends before any die is rolled, and weighs battles by their odds, so one each is enough
    has_own_routine = True
    doctrine = HeuristicBot.doctrine

    def decide(self, view: LinkedCampaign, choices: Choices[LinkedCampaign]) -> Decision[LinkedCampaign]:
        if view.phase is Phase.MOVEMENT and not view.planning and not view.sealed[choices.seat].routes:
            return super().decide(view, choices)
        return SearchingFighter(self.chance).decide(view, choices)

    def candidates(self, view: LinkedCampaign, choices: Choices[LinkedCampaign]) -> Iterator[Candidate[LinkedCampaign]]:
        front = Front(view, choices.seat, self.doctrine)
        usual = next_journeys(front)
        yield Candidate(decision_for(front, usual), HEAD_START)
        if not front.threats:
            return
        for journey in MarchPlanner(front).journeys()[:FIRST_JOURNEYS]:
            yield Candidate(decision_for(front, [journey]))
        yield Candidate(decision_for(front, next_journeys(front, at_once=True)))
        for doctrine in OTHER_MINDS:
            yield Candidate(decision_for(front, next_journeys(Front(view, choices.seat, doctrine))))
        if waiting := _waiting_move(front):
            yield Candidate(waiting)

    def guess(self, view: LinkedCampaign, seat: str, chance: Random) -> LinkedCampaign:
        """Whatever routes the others have queued, they are taken to choose their moves afresh."""
        return replace(view, sealed={each: Plans() for each in view.seats})

    def copy(self, state: LinkedCampaign) -> LinkedCampaign:
        """Movement changes no node and no pilot."""
        return replace(
            state,
            units={name: replace(unit) for name, unit in state.units.items()},
            players={seat: replace(player) for seat, player in state.players.items()},
            sealed={seat: Plans() for seat in state.seats},
            pending=list(state.pending),
        )

    def quick_orders(self, view: LinkedCampaign, seat: str) -> Iterator[Order[LinkedCampaign]]:
        if leftover := leftover_orders(view, seat):
            yield leftover.order
        yield order_for(view, next_journeys(Front(view, seat, self.doctrine), at_once=len(view.pending) > 2))

    def is_far_enough(self, start: LinkedCampaign, state: LinkedCampaign) -> bool:
        return state.phase is not Phase.MOVEMENT

    def value(self, state: LinkedCampaign, seat: str) -> float:
        """In WP."""
        front = Front(state, seat, self.doctrine)
        ours, theirs = front.ours, front.theirs
        ground = sum(front.meeting(front.stakes(node), ours.get(node, 0), theirs.get(node, 0)) for node in state.nodes)
        placed = sum(position(front, unit, unit.node, front.power[unit.id]) for unit in front.forces[seat])
        purses = state.players[seat].treasury - front.rivalry * sum(
            state.players[each].treasury for each in front.enemies
        )
        return ground + placed + purses * (1 if front.turns_left else 0.01)


def _waiting_move(front: Front) -> Decision[LinkedCampaign] | None:
    """The cheapest step that ties no unit down. Who passes can't answer the enemy's later moves."""
    state, steps = front.state, []
    for unit in front.forces[front.seat]:
        if may_march(state, unit) and moves_left(state, [unit]) > 1:
            power, here = front.power[unit.id], front.ours[unit.node]
            missed = front.outcome(unit.node, here) - front.outcome(unit.node, here - power)
            for node, trip in front.roads.trips([unit], 1).items():
                if node not in front.roads.stops and trip.wp <= state.players[front.seat].treasury:
                    there = front.ours.get(node, 0)
                    gained = front.outcome(node, there + power) - front.outcome(node, there)
                    steps.append((trip.wp + missed - gained, unit.id, node))
    if not steps:
        return None
    _, mover, node = min(steps)
    return Decision(
        Move(mover, node), f"{state.units[mover].name} steps to {node}, so that the enemy has to move first."
    )
