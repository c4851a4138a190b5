"""Scenes, cards and sides."""

import pytest

import wartable
from tests.games.mechops.helpers import SCENE, Skirmish, ace, brute, fight, mech, refused, setup
from wartable_games.mechops.rules.cards import shipped_cards
from wartable_games.mechops.rules.scenes import shipped_scenes


def sides(*cards, **fields):
    return [{"seats": [seat], "units": [{"card": card} for card in cards]} | fields for seat in ("Red", "Blue")]


def test_the_demo_is_four_against_four():
    game = wartable.new("mechops", seed=1)

    assert [unit["seat"] for unit in game.view()["units"].values()] == ["Red"] * 4 + ["Blue"] * 4


def test_there_are_cards_of_every_weight_and_three_scenes_that_all_start():
    assert {card.weight for card in shipped_cards().values()} == {"light", "medium", "heavy", "assault"}
    assert len(shipped_scenes()) == 3
    for scene in shipped_scenes():
        view = wartable.new("mechops", {"scene": scene, "sides": sides(*shipped_cards())}, seed=1).view()
        assert 2 <= len(view["zones"]) <= 5
        assert view["sides"]["Red"]["home"] != view["sides"]["Blue"]["home"]


def test_units_start_in_their_sides_zone_and_gain_its_starting_aspects():
    scene = SCENE | {"zones": [{"name": "West", "starting_aspects": ["Dug In"]}, *SCENE["zones"][1:]]}
    game = Skirmish(setup(ace(zone=None), brute(zone=None), mech("Crow", "Gold", zone=None)) | {"scene": scene})

    assert [game[name].zone for name in ("Ace", "Brute", "Crow")] == ["West", "East", "Woods"]
    assert "Dug In" in game["Ace"].aspects
    assert "Dug In" not in game["Brute"].aspects


def test_units_are_dealt_round_a_sides_seats_and_get_names_of_their_own():
    red, blue = sides(*["Light scout"] * 3)
    units = wartable.new("mechops", {"sides": [red | {"seats": ["Ann", "Bo"]}, blue]}).view()["units"]

    assert [unit["seat"] for unit in units.values()] == ["Ann", "Bo", "Ann", "Blue", "Blue", "Blue"]
    assert list(units)[:2] == ["Light scout", "Light scout 2"]
    assert {(unit["gunnery"], unit["piloting"], unit["operations"]) for unit in units.values()} == {(4, 3, 3)}


def test_a_unit_can_start_with_armor_missing():
    assert fight(ace(armor=0), brute())["Ace"].armor == 0


def test_a_card_that_lists_jump_as_an_aspect_can_jump():
    game = fight(ace(card={"aspects": ["Jump"]}), brute())

    game.do("move", to="Lake", jump=True)

    assert game["Ace"].zone == "Lake"


def test_a_scene_can_be_a_file_beside_the_setup(tmp_path):
    (tmp_path / "pit.toml").write_text('name = "The pit"\nzones = [{ name = "Floor" }]')
    side = '[[sides]]\nseats = ["{}"]\nunits = [{{ card = "Light scout" }}]\n'
    (tmp_path / "setup.toml").write_text('scene = "pit.toml"\n' + side.format("Red") + side.format("Blue"))

    assert wartable.new("mechops", tmp_path / "setup.toml").view()["scene"] == "The pit"


@pytest.mark.parametrize(
    ("changes", "rule", "words"),
    [
        ({"scene": "River vally"}, "setup", "Did you mean River valley?"),
        ({"sides": sides("Light scoot")}, "setup", "Did you mean Light scout?"),
        ({"sides": sides("Light scout", name="Us")}, "setup", "Two sides"),
        ({"sides": sides("Light scout", zone="Moon")}, "setup", "no zone"),
        ({"sides": sides("Light scout")[:1]}, "referee.setup", "sides"),
        ({"sides": sides()}, "referee.setup", "units"),
        ({"sides": sides("Light scout", seats=[])}, "referee.setup", "seats"),
        (setup(seats={"Blue": ["Red"]}), "referee.setup", "Two players"),
        (setup(seats={"Blue": ["organiser"]}), "referee.setup", "reserved"),
        (setup(ace(seat="Blue"), brute()), "setup", "not on the side"),
        (setup(ace(armor=7), brute()), "setup", "more armor"),
        (setup(ace(zone="Moon"), brute()), "setup", "no zone"),
        (setup(ace(aspects=["Prone"]), brute()), "setup", "rule of its own"),
        (setup(ace(gunnery=-1), brute()), "referee.setup", "gunnery"),
        (setup(ace(card={"structure": 0}), brute()), "referee.setup", "structure"),
        (setup(ace(card={"short": "1*"}), brute()), "referee.setup", "short"),
        (setup(ace(card={"weight": "huge"}), brute()), "referee.setup", "weight"),
        (setup(ace(card={"armour": 3}), brute()), "referee.setup", "armour"),
        (setup(round_limit=0), "referee.setup", "round_limit"),
        (setup(psr_cost="free"), "referee.setup", "forgone"),
        ({"scene": SCENE | {"zones": []}}, "referee.setup", "zones"),
        ({"scene": SCENE | {"zones": SCENE["zones"] * 2}}, "ruling.3", "two zones called West"),
        ({"scene": SCENE | {"borders": SCENE["borders"][:-1]}}, "ruling.3", "to East"),
        ({"scene": SCENE | {"borders": [["West", "Wods"]]}}, "ruling.3", "Did you mean Woods?"),
        ({"scene": SCENE | {"starts": ["Moon"]}}, "ruling.3", "Moon"),
        ({"scene": SCENE | {"zones": [z | {"column": 1, "row": 1} for z in SCENE["zones"]]}}, "ruling.3", "same"),
    ],
)
def test_a_bad_setup_is_refused(changes, rule, words):
    with refused(rule, words):
        wartable.new("mechops", setup() | changes)
