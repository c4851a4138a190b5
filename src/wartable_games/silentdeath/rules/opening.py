"""How a campaign opens: the purses, and who gets which House."""

from collections import Counter
from decimal import Decimal

from wartable.engine.dice import numbered
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.state import ORGANISER
from wartable.engine.table import Table
from wartable.engine.words import listed, quoted
from wartable_games.silentdeath.rules.checks import why_not_pending
from wartable_games.silentdeath.rules.purse import book
from wartable_games.silentdeath.rules.state import Campaign, Phase
from wartable_games.silentdeath.rules.tables import HOUSE_TABLES

RULE = "silentdeath.houses"


def free_houses(state: Campaign) -> list[str]:
    """With more players than Houses, a House is shared as little as it can be."""
    led = Counter(player.house for player in state.players.values())
    each, odd_players = divmod(len(state.seats), len(state.houses))
    room_for_odd = sum(led[house] > each for house in state.houses) < odd_players
    return [house for house in state.houses if led[house] < each + room_for_odd]


def why_not_free(state: Campaign, house: str) -> Refusal | None:
    if house in free_houses(state):
        return None
    trouble = f"{house} is taken" if house in state.houses else f"There is no House {quoted(house)}"
    return Refusal(f"{trouble}. There is {listed(free_houses(state), 'or')}.", RULE)


def open_campaign(state: Campaign, table: Table) -> None:
    state.opened = True
    HOUSE_TABLES.announce(state, table)
    if state.phase is Phase.POSITION:
        _open_half_way(state, table)
        return
    for seat, player in state.players.items():
        book(state, table, seat, state.tables.starting_points, "{seat} opens a purse")
        if not player.house and state.options.houses == "diced":
            free = free_houses(state)
            why = "a House: " + ", ".join(f"{number} {house}" for number, house in enumerate(free, 1))
            rolled = table.roll(numbered(1, len(free)), seat, why) if len(free) > 1 else 1
            player.house = free[rolled - 1]
        if player.house:
            table.say("{seat} leads House {house}.", seat=seat, house=player.house)
    state.pending = [seat for seat, player in state.players.items() if not player.house]


def _open_half_way(state: Campaign, table: Table) -> None:
    table.say("The campaign carries on from a position on paper.")
    for seat, player in state.players.items():
        points, player.purse = player.purse, Decimal(0)  # so that the ledger accounts for them
        if points:
            book(state, table, seat, points, "{seat} brings a purse")
    state.pending = [] if state.number else [ORGANISER]


class ChooseHouse(Order[Campaign]):
    house: str

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return why_not_pending(state, seat, Phase.HOUSES) or why_not_free(state, self.house)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        state.players[seat].house = self.house
        state.pending.remove(seat)
        table.say("{seat} leads House {house}.", seat=seat, house=self.house)

    def describe(self, state: Campaign) -> str:
        return f"Lead House {self.house}"
