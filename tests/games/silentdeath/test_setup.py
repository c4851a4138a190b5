"""Setups, catalogues and Houses."""

from collections import Counter

import pytest

import wartable
from tests.games.silentdeath.helpers import CATALOGUE, SEATS, Club, design, refused, setup


def unhoused(players, **more):
    return {"players": [{"name": seat} for seat in SEATS[:players]]} | more


def test_the_sample_is_marked_and_has_6_houses_and_20_classes():
    view = wartable.new("silentdeath").view()

    assert (view["catalogue"], len(view["houses"]), len(view["classes"])) == ("Sample catalogue", 6, 20)


def test_players_choose_different_houses():
    club = Club(unhoused(2))
    club.do("Blue", "choose_house", house="Brine")
    with refused("houses", "Brine is taken"):
        club.do("Red", "choose_house", house="Brine")
    with refused("houses", "no House"):
        club.do("Red", "choose_house", house="Usher")
    club.do("Red", "choose_house", house="Fallow")

    assert (club.view["phase"], club.purse("Red"), club.purse("Blue")) == ("founding", 500, 500)


def test_houses_can_be_diced_for():
    club = Club(unhoused(2, dice="typed", options={"houses": "diced"}))
    club.roll(2, 2)

    assert [club.player(seat)["house"] for seat in ("Red", "Blue")] == ["Brine", "Corvane"]


@pytest.mark.parametrize(("players", "shares"), [(6, [1] * 6), (7, [2] + [1] * 5), (8, [2, 2, 1, 1, 1, 1])])
def test_houses_are_shared_no_more_than_they_must_be(players, shares):
    club = Club(unhoused(players))
    for seat in club.game.seats:
        club.game.submit(seat, club.game.choices(seat)[0])

    assert list(Counter(player["house"] for player in club.view["players"].values()).values()) == shares


@pytest.mark.parametrize(
    ("changes", "rule", "words"),
    [
        (unhoused(1), "referee.setup", "players"),
        ({"players": [{"name": str(number)} for number in range(9)]}, "referee.setup", "players"),
        ({"players": [{"name": "Red"}, {"name": "red"}]}, "referee.setup", "Two players"),
        ({"players": [{"name": "Red"}, {"name": "Organiser"}]}, "referee.setup", "reserved"),
        ({"players": [{"name": "Red", "house": "Ash"}, {"name": "Blue"}]}, "houses", "no House"),
        ({"players": [{"name": seat, "house": "Oak"} for seat in SEATS[:2]]}, "houses", "taken"),
        ({"options": {"full_house": "maybe"}}, "referee.setup", "full_house"),
        ({"options": {"session_limit": 0}}, "referee.setup", "session_limit"),
        ({"catalogue": "official"}, "referee.setup", "catalogue"),
    ],
)
def test_a_bad_setup_is_refused(changes, rule, words):
    with refused(rule, words):
        Club(setup() | changes)


@pytest.mark.parametrize(
    ("extra", "rule", "words"),
    [
        (design("Wasp"), "ruling.1", "two classes called Wasp"),
        (design("Odd", ew=1), "ruling.1", "no escort"),
        (design("Odd", ammunition=[{"item": "decoy", "count": 1}] * 2), "ruling.1", "twice"),
        (design("Odd", ammunition=[{"item": "torpedo", "count": 1}]), "ruling.15", "mark"),
        (design("Odd", ammunition=[{"item": "c_torp", "count": 1, "size": 5}]), "ruling.15", "clusters"),
        (design("Odd", 0), "referee.setup", "points"),
        (design("Odd", category="barge"), "referee.setup", "category"),
    ],
)
def test_a_bad_class_is_refused(extra, rule, words):
    with refused(rule, words):
        Club(setup() | {"catalogue": CATALOGUE | {"classes": [*CATALOGUE["classes"], extra]}})


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        ({"name": "Oak"}, "two Houses"),
        ({"name": "Ash", "limited": ["Wsap"]}, "Did you mean Wasp?"),
        ({"name": "Ash", "hires": ["Yew"]}, "no House"),
    ],
)
def test_a_bad_house_is_refused(extra, words):
    with refused("ruling.1", words):
        Club(setup() | {"catalogue": CATALOGUE | {"houses": [*CATALOGUE["houses"], extra]}})


def test_a_catalogue_must_allow_a_starting_fleet():
    catalogue = {"name": "Dear", "classes": [design("Big", 200, public=True)], "houses": [{"name": "Oak"}]}
    with refused("ruling.19", "Oak"):
        Club(unhoused(2, catalogue=catalogue))
