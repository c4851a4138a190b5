"""Initial setup, the HPG start, and setups and maps that are at fault."""

import pytest

import wartable
from tests.games.nachtfalke.helpers import MAP, Club, muster, place, refused

TWO = [{"name": "Red"}, {"name": "Blue"}]


def players(count):
    return [{"name": f"Player {number}"} for number in range(count)]


@pytest.mark.parametrize(("count", "wp"), [(2, 200), (3, 150), (4, 100), (5, 100), (6, 100)])
def test_the_opening_warchest_depends_on_the_number_of_players(count, wp):
    club = muster(*["is"] * count)

    assert [club.wp(seat) for seat in club.seats] == [wp] * count


def test_the_highest_roll_chooses_first_and_only_the_tied_roll_again():
    club = Club(["is"] * 3)

    club.roll(5, 5, 9)
    club.roll(11, 12)

    assert club.view()["pending"] == ["Gold", "Blue", "Red"]
    with refused("setup", "Gold's turn"):
        club.do("Red", "choose_base", node="Redfort")


@pytest.mark.parametrize(
    ("node", "rule", "words"),
    [("Redfort", "setup", "Red holds"), ("Mine", "setup", "not a military base"), ("Blufort", "nodes", "Bluefort?")],
)
def test_a_start_is_a_free_military_base(node, rule, words):
    club = Club()
    club.roll_as_usual()
    club.do("Red", "choose_base", node="Redfort")

    with refused(rule, words):
        club.do("Blue", "choose_base", node=node)


@pytest.mark.parametrize("faction", ["is", "clan"])
def test_other_factions_cannot_start_at_an_hpg(faction):
    club = Club([faction, "is"])
    club.roll_as_usual()

    with refused("hpg"):
        club.do("Red", "choose_base", node="Relay")


def started_at_the_hpg(faction):
    club = Club([faction, "is"])
    club.roll_as_usual()
    club.do("Red", "choose_base", node="Relay")
    club.do("Blue", "choose_base", node="Bluefort")
    return club


@pytest.mark.parametrize("faction", ["comstar", "wob"])
def test_a_starting_hpg_is_a_base_that_pays_10_wp(faction):
    club = started_at_the_hpg(faction)

    club.do("Red", "buy", kind="mech", tons=20)
    club.finish("muster")

    assert club.unit("A1")["node"] == "Relay"
    assert club.wp("Red") == 200 - 40 + 20 + 10


def test_a_captured_starting_hpg_pays_10_wp_but_is_no_base():
    """Ruling 3."""
    club = started_at_the_hpg("wob")
    club.give("Blue", "Relay")
    club.give(None, "Bluefort")

    club.start("resources")

    assert club.wp("Blue") == 200 + 10
    with refused("losing_a_base"):
        club.do("Blue", "buy", kind="battle_armor")


def test_a_starting_force_can_have_abilities_but_no_training():
    club = muster()
    club.do("Red", "buy", kind="mech", tons=20, rating="regular")

    club.do("Red", "buy_ability", pilot="pA1", ability="toughness")

    assert club.wp("Red") == 200 - 40 - 60 - 30
    with refused("turn"):
        club.do("Red", "train", pilot="pA1")


@pytest.mark.parametrize(("count", "nodes"), [(2, 15), (3, 37), (6, 37), (7, 61), (10, 61)])
def test_the_map_grows_with_the_players(count, nodes):
    assert len(wartable.new("nachtfalke", {"players": players(count)}).view()["nodes"]) == nodes


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ({}, "players is missing"),
        ({"players": TWO[:1]}, "players: expected a list no shorter than 2"),
        ({"players": [{"name": "Red"}, {"name": "red"}]}, "Two players are called red"),
        ({"players": [{"name": "Red"}, {"name": "Organiser"}]}, "reserved"),
        ({"players": [{"name": "Red"}, {"name": " "}]}, "players no. 2, name"),
        ({"players": [{"name": "Red", "faction": "pirates"}, TWO[1]]}, "players no. 1, faction: 'pirates'"),
        ({"players": TWO, "options": {"turn_limt": 3}}, "Did you mean turn_limit?"),
        ({"players": TWO, "options": {"turn_limit": 0}}, "options, turn_limit"),
        ({"players": TWO, "options": {"sell_at": "market"}}, "anywhere or base"),
        ({"players": TWO, "map": MAP | {"nodes": [*MAP["nodes"], place("Port", "XX", 1, 1)]}}, "no. 17, type"),
        ({"players": TWO, "map": MAP | {"routes": [["Mine"]]}}, "routes no. 1"),
    ],
)
def test_a_faulty_setup_names_its_field(setup, words):
    with refused("referee.setup", words):
        wartable.new("nachtfalke", setup)


@pytest.mark.parametrize(
    ("chart", "words"),
    [
        ("atlantis", "There is no map 'atlantis'"),
        ("island", "3 players need 3 military bases"),
        (MAP | {"nodes": [*MAP["nodes"], place("Mine", "M", 1, 1)]}, "no. 17 is a second Mine"),
        (MAP | {"nodes": [*MAP["nodes"], place("Port", "SC", 0, 0)]}, "Nifleheim and Port on the same spot"),
        (MAP | {"nodes": [*MAP["nodes"], place("Port", "SC", 1, 1)]}, "No route on the map leads to Port"),
        (MAP | {"routes": [["Mine", "Mine"]]}, "no. 1 leads from Mine to itself"),
        (MAP | {"routes": [["Mine", "Rellay"]]}, "Did you mean Relay?"),
    ],
)
def test_a_faulty_map_names_the_cause(chart, words):
    with refused("ruling.1", words):
        wartable.new("nachtfalke", {"players": players(3), "map": chart})
