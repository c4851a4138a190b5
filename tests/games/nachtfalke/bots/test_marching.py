"""Where the bots send their units, and what they do on meeting the enemy."""

from random import Random

import pytest

from tests.games.nachtfalke.bots.helpers import march, order_of, places
from tests.games.nachtfalke.helpers import SEATS, campaign, skirmish
from wartable.lab.match import play_out
from wartable.lab.trial import checked_setup
from wartable_games.nachtfalke.bots import PLAYBOOK
from wartable_games.nachtfalke.bridges.ruleset import RULES

NODE = "Nifleheim"


def test_it_keeps_a_guard_at_a_base_that_a_rush_can_reach():
    club = campaign(battles="mechops")
    club.give("Blue", "Northtown")
    guards = [club.add("Red", "Redfort", tons=15) for _ in range(4)]
    club.add("Blue", "Northtown", tons=15, rating="regular")
    club.start("movement")

    while club.waiting == ["Red"] and (order := order_of(club))["type"] != "pass":
        club.game.submit("Red", order)

    assert places(club, *guards).count("Redfort") >= 3 or places(club, *guards).count("Northtown") >= 3


def test_it_blocks_the_way_to_its_base():
    club = campaign(battles="mechops")
    for _ in range(2):
        club.add("Red", "Redfort", tons=15)
    club.add("Blue", "Bluefort", tons=15, rating="regular")
    march(club)

    assert "Northtown" in places(club, "A1", "A2")


def test_the_rush_goes_for_the_base_and_leaves_the_nodes():
    club = campaign(battles="mechops")
    lance = [club.add("Red", "Redfort", tons=15, rating="regular") for _ in range(2)]
    club.add("Blue", "Bluefort", tons=15, rating="regular")

    march(club, "rush")

    assert places(club, *lance) == ["Bluefort", "Bluefort"]


def test_an_omnimech_carries_a_squad_to_a_battle_that_it_needs_help_in():
    club = campaign(battles="mechops")
    club.give("Red", *(name for name, node in club.view()["nodes"].items() if not node["owner"]))
    club.give("Blue", NODE, "Southtown")
    party = club.add("Red", "Redfort", tons=20, omni=True), club.add("Red", "Redfort", "battle_armor", rating="regular")
    club.add("Blue", NODE, tons=20)

    march(club)

    assert places(club, *party) == [NODE, NODE]


@pytest.mark.parametrize(("bot", "stay_together"), [("combined_arms", True), ("heuristic", False)])
def test_combined_arms_keeps_a_squad_on_its_omnimech_even_to_take_empty_nodes(bot, stay_together):
    club = campaign(battles="mechops")
    party = club.add("Red", "Redfort", tons=35, omni=True), club.add("Red", "Redfort", "battle_armor")

    march(club, bot)

    mech, squad = places(club, *party)
    assert mech != "Redfort"
    assert (mech == squad) is stay_together


def test_it_withdraws_from_a_hopeless_fight_but_not_from_an_even_one():
    assert order_of(skirmish(defenders=4, battles="mechops")) == {"type": "withdraw", "node": NODE}
    assert order_of(skirmish(battles="mechops"))["type"] == "agree_to_mechops"


def test_a_card_that_a_player_made_up_doesnt_scare_it_off():
    club = campaign(battles="mechops")
    club.give("Blue", NODE)
    card = {
        "name": "Bluff",
        "weight": "medium",
        "walk": 5,
        "short": 9,
        "medium": 9,
        "long": 9,
        "armor": 40,
        "structure": 9,
    }
    club.do("Blue", "set_card", unit=club.add("Blue", NODE), card=card)
    club.attack(club.add("Red", "Northtown"))

    assert order_of(club)["type"] == "agree_to_mechops"


def test_it_hides_battle_armor_where_the_attacker_enters():
    club = campaign(battles="mechops")
    club.give("Blue", NODE)
    club.add("Blue", NODE, tons=20)
    squad = club.add("Blue", NODE, "battle_armor")
    club.attack(club.add("Red", "Northtown", tons=20))
    club.game.seat_bot("Blue", "heuristic")

    assert club.view("Blue")["sealed"]["Blue"]["hidden"] == {NODE: {squad: "north"}}
    assert club.battle()["agreed"] == ["Blue"]


@pytest.mark.parametrize(
    ("bots", "chart", "options"),
    [
        (["search", "rush"], "island", {"battles": "mechops", "turn_limit": 2}),
        (
            ["turtle", "raider", "elite_lance", "combined_arms"],
            "continent",
            {"battles": "mechops", "movement": "queued"},
        ),
        (["swarm", "rush", "heuristic", "gentle", "raider", "turtle"], "supercontinent", {"battles": "mechops"}),
        (["heuristic", "turtle"], "continent", {"battles": "battletech", "turn_limit": 1}),
    ],
)
def test_the_bots_play_a_campaign_to_its_end(bots, chart, options):
    factions = ["is", "clan", "wob", "comstar", "is", "clan"]
    players = [{"name": seat, "faction": faction} for seat, faction, _ in zip(SEATS, factions, bots, strict=False)]
    setup = {"players": players, "map": chart, "options": {"turn_limit": 4} | options}
    state = RULES.set_up(checked_setup(RULES, setup))
    seated = {seat: PLAYBOOK.bots[bot](Random(seat)) for seat, bot in zip(state.seats, bots, strict=True)}

    moved = {seat for seat, order in play_out(RULES, PLAYBOOK, state, seated, 1) if "route" in order.type_name()}

    assert state.result
    assert moved
