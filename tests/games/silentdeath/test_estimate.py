"""Agreeing to an estimate, a group's own tables, and the bot's judgement."""

from random import Random

import msgspec
import pytest

import wartable
from tests.games.silentdeath.helpers import Club, afterwards, battle, founded, refused, setup
from wartable.bots.bot import Choices
from wartable.engine.state import seen_by
from wartable_games.silentdeath.bots import PLAYBOOK
from wartable_games.silentdeath.rules import RULES
from wartable_games.silentdeath.rules.state import Campaign


def seen(club, seat):
    return seen_by(msgspec.convert(club.game.view(seat), Campaign), seat)


def advice(club, seat="Red", bot="heuristic", seed=1):
    view = seen(club, seat)
    decision = PLAYBOOK.bots[bot](Random(seed)).decide(view, Choices(RULES, view, seat))
    assert decision.reason.endswith(".")
    return decision.order.as_dict()


def test_an_estimate_takes_everybody_and_can_be_taken_back():
    club = battle()
    club.do("Red", "estimate_battle")
    assert (club.game.waiting, club.view["phase"]) == (["Blue"], "battle")
    with refused("ruling.20", "said so already"):
        club.do("Red", "estimate_battle")

    club.do("Red", "estimate_battle", agree=False)
    club.do("Blue", "estimate_battle")

    assert (club.game.waiting, club.view["phase"]) == (["Red"], "battle")
    assert not club.offered("Red", "estimate_battle", "type")


def test_a_bot_whose_ships_were_played_on_the_table_leaves_the_reports_to_the_organiser():
    club = battle()
    club.do("Blue", "stop_the_clock")
    club.game.submit("Red", PLAYBOOK.routine(seen(club, "Red"), "Red").as_dict())
    club.do("Blue", "report_ships")

    assert (club.game.waiting, club.night["reports"]) == (["organiser"], {})


def test_a_setup_changes_the_tables():
    tables = {"starting_points": 600, "points": {"operation": {"sweep": 7}}}
    club = Club(setup() | {"tables": tables})

    assert club.purse() == 600
    assert "Points for a battle on Sweep: 7 (usually 40)" in club.log()
    with pytest.raises(wartable.Refused, match="Did you mean starting_points"):
        Club(setup() | {"tables": {"starting_pints": 1}})


def test_a_correction_between_battles_counts_toward_the_limits():
    club = founded()
    club.correct("add_ship", owner="Red", ship_class="Wasp", skill=3)

    club.meet({"Red": "sweep"}, {"Blue": "sweep"})

    assert "Red goes Sweep, with at most 150 TPV" in club.log()


def test_the_bot_buys_its_way_out_of_elimination():
    """Three equal ships can't field a defensive force."""
    club = afterwards({"A1": {"fate": "destroyed"}, "A2": {"fate": "destroyed"}})

    while "Red" in club.game.waiting:
        club.game.submit("Red", advice(club))
    club.go_home()

    assert not club.player()["out"]
