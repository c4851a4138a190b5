"""A campaign's battle is fought as BattleTech, on phones."""

import re

from tests.browser.phone import LAPTOP
from tests.games.battletech.test_browser import FIRE, choose
from tests.games.nachtfalke.bridge.test_on_screen import FLAT
from tests.games.nachtfalke.helpers import skirmish


def test_a_battle_goes_from_agreement_to_a_confirmed_report(served, phone):
    game_id, referee = served.start("nachtfalke", {"players": [{"name": "Red"}, {"name": "Blue"}]})
    while referee.seat_view(None).state.phase == "bases":
        seat = referee.seat_view(None).waiting[0]
        referee.submit(seat, {"type": "choose_base", "node": {"Red": "Eisenwacht", "Blue": "Sturmholm"}[seat]})
    rating = "ultra_elite"  # so that a shot at short range can't miss
    for owner, name, tons in (("Red", "Ace", 100), ("Blue", "Brute", 35)):
        unit = {"owner": owner, "node": "Nifleheim", "kind": "mech", "tons": tons, "name": name, "rating": rating}
        referee.submit("organiser", {"type": "add_unit", **unit})
    referee.submit("organiser", {"type": "correct_phase", "turn": 1, "phase": "combat"})
    referee.submit("Blue", {"type": "choose_edge", "node": "Nifleheim", "edge": "west"})
    referee.submit("organiser", {"type": "set_dice", "dice": "typed"})
    red, blue = (phone(served.join_path(game_id, seat)) for seat in ("Red", "Blue"))

    red.tap("To battle").look("battletech-briefing", whole=True).tap("Offer to fight it as BattleTech at the table")
    blue.tap("To battle").sees("Red would fight this as BattleTech").tap("Agree")
    red.is_told("initiative").roll(1, 1)
    blue.is_told("initiative").roll(6, 6)
    red.is_told("Move Ace").tap("To battle").look("battletech-move").tap("Walk 3 hexes")
    blue.is_told("Move Brute").tab("Fight").tap("Stand still")
    referee.submit("organiser", {"type": "set_dice", "dice": "server"})
    choose(red.is_told("Fire with Ace").open("Brute", "#targets"), "3").look("battletech-volley").tap(FIRE)
    blue.is_told("Fire with Brute").sees("Ace → Brute", "#attacks").look("battletech-hit")
    phone(served.join_path(game_id), **LAPTOP).sees("Ace → Brute", "#attacks").look("battletech-screen")
    blue.tap("Concede")

    red.sees("The fight goes to Red.").look("battletech-over").tap("Read the report")
    red.sees(re.compile("Brute: (damaged|crippled|destroyed)")).look("battletech-report").tap("Confirm")
    blue.is_told("Check the referee's report").tab("Battles").tap("Confirm")
    red.tab("Forces").open("Ace").sees(re.compile("1 battle, [01] kill")).look("battletech-unit", whole=True)

    if referee.seat_view(None).state.retreats:
        referee.submit("Blue", {"type": "fall_back", "node": "Nifleheim", "to": "Askvik"})
    red.is_told("Allocation").tap("Buy a special ability").fill("Weapon", "PPC", "#lessons")
    red.look("specialist").tap("60 WP", "#lessons form:has(select)").sees("Weapon Specialist (PPC)")


def test_a_player_fights_a_bot_on_screen_and_hands_the_fight_over(sit):
    club = skirmish(defenders=2, attackers=2, seed=1)
    club.game.seat_bot("Blue")
    (red,) = sit(club, "Red")

    red.tap("To battle").sees("Blue would fight this as BattleTech").look("screen-briefing", whole=True).tap("Agree")
    red.sees("Set up the rest for me").look("screen-setup").tap("Set up the rest for me")
    red.is_told("turn 1").look("screen-move", whole=True).tap("Resolve it now")
    red.sees("The referee's report").look("screen-report", whole=True)


def test_the_organiser_gives_a_node_a_board_from_the_shelf(served, phone):
    with served.data_folder.shelf.changing("battletech-boards") as shelf:
        shelf["Salt flat"] = {"name": "Salt flat", "board": FLAT}
    game_id, referee = served.start("nachtfalke")
    organiser = phone(served.join_path(game_id, "organiser"))
    organiser.page.goto(f"{organiser.page.url.split('/organiser')[0]}/organiser/map?node=Nifleheim")

    organiser.tap("The ground, for battles on screen").look("node-ground", whole=True).tap("Look at it")
    organiser.tap("Use it for Nifleheim").tap("The ground, for battles on screen").sees("Back to generated sheets")

    assert list(referee.seat_view(None).state.chosen_boards) == ["Nifleheim"]
