"""Whole campaigns: at random, and two nights that read as their transcripts."""

import os
import random
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wartable
from tests.games.silentdeath import chaos
from tests.games.silentdeath.dogfight import agreed
from tests.games.silentdeath.helpers import MISSILE, ORGANISER, TORPEDO, founded, ship
from wartable_games.silentdeath.rules.state import Campaign

TRANSCRIPT = Path(__file__).with_name("transcript.txt")


@pytest.mark.parametrize("players", range(2, 9))
def test_stray_orders_and_corrections_break_nothing(players):
    chaos.play(players, players)


@pytest.mark.parametrize("place", [0, -1])
def test_always_taking_the_first_or_the_last_choice_ends_the_campaign(place):
    chaos.play(1, 3, strays=0, place=place)


@settings(max_examples=4, deadline=None, database=None)
@given(st.integers(0, 2**32))
def test_every_purse_equals_its_ledger_through_undos_and_corrections(seed):
    chance = random.Random(seed)
    game = wartable.new("silentdeath", chaos.any_setup(chance, 3), seed=seed)
    for step in range(1, 161):
        if not game.result:
            seat, luck = chance.choice(game.waiting), chance.random()
            if luck < 0.6:
                game.submit(seat, chance.choice(game.choices(seat)))
            with suppress(wartable.Refused):
                if luck > 0.85:
                    game.undo(chance.choice([seat, ORGANISER]))
                elif luck > 0.75:
                    game.submit(
                        ORGANISER, {"type": "correct_purse", "player": seat, "change": chance.choice([0.1, -0.5])}
                    )
                elif luck > 0.6:
                    game.submit(*chaos.stray(msgspec.convert(game.view(), Campaign), chance))
        if step % 40 == 0:
            ledger = [line["facts"] for line in game.log() if line["topic"] == "ledger" and not line["undone"]]
            for seat, player in game.view()["players"].items():
                assert Fraction(player["purse"]) == sum(Fraction(f["points"]) for f in ledger if f["seat"] == seat)


def compare(club, transcript):
    """After a change that is meant, set UPDATE_TRANSCRIPTS=1 to write the file anew, and read the difference."""
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        transcript.write_text(club.log("Red") + "\n", encoding="utf-8")
    assert club.log("Red") + "\n" == transcript.read_text(encoding="utf-8")


def test_a_club_night_reads_as_its_transcript():
    fleets = {"Red": [ship("Wasp", 5, 3), *[ship()] * 3], "Blue": [ship()] * 4}
    club = founded(fleets=fleets, early_sessions=1, session_limit=1)
    club.do("Red", "attend")
    club.do("Blue", "attend")
    club.do("Red", "choose_operation", operation="defensive")
    club.do("Blue", "choose_operation", operation="sweep")
    club.commit(roll=False)
    club.roll(5, 2)
    club.do("Blue", "mark", ship="B1", news="pilot_ejected")
    club.do("Red", "end_turn", 3, 3, 1, 4, turn=1)
    club.report({"A1": {"damage": 9, "patched": 1, "spent": {MISSILE: 7, TORPEDO: 1}}, "B2": {"damage": 5}})
    club.do("Red", "share_prizes", prizes={"B1": "Red"})
    club.do("Red", "cannibalize", donor="B1", ship="A1", boxes=4)
    club.do("Red", "refit")
    club.do("Red", "roll_to_improve", 8, crew="cA1", skill="piloting")
    club.do("Red", "improve", crew="cA1")
    club.do("Blue", "buy_ships", ships=[{"ship_class": "Wasp II"}])
    club.go_home()

    compare(club, TRANSCRIPT)


def test_a_battle_in_the_referee_reads_as_its_transcript():
    """The ships meet in the middle of the map and stay there, each firing all that it has."""
    club = agreed(red="defensive")
    while club.view["phase"] == "battle":
        seat, fight = club.game.waiting[0], club.night["fight"]
        order = club.game.choices(seat)[0]
        if order["type"] == "fly":
            place = fight["places"][order["ship"]]
            order |= {"to": place["hex"][:2] + ("18" if seat == "Red" else "13"), "facing": place["facing"]}
        club.game.submit(seat, order)
    club.confirm()

    compare(club, TRANSCRIPT.with_name("fight_transcript.txt"))
