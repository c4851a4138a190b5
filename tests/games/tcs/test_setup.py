"""Profiles, forces, deployment and the end of a battle."""

import pytest

import wartable
from tests.games.tcs.helpers import (
    GUN,
    ORGANISER,
    SHIP,
    TANK,
    Game,
    battle,
    piece,
    rebels,
    refused,
    setup,
    ship,
    tank,
    troopers,
    undeployed,
    unit,
)
from wartable.tabletop.bases import overlaps


@pytest.mark.parametrize(
    ("profile", "words"),
    [
        (TANK | {"hull": 0}, "needs a hull"),
        (TANK | {"weapons": [GUN, GUN]}, "two weapons"),
        (TANK | {"weapons": [GUN | {"special": True}]}, "primary"),
        (TANK | {"weapons": [GUN | {"crew": "commander"}]}, "crew"),
        (TANK | {"carries": 1}, "no aircraft"),
        (TANK | {"kind": "infantry"}, "each casualty roll"),
        (SHIP | {"dial": []}, "isn't red"),
        (SHIP | {"dial": SHIP["dial"][:1] * 2}, "twice"),
        (SHIP | {"actions": ["charge"]}, "can't charge"),
        (SHIP | {"weapons": [GUN | {"range": 0}]}, "blade"),
    ],
)
def test_a_bad_profile_is_refused(profile, words):
    with refused("ruling.21", words):
        Game(setup(unit("Red", "It", profile, 0, 0), troopers()))


@pytest.mark.parametrize(
    ("wanted", "rule", "words"),
    [
        (setup(unit("Red", "It", "X-Wnig", 0, 0), troopers()), "ruling.20", "Did you mean X-Wing?"),
        (setup(mode="space"), "ruling.20", "in space"),
        (setup() | {"table": "Hoth"}, "ruling.20", "no table"),
        (setup(terrain=[piece("woods", 40, 0, 50, 5)]), "ruling.20", "off the"),
        (setup(terrain=[piece("blocking", 0, 0, 48, 6)]), "ruling.20", "no room"),
        (setup(rebels(carried=True), troopers()), "ruling.16", "hold 0 squads"),
        (setup(rebels(special="Bow"), troopers()), "rebels", "PLX-1"),
        (setup(rebels()), "referee.setup", ""),
    ],
)
def test_a_bad_setup_is_refused(wanted, rule, words):
    with refused(rule, words):
        Game(wanted)


@pytest.mark.parametrize(("name", "size"), [("space", (36, 36)), ("demo", (48, 36))])
def test_the_usual_tables(name, size):
    field = wartable.new("tcs", name, seed=1).view()["field"]

    assert (field["width"], field["height"]) == size


def test_initiative_is_rolled_again_on_a_tie_and_deploys_first():
    game = Game(setup())

    game.roll(7, 7, 3, 9)

    assert game.game.waiting == [game.view["initiative"]] == ["Blue"]


def test_sides_deploy_within_six_inches_choosing_altitude_and_special_weapon():
    game = undeployed(rebels(special=None), ship("Blue", "Bandit", 0, 0))
    with refused("ruling.20", "6.3 inches"):
        game.do("deploy", unit="Rebels", x=10, y=5.5, special="PLX-1")
    with refused("rebels", "PLX-1 or Grenade Launcher"):
        game.do("deploy", unit="Rebels", x=10, y=5)

    game.do("deploy", unit="Rebels", x=10, y=5, special="PLX-1")
    game.do("deploy", unit="Bandit", x=10, y=55, altitude="low")

    assert (game["Rebels"].special, game["Bandit"].altitude) == ("PLX-1", "low")
    assert game.at("Bandit") == (10, 55, 180)


@pytest.mark.parametrize(("lost", "winners"), [([], []), (["Tank"], ["Red"]), (["Tank", "More"], ["Blue"])])
def test_at_the_turn_limit_the_side_that_destroyed_more_points_wins(lost, winners):
    game = battle(rebels(), rebels(x=30, name="More"), troopers(), tank(x=10), turn_limit=1)
    for name in lost:
        game.correct(name, status="removed")

    game.next_turn()

    assert game.game.result["winners"] == winners


@pytest.mark.parametrize(
    ("mode", "options", "ends"), [("ground", {}, True), ("ground", {"turn_limit": 0}, False), ("space", {}, False)]
)
def test_the_usual_limit_is_twelve_turns_on_the_ground_and_none_in_space(mode, options, ends):
    game = battle(ship("Red", "Ace", 10, 12), ship("Blue", "Bandit", 40, 50), mode=mode, **options)
    game.do("correct_turn", by=ORGANISER, turn=12)

    game.next_turn()

    assert bool(game.game.result) == ends


def test_a_player_may_concede_at_any_time():
    game = battle()

    game.do("concede", by="Blue")

    assert game.game.result["winners"] == ["Red"]


def test_deploying_the_rest_puts_no_aircraft_over_a_squad():
    game = undeployed(rebels(), ship("Red", "Ace", 0, 0), troopers())
    for _ in range(2):
        game.do("deploy_the_rest")
    assert not overlaps(game.state.units["Rebels"].base, game.state.units["Ace"].base)


def test_the_demo_has_its_turn_limit_among_its_options():
    assert wartable.new("tcs").view()["options"]["turn_limit"] == 12
