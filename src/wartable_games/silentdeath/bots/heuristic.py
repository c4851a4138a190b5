"""A bot that plays for the largest fleet, and the doctrines that vary it."""

from typing import ClassVar

from wartable.bots.bot import Choices, Decision, Ideas, IdeasBot
from wartable_games.silentdeath.bots import buying, upkeep
from wartable_games.silentdeath.bots.doctrine import Doctrine
from wartable_games.silentdeath.bots.fight.orders import candidates
from wartable_games.silentdeath.bots.planning import Planner
from wartable_games.silentdeath.rules.catalogue import Category
from wartable_games.silentdeath.rules.confirmation import DisputeReports
from wartable_games.silentdeath.rules.ending import Done
from wartable_games.silentdeath.rules.fight.agreeing import AgreeToFight
from wartable_games.silentdeath.rules.opening import ChooseHouse, free_houses
from wartable_games.silentdeath.rules.reckoning import SharePrizes, captors
from wartable_games.silentdeath.rules.sides import Attend
from wartable_games.silentdeath.rules.state import Campaign, Phase


class HeuristicBot(IdeasBot[Campaign]):
    """Buys what is strongest for its price, keeps its best ships in repair, and fights where that pays."""

    doctrine: ClassVar[Doctrine] = Doctrine()

    def ideas(self, state: Campaign, choices: Choices[Campaign]) -> Ideas[Campaign]:
        seat = choices.seat
        match state.phase:
            case Phase.HOUSES:
                house = max(free_houses(state), key=lambda house: len(state.houses[house]))
                yield Decision(ChooseHouse(house), f"Of the free Houses, {house} has the most classes to choose from.")
            case Phase.FOUNDING:
                yield from buying.found(state, seat, self.doctrine)
            case Phase.ATTENDANCE:
                yield Decision(Attend(), "Only those who come to a session earn points in it.")
            case Phase.OPERATIONS:
                plans = Planner(state, self.chance).operations(
                    seat, state.sealed[seat].operations, self.doctrine.attack
                )
                yield from (plan.choice_of_operation for plan in plans)
            case Phase.FORCES:
                plans = Planner(state, self.chance).forces(seat, state.session.operations)
                yield from (plan.choice_of_ships for plan in plans)
            case Phase.BATTLE if state.fight:
                yield from candidates(state, seat, fights_on=choices.fights_on)
            case Phase.BATTLE:
                yield Decision(AgreeToFight(), "A bot can't come to the table, so it fights in the referee.")
            case Phase.REPORTS:
                yield Decision(DisputeReports(absent=True), "A bot confirms only a battle that the referee ran.")
            case Phase.CAPTURES:
                yield _share(state, seat)
            case Phase.AFTERWARDS:
                yield from _refit(state, seat, self.doctrine)


class Miser(HeuristicBot):
    """Never repairs or reloads, and buys new ships instead."""

    doctrine = Doctrine(keeps_up=False)


class Gunboats(HeuristicBot):
    """Builds its fleet round a few sturdy gunboats."""

    doctrine = Doctrine(favourite=Category.GUNBOAT)


class Swarm(HeuristicBot):
    """Fills the map with the cheapest fighters."""

    doctrine = Doctrine(size=-3)


class Raider(HeuristicBot):
    """Goes Offensive whenever it may, unless that is hopeless."""

    doctrine = Doctrine(attack=150)


def _refit(state: Campaign, seat: str, doctrine: Doctrine) -> Ideas[Campaign]:
    ships = state.ships_of(seat)
    yield from upkeep.crew(state, seat, ships)
    if not state.can_defend(seat):
        yield from buying.rescue(state, seat)
    yield from upkeep.promotions(state, seat)
    if doctrine.keeps_up:
        yield from upkeep.repairs_and_reloads(state, ships)
    if upkeep.battles_to_come(state) == 0:
        yield from buying.last_purchases(state, seat)
    else:
        yield from buying.reinforcements(state, seat, doctrine)
    yield Decision(Done(), "No ship that we can afford would improve the fleet.")
    yield Decision(Done(accept_elimination=True), "Nothing that we can afford would give us a defensive force.")


def _share(state: Campaign, seat: str) -> Decision[Campaign]:
    night = state.session
    assert night.reckoning
    for ally, shares in night.shares.items():
        if ally != seat and shares:
            return Decision(SharePrizes(shares), f"A prize is destroyed unless we agree with {ally}.")
    takers, prizes = captors(night), sorted(night.reckoning.prizes, key=lambda ship: -night.values[ship])
    takers.sort(key=lambda taker: taker != seat)
    shares = {ship: takers[place % len(takers)] for place, ship in enumerate(prizes)}
    reason = "Taking turns gives our allies cause to agree." if takers[1:] else "A captured hull adds to our TPV, free."
    return Decision(SharePrizes(shares), reason)
