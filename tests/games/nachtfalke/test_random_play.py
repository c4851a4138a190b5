"""Whole games: at random, by rote, and one to read."""

import os
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wartable
from tests.games.nachtfalke.chaos import Chaos, check, random_setup
from tests.games.nachtfalke.helpers import muster

TRANSCRIPT = Path(__file__).with_name("transcript.txt")


@pytest.mark.parametrize("players", range(2, 9))
def test_nothing_breaks_under_random_orders_and_corrections(players):
    Chaos(seed=players, players=players, dice="typed" if players == 3 else "server").play(400)


@settings(max_examples=20, deadline=None, database=None)
@given(seed=st.integers(0, 2**32), players=st.integers(2, 6), steps=st.integers(0, 250))
def test_every_treasury_equals_its_ledger(seed, players, steps):
    chaos = Chaos(seed, players)

    chaos.play(steps)

    ledger = Counter()
    for line in chaos.game.log():
        if line["topic"] == "ledger" and not line["undone"]:
            ledger[line["facts"]["seat"]] += line["facts"]["wp"]
    assert {seat: player["treasury"] for seat, player in chaos.game.view()["players"].items()} == ledger


@pytest.mark.parametrize("movement", ["alternate", "queued"])
@pytest.mark.parametrize("place", [0, -1], ids=["first", "last"])
def test_always_taking_the_same_choice_ends_the_game(place, movement):
    setup = random_setup(Random(1), players=3) | {"options": {"turn_limit": 6, "movement": movement}}
    game = wartable.new("nachtfalke", setup, seed=1)

    while not game.result:
        assert game.seq < 2000
        seat = game.waiting[place]
        game.submit(seat, game.choices(seat)[place])
    check(game)


def test_a_short_campaign_reads_as_its_transcript():
    """After a change that is meant, set UPDATE_TRANSCRIPTS=1 to write the file anew, and read the difference."""
    club = muster("is", "clan", turn_limit=2)
    club.do("Red", "buy", kind="mech", tons=50, name="Hunchback", pilot="Ilse", rating="regular")
    club.do("Red", "buy_ability", pilot="pA1", ability="tactical_genius")
    club.do("Blue", "buy", kind="mech", tons=35, name="Puma", pilot="Vlad", omni=True)
    club.do("Blue", "buy", kind="battle_armor", name="Elementals", pilot="Tseng")
    club.finish("muster")

    club.do("Red", "queue_route", unit="A1", path=["Northtown", "Nifleheim"])
    club.do("Red", "finish_moving")
    club.march("B1", "Southtown", "Nifleheim", rider="B2")
    club.finish("movement")
    hunchback = {"damage": "damaged", "ballistic": 1.5, "wounds": 1}
    club.fight("Red", {"A1": hunchback, "B1": {"damage": "destroyed", "pilot": "captured"}})
    club.do("Red", "demand_ransom", pilot="pB1", wp=25)
    club.do("Blue", "pay_ransom", pilot="pB1", wp=25)
    for order, fields in [("sell", {"unit": "B1"}), ("repair", {"unit": "A1"}), ("reload", {"unit": "A1"})]:
        club.do("Red", order, **fields)
    club.do("Red", "heal", pilot="pA1")
    club.do("Blue", "train", pilot="pB1")
    club.finish("allocation")

    club.march("A1", "Ford")
    club.finish("movement")
    club.finish("allocation")

    if os.environ.get("UPDATE_TRANSCRIPTS"):
        TRANSCRIPT.write_text(club.log("Red") + "\n", encoding="utf-8")
    assert club.log("Red").splitlines() == TRANSCRIPT.read_text(encoding="utf-8").splitlines()
