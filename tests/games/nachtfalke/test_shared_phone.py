"""Routes stay secret on a phone that the players share."""

import random

import wartable
from tests.web.browsing import Browser
from wartable.referee.secrets_held import WithoutSecrets
from wartable.referee.spreadsheets import sheet_names, write_game_sheet
from wartable.web.access import seat_url
from wartable_games.nachtfalke.rules import routes
from wartable_games.nachtfalke.rules.trips import reach


def with_a_long_way_open():
    """A game, the seat that is to move, a unit of theirs, and a route of several steps for it."""
    game, chance = wartable.new("nachtfalke", seed=1), random.Random(1)
    while True:
        seat = game.waiting[0]
        state = game._referee.seat_view(seat).state
        for unit in state.units_of(seat) if state.phase == "movement" else ():
            for trip in reach(state, [unit]).values():
                if trip.path[1:] and not routes.QueueRoute(unit.id, list(trip.path)).why_not(state, seat):
                    return game, seat, unit.id, list(trip.path)
        game.submit(seat, chance.choice(game.choices(seat)))


def test_the_map_is_covered_only_while_a_route_could_be_tapped(served):
    game, seat, unit, _ = with_a_long_way_open()
    game_id = served.data_folder.add(game._referee)
    home = seat_url(game_id, served.data_folder.game(game_id), seat)
    with Browser(served) as phone:
        phone.get(served.join_path(game_id, *game._referee.seats))
        assert "data-board" in phone.get(f"{home}map").text
        assert "data-board" not in phone.get(f"{home}map?unit={unit}").text
        assert 'id="send-0"' in phone.send_form(f"{home}take", then=f"{home}map?unit={unit}").text


def test_spreadsheets_need_no_cover_since_they_say_nothing_of_routes():
    game, seat, unit, path = with_a_long_way_open()
    game.submit(seat, {"type": "queue_route", "unit": unit, "path": path})
    assert game._referee.seat_view(seat).state.sealed[seat].routes
    bare = WithoutSecrets(game._referee.journal)
    for sheet in sheet_names("nachtfalke"):
        assert write_game_sheet(game._referee, sheet, seat, "a.csv") == write_game_sheet(bare, sheet, seat, "a.csv")
