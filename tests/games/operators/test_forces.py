"""Force selection, and what else a setup is refused for."""

import pytest

import wartable
from tests.games.operators.helpers import RIFLE, blue, piece, red, refused, setup


def start(*reds, agreeing=(), ratio=None, **more):
    chosen = setup(*reds, blue("Bob"), **more)
    for side in chosen["sides"]:
        side["agrees_to_vehicles"] = side["seat"] in agreeing
    if ratio is not None:
        chosen["sides"][0]["force"]["models_per_independent"] = ratio
    return list(wartable.new("operators", chosen).view()["models"])[:-1]


def test_a_force_costs_250_pv_at_the_most():
    assert len(start(red("Scout", pv=50, count=5))) == 5
    with refused("forces", "251 PV"):
        start(red("Scout", pv=50, count=5), red("Dog", pv=1))


def test_a_house_may_change_the_limit():
    assert start(red("Ann", pv=300), numbers={"pv_limit": 300}) == ["Ann"]


def test_squads_have_no_minimums():
    assert start(red("Ann", squad="Assault"), red("Abe", squad="Heavy")) == ["Ann", "Abe"]


@pytest.mark.parametrize(("heroes", "ratio", "needed"), [(1, None, 3), (2, None, 6), (1, 5, 5), (2, 1, 2)])
def test_each_independent_needs_other_models(heroes, ratio, needed):
    independents = red("Hero", independent=True, count=heroes)

    assert len(start(independents, red("Scout", count=needed), ratio=ratio)) == heroes + needed
    with refused("forces", f"needs {needed}"):
        start(independents, red("Scout", count=needed - 1), ratio=ratio)


def test_a_book_may_let_an_independent_come_alone():
    assert start(red("Hero", independent=True), ratio=0) == ["Hero"]


@pytest.mark.parametrize("agreeing", [[], ["Red"], ["Blue"]])
def test_a_vehicle_needs_both_players_to_agree(agreeing):
    assert start(red("Jeep", vehicle=True), agreeing=["Red", "Blue"]) == ["Jeep"]
    with refused("forces", "Jeep"):
        start(red("Jeep", vehicle=True), agreeing=agreeing)


def test_every_breach_of_both_forces_is_named_at_once():
    with pytest.raises(wartable.Refused) as caught:
        start(red("Jeep", vehicle=True, independent=True, pv=260), blue("Brute", pv=240))

    for breach in ("Red team costs 260", "Independent", "vehicles", "Blue team costs 260"):
        assert breach in caught.value.reason


@pytest.mark.parametrize(
    ("models", "words"),
    [
        ([red("Ant", pv=1, count=50), red("Bee")], "51 models"),
        ([red("Ann", weapons=[RIFLE, RIFLE])], "two weapons"),
        ([red("Ann", benefit="Rerolls")], "leader"),
        ([red("Ann", weapons=[])], "no weapons"),
    ],
)
def test_a_force_that_makes_no_sense_is_refused(models, words):
    with refused("forces", words):
        start(*models)


def test_fighting_from_the_book_needs_no_weapons():
    assert start(red("Ann", weapons=[]), combat="reported") == ["Ann"]


def test_like_named_models_are_told_apart():
    assert len({*start(red("Bob"), red("Bob", count=2), red("Bob 2"))}) == 4


def test_people_fight_from_their_book_on_a_48_by_36_table_unless_they_say_otherwise():
    view = wartable.new("operators", {"sides": setup()["sides"]}).view()

    assert (view["options"]["combat"], view["field"]["width"], view["field"]["height"]) == ("reported", 48, 36)


@pytest.mark.parametrize(("scenario", "depth"), [("confrontation", 28), ("smash_and_grab", 18), ("ransom", 14)])
def test_a_table_has_to_hold_the_zones(scenario, depth):
    def on_table(height, **options):
        table = {"name": "Tray", "width": 30, "height": height}
        return wartable.new("operators", setup(scenario=scenario, **options) | {"table": table})

    assert on_table(depth).waiting
    assert on_table(12, play="companion").waiting
    with refused("ruling.4", f"{depth} inches deep"):
        on_table(depth - 0.5)
    with refused("ruling.4", "long edge"):
        on_table(31)


@pytest.mark.parametrize(("scenario", "rule"), [("smash_and_grab", "ruling.5"), ("ransom", "ruling.9")])
def test_a_table_has_to_leave_room_for_the_objective(scenario, rule):
    with refused(rule, "no room"):
        start(red("Ann"), scenario=scenario, terrain=[piece("blocking", 5, 11, 43, 25)])
