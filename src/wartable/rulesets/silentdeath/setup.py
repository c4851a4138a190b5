"""Setting up: players, the catalogue, and who gets which House."""

from collections import Counter
from string import ascii_uppercase
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from wartable.engine.dice import numbered
from wartable.engine.house_tables import announce
from wartable.engine.orders import Order
from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal, Refused, enforce
from wartable.engine.state import Setup, why_not_seats
from wartable.engine.table import Table
from wartable.engine.words import listed, quoted
from wartable.rulesets.silentdeath.catalogue import Catalogue, sample, why_not_a_catalogue
from wartable.rulesets.silentdeath.checks import why_not_pending
from wartable.rulesets.silentdeath.options import Options
from wartable.rulesets.silentdeath.purse import book
from wartable.rulesets.silentdeath.shipyard import starting_fleets
from wartable.rulesets.silentdeath.state import Campaign, Orders, Phase, Player, Session
from wartable.rulesets.silentdeath.tables import HOUSE_TABLES, TABLES, Tables, tables_with

RULE = "silentdeath.houses"
MAX_PLAYERS = 8


class Entrant(Struct, forbid_unknown_fields=True):
    name: Name
    house: str | None = None


class CampaignSetup(Setup, kw_only=True):
    players: Annotated[list[Entrant], Meta(min_length=2, max_length=MAX_PLAYERS)]
    catalogue: Literal["sample"] | Catalogue = "sample"
    options: Options = Options()
    tables: dict[str, Any] = {}


def why_unplayable(ships: Catalogue, tables: Tables = TABLES) -> Refusal | None:
    if refusal := why_not_a_catalogue(ships):
        return refusal
    for house in ships.houses:
        offer = ships.on_offer(house.name)
        designs = [each for each in ships.classes if each.name in offer and not offer[each.name].is_limited]
        if not next(starting_fleets(tables, designs), None):
            points = tables.starting_points
            reason = f"{house.name} can't buy a fleet for {points} points that could field a defensive force."
            return Refusal(reason, "silentdeath.ruling.19")
    return None


def set_up(setup: CampaignSetup) -> Campaign:
    seats = [entrant.name for entrant in setup.players]
    enforce(why_not_seats(seats))
    ships = sample() if setup.catalogue == "sample" else setup.catalogue
    changes = HOUSE_TABLES.changes_in(setup.tables)
    if changes or ships is not sample():
        enforce(why_unplayable(ships, tables_with(changes)))
    state = Campaign(
        seats=seats,
        sealed={seat: Orders() for seat in seats},
        options=setup.options,
        catalogue=ships.name,
        classes={each.name: each for each in ships.classes},
        houses={each.name: ships.on_offer(each.name) for each in ships.houses},
        players={seat: Player(letter) for seat, letter in zip(seats, ascii_uppercase, strict=False)},
        session=Session(),
        house_tables=changes,
    )
    for entrant in setup.players:
        if entrant.house is not None and (refusal := why_not_free(state, entrant.house)):
            raise Refused(f"{entrant.name}'s House: {refusal.reason}", refusal.rule)
        state.players[entrant.name].house = entrant.house
    return state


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
    announce(table, state.house_tables)
    for seat, player in state.players.items():
        book(state, table, seat, state.tables.starting_points, "{seat} opens a purse")
        if not player.house and state.options.houses == "diced":
            free = free_houses(state)
            why = "a House: " + ", ".join(f"{number} {house}" for number, house in enumerate(free, 1))
            player.house = free[table.roll(numbered(1, len(free)), seat, why) - 1 if free[1:] else 0]
        if player.house:
            table.say("{seat} leads House {house}.", seat=seat, house=player.house)
    state.pending = [seat for seat, player in state.players.items() if not player.house]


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
