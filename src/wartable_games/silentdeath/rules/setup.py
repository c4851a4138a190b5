"""Setting up: the players, the catalogue and the house rules."""

from string import ascii_uppercase
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal, Refused, enforce
from wartable.engine.state import Setup, why_not_seats
from wartable_games.silentdeath.rules.catalogue import Catalogue, sample, why_not_a_catalogue
from wartable_games.silentdeath.rules.opening import why_not_free
from wartable_games.silentdeath.rules.options import Options
from wartable_games.silentdeath.rules.position import Position, take_up
from wartable_games.silentdeath.rules.shipyard import starting_fleets
from wartable_games.silentdeath.rules.state import Campaign, Orders, Player, Session
from wartable_games.silentdeath.rules.tables import HOUSE_TABLES, TABLES, Tables, tables_with

MAX_PLAYERS = 8


class Entrant(Struct, forbid_unknown_fields=True):
    name: Name
    house: str | None = None


class CampaignSetup(Setup, kw_only=True):
    players: Annotated[list[Entrant], Meta(min_length=2, max_length=MAX_PLAYERS)]
    catalogue: Literal["sample"] | Catalogue = "sample"
    options: Options = Options()
    tables: dict[str, Any] = {}
    position: Position | None = None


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
    if "estimate" in setup.tables:
        reason = "The tables have no estimate any more: bots fight the battle, by the figures in tables.fight."
        raise Refused(f"{reason} Delete tables.estimate from the setup.", "silentdeath.ruling.20")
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
    if setup.position is not None:
        take_up(state, setup.position)
    return state
