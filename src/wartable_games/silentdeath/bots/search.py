"""The bot that looks ahead: to the enemy's secret choices before a battle, and to their moves in it."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from wartable.bots.bot import Choices, Decision
from wartable.bots.search import Candidate, SearchBot
from wartable.engine.orders import Order
from wartable_games.silentdeath.bots.fight.search import MoveSearch
from wartable_games.silentdeath.bots.forecast import Force
from wartable_games.silentdeath.bots.heuristic import HeuristicBot
from wartable_games.silentdeath.bots.planning import Plan, Planner
from wartable_games.silentdeath.rules.fight.agreeing import is_left_to_bots
from wartable_games.silentdeath.rules.operations import CommitShips
from wartable_games.silentdeath.rules.state import Campaign, Orders, Phase

SURPRISES = 0.2  # how often the enemy is taken to choose any of their plans, and not the best
FLYING = 1.15  # what looking ahead in the battle multiplies a force's strength by


class CampaignSearch(SearchBot[Campaign]):
    """Looks ahead, to the enemy's secret choices before a battle and to their moves in it."""

    budget = 150

    def decide(self, view: Campaign, choices: Choices[Campaign]) -> Decision[Campaign]:
        # With more Houses, two that each expect to outguess the other bring their largest forces, and the rest gain
        if view.phase in (Phase.OPERATIONS, Phase.FORCES) and len(view.playing) == 2:
            return super().decide(view, choices)
        fight = view.fight
        is_estimate = fight and (choices.seat in fight.delegated or is_left_to_bots(view))  # which has to be quick
        return (MoveSearch if fight and fight.step == "movement" and not is_estimate else HeuristicBot)(
            self.chance
        ).decide(view, choices)

    def candidates(self, view: Campaign, choices: Choices[Campaign]) -> Iterable[Candidate[Campaign]]:
        seat, self.planner = choices.seat, Planner(view, self.chance)
        if view.phase is Phase.FORCES:
            return [Candidate(plan.choice_of_ships) for plan in self.planner.forces(seat, view.session.operations)]
        plans = self.planner.operations(seat, view.sealed[seat].operations)
        return [Candidate(plan.choice_of_operation) for plan in plans]

    def guess(self, view: Campaign, seat: str, chance: Random) -> Campaign:
        """The enemy plans as we would in their place, from what is public, and now and then surprises us."""
        (enemy,), sealed = {*view.playing} - {seat}, {each: Orders() for each in view.seats}
        if view.phase is Phase.FORCES:
            sealed[enemy].ships = _likely(self.planner.forces(enemy, view.session.operations), chance).ships
        else:
            sealed[enemy].operations[enemy] = _likely(self.planner.operations(enemy, {}), chance).operation
        return replace(view, sealed=sealed, pending=[seat])

    def copy(self, state: Campaign) -> Campaign:
        night = replace(state.session, operations=dict(state.session.operations), forces={}, values={})
        sealed = {seat: Orders(dict(each.operations), each.ships) for seat, each in state.sealed.items()}
        return replace(state, session=night, sealed=sealed)

    def quick_orders(self, view: Campaign, seat: str) -> Iterable[Order[Campaign]]:
        return (CommitShips(plan.ships) for plan in self.planner.forces(seat, view.session.operations))

    def is_far_enough(self, start: Campaign, state: Campaign) -> bool:
        return state.phase is Phase.BATTLE

    def value(self, state: Campaign, seat: str) -> float:
        """What it should gain on the enemy, now that the forces are on the table."""
        forces = {each: self.planner.force_of(ships) for each, ships in state.session.forces.items()}
        forces[seat] = Force(forces[seat].tpv, FLYING * forces[seat].strength)
        return self.planner.forecast.prospect(seat, state.session.operations, forces).gain


def _likely(plans: list[Plan], chance: Random) -> Plan:
    return chance.choice(plans) if chance.random() < SURPRISES else plans[0]
