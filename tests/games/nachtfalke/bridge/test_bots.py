"""Resolving a battle now, a group's own tables, and the bot's judgement."""

from random import Random

import msgspec
import pytest

import wartable
from tests.games.nachtfalke.bridge.helpers import NODE, begin, turn_of
from tests.games.nachtfalke.helpers import campaign, refused, skirmish
from wartable.bots.bot import Choices
from wartable_games.nachtfalke.bots import PLAYBOOK
from wartable_games.nachtfalke.bridges.ruleset import RULES
from wartable_games.nachtfalke.bridges.state import LinkedCampaign


def seen(club, seat):
    return msgspec.convert(club.view(seat), LinkedCampaign)


def advice(club, seat="Red"):
    view = seen(club, seat)
    decision = PLAYBOOK.bots["heuristic"](Random(1)).decide(view, Choices(RULES, view, seat))
    assert decision.reason.endswith(".")
    return decision.order.as_dict()


def test_resolving_a_battle_now_takes_the_other_sides_consent():
    club = skirmish()
    club.do("Red", "resolve_now", node=NODE)
    assert (club.waiting, club.view()["links"]) == (["Blue"], {})
    with refused("resolve_now", "asked already"):
        club.do("Red", "resolve_now", node=NODE)

    club.do("Red", "resolve_now", node=NODE, agree=False)

    assert (club.waiting, club.battle()["agreed"]) == (["Red", "Blue"], [])
    assert "resolve_now" not in {choice["type"] for choice in club.game.choices("Red")}


def test_a_fight_can_be_handed_to_the_bot_and_taken_back():
    club = begin(skirmish(seed=1))
    turn_of(club, "A1")

    club.submit("Red", "resolve_now", node=NODE)
    assert club.waiting == ["Blue"]
    assert "(Red) fires on" in club.log()

    club.submit("Red", "resolve_now", node=NODE, agree=False)
    assert turn_of(club, "A1") == "Red"
    assert club.waiting == ["Red"]


def test_a_bot_offers_the_bridge_and_leaves_a_report_from_the_table_to_the_organiser():
    club = skirmish()
    club.game.submit("Red", PLAYBOOK.routine(seen(club, "Red"), "Red").as_dict())
    assert (club.battle()["agreed"], club.waiting) == (["Red"], ["Blue"])

    club.do("Blue", "report", node=NODE, winner="Blue")

    assert PLAYBOOK.routine(seen(club, "Red"), "Red").as_dict()["type"] == "dispute"
    assert advice(club)["type"] == "dispute"


def test_the_bot_disputes_a_report_that_rewrites_its_fight():
    club = begin(skirmish())
    club.submit("Blue", "in_fight", node=NODE, order={"type": "concede"})
    assert advice(club)["type"] == "confirm"

    club.do("Blue", "dispute", node=NODE)
    club.do("Blue", "report", node=NODE, winner="Blue")

    assert advice(club)["type"] == "dispute"


@pytest.mark.parametrize(("defender", "goes_to"), [("battle_armor", NODE), ("mech", "Mine")])
def test_the_bot_attacks_a_squad_but_slips_away_from_an_assault_mech(defender, goes_to):
    club = campaign()
    club.give("Red", "Northtown", "Suburb", "Relay")
    club.give("Blue", NODE)
    club.add("Red", "Northtown", tons=30)
    club.add("Blue", NODE, defender, 100)
    club.start("movement")

    assert advice(club) == {"type": "move", "unit": "A1", "to": goes_to}


def test_the_bot_stays_on_a_node_that_it_is_about_to_take():
    club = campaign()
    club.add("Red", "Mine", "battle_armor")
    club.start("movement")

    assert advice(club) == {"type": "pass"}


def test_a_setup_changes_the_tables():
    tables = {"starting_wp": {"2": 500}, "prices": {"mech_50": {"is": 90}}, "nodes": {"MB": {"tax": 33}}}
    game = wartable.new("nachtfalke", {"players": [{"name": "Red"}, {"name": "Blue"}], "tables": tables}, seed=1)
    for _ in game.seats:
        game.submit(game.waiting[0], game.choices(game.waiting[0])[0])

    game.submit("Red", {"type": "buy", "kind": "mech", "tons": 50})
    assert game.view()["players"]["Red"]["treasury"] == 500 - 90
    for seat in game.seats:
        game.submit(seat, {"type": "done"})
    assert "Red collects taxes from 1 node (+33 WP)." in [line["text"] for line in game.log()]


@pytest.mark.parametrize(
    ("tables", "complaint"),
    [
        ({"nodes": {"MB": {"tux": 1}}}, "Did you mean nodes.MB.tax"),
        ({"healing": "lots"}, "healing must be a number"),
        ({"force_limit": 0}, "force_limit: expected a whole number of at least 1"),
    ],
)
def test_a_figure_that_doesnt_fit_is_refused(tables, complaint):
    with pytest.raises(wartable.Refused, match=complaint):
        wartable.new("nachtfalke", RULES.shipped_setup("demo") | {"tables": tables})
