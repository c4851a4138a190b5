"""A bot that plays for the largest fleet."""

from wartable.bots.bot import Choices, Decision, Ideas, IdeasBot
from wartable_games.silentdeath.bots import planning, spending
from wartable_games.silentdeath.bots.fight.orders import candidates
from wartable_games.silentdeath.rules.confirmation import DisputeReports
from wartable_games.silentdeath.rules.fight.agreeing import AgreeToFight
from wartable_games.silentdeath.rules.opening import ChooseHouse, free_houses
from wartable_games.silentdeath.rules.reckoning import SharePrizes, captors
from wartable_games.silentdeath.rules.sides import Attend
from wartable_games.silentdeath.rules.state import Campaign, Phase


class HeuristicBot(IdeasBot[Campaign]):
    def ideas(self, state: Campaign, choices: Choices[Campaign]) -> Ideas[Campaign]:
        seat = choices.seat
        match state.phase:
            case Phase.HOUSES:
                house = max(free_houses(state), key=lambda house: len(state.houses[house]))
                yield Decision(ChooseHouse(house), f"Of the free Houses, {house} has the most classes to choose from.")
            case Phase.FOUNDING:
                yield from spending.found(state, seat)
            case Phase.ATTENDANCE:
                yield Decision(Attend(), "Only those who come to a session earn points in it.")
            case Phase.OPERATIONS:
                yield from planning.operations(state, seat)
            case Phase.FORCES:
                yield from planning.forces(state, seat)
            case Phase.BATTLE if state.fight:
                yield from candidates(state, seat, fights_on=choices.fights_on)
            case Phase.BATTLE:
                yield Decision(AgreeToFight(), "A bot can't come to the table, so it fights in the referee.")
            case Phase.REPORTS:
                yield Decision(DisputeReports(absent=True), "A bot confirms only a battle that the referee ran.")
            case Phase.CAPTURES:
                yield _share(state, seat)
            case Phase.AFTERWARDS:
                yield from spending.refit(state, seat)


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
