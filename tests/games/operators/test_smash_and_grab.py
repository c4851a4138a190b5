"""Smash and Grab."""

import pytest

import wartable
from tests.games.operators.helpers import KILL, Game, before_the_raid, blue, both_ways, piece, raid, red, refused, setup

ANN, FAR_GUARD = red("Ann", 24, 20), blue("Bob", 2, 34)
FAST_ANN = red("Ann", 24, 20, mp=20)  # beside miniatures, she reaches the holding area in one move
HALF_A_PRISONER = 25 / 25.4 / 2
PINS_FROM = 24 + HALF_A_PRISONER + 12.5  # the x of a guard who is 12 inches to the right of Prisoner 1


def released(*guards, **more):
    """At the prisoners' move of turn 1."""
    game = raid(FAST_ANN, *guards or [FAR_GUARD], **more)
    game.move("Ann", 24, 24, inches=18, enters_holding_area=True)
    game.hold()
    return game


def run(game, x, y):
    game.do("move_prisoner", prisoner="Prisoner 1", x=x, y=y)


@pytest.mark.parametrize(("roll", "prisoners"), list(enumerate([1, 1, 2, 2, 3, 3, 4, 4, 5, 5], start=1)))
def test_1d5_is_a_d10_halved_and_rounded_up(roll, prisoners):
    game = before_the_raid()
    game.do("place_holding_area", roll, by="Blue", x=24)

    assert len(game.state.prisoners) == prisoners


def test_the_defender_puts_the_holding_area_on_its_front_line():
    game = before_the_raid(terrain=[piece("blocking", 20, 25, 22, 26)])

    with refused("ruling.2", "Blue's go"):
        game.do("place_holding_area", by="Red", x=10)
    for x, words in {2.99: "edge", 45.01: "edge", 17.01: "terrain", 21: "terrain"}.items():
        with refused("ruling.5", words):
            game.do("place_holding_area", x=x)
    game.do("place_holding_area", 1, x=17)
    assert game.view["holding_area"] == {"left": 14, "bottom": 24, "right": 20, "top": 28}


def test_the_defender_has_12_inches_the_attacker_6_and_the_prisoners_the_holding_area():
    game = before_the_raid(red("Ann"), blue("Bob"))
    game.do("place_holding_area", 1, x=24)

    for model, x, inside, outside in (
        ("Bob", 10, 24.5, 24.49),
        ("Prisoner 1", 24, 27.5, 27.51),
        ("Ann", 10, 5.5, 5.51),
    ):
        with refused("ruling.5", "wholly inside"):
            game.do("deploy", model=model, x=x, y=outside)
        game.do("deploy", model=model, x=x, y=inside)
    assert game.state.turn == 1


def test_the_second_seat_may_attack_from_the_near_edge():
    game = Game(setup(scenario="smash_and_grab") | {"attacker": "Blue"}, 5)
    game.do("place_holding_area", 1, by="Red", x=24)
    models = game.deployed(()).state.models.values()

    assert all(model.base.y < 6 if model.seat == "Blue" else model.base.y > 24 for model in models)


def test_entering_the_holding_area_releases_all_and_touching_it_none():
    game = raid(ANN, FAR_GUARD, prisoners=3)
    game.move("Ann", 24, 23.5)
    assert not game.state.released

    game.move("Ann", 24, 23.51)
    assert game.summary.count("free to run") == 3


def test_passing_through_releases_too():
    game = raid(red("Ann", 22, 23), FAR_GUARD)
    game.move("Ann", 22, 29)

    assert game.state.released


def test_a_defender_releases_nobody_and_held_prisoners_stay():
    game = raid(ANN, blue("Bob", 19, 26))
    game.end("Ann")
    game.move("Bob", 22, 26)
    game.hold()

    assert (game.state.turn, game.state.released, game.at("Prisoner 1")) == (2, False, (24, 24.5))
    companion = raid(ANN, FAR_GUARD, play="companion")
    companion.end("Ann")
    with refused("ruling.6"):
        companion.move("Bob", inches=1, enters_holding_area=True)


def test_prisoners_are_markers():
    game = raid(ANN, FAR_GUARD, combat="reported")

    with refused("referee.orders"):
        game.move("Prisoner 1", 24, 20)
    with refused("ruling.6"):
        game.report("Ann", "Bob", **{"Prisoner 1": 1})
    game.end("Ann")
    with refused("ruling.6"):
        game.report("Bob", "Prisoner 1")


def test_the_attacker_moves_them_after_all_activations():
    game = raid(ANN, FAR_GUARD)
    game.move("Ann", 24, 28)

    with refused("ruling.2"):
        game.do("run_for_it", by="Red")
    game.end("Bob")
    with refused("ruling.2", "Red's go"):
        game.do("run_for_it", by="Blue")
    game.do("run_for_it", by="Red")
    assert (game.state.turn, game.at("Prisoner 1")) == (2, (24, 16.5))


@pytest.mark.parametrize("to", [(24, 16.5), (24, 20.5), (30.92, 20.5)])
def test_a_prisoner_goes_up_to_8_inches_and_4_nearer_the_edge(to):
    game = released()

    for wrong in ((24, 16.49), (24, 20.51), (30.94, 20.5), (24, 24.5), (24, 28.5)):
        with refused("ruling.7"):
            run(game, *wrong)
    run(game, *to)
    assert game.at("Prisoner 1") == to


def test_a_prisoner_moves_once_a_turn():
    game = released(prisoners=2)
    run(game, 24, 20)

    with refused("ruling.7", "this turn"):
        run(game, 24, 16)
    game.do("run_for_it")
    assert (game["Prisoner 1"].base.y, game["Prisoner 2"].base.y) == pytest.approx((20, 16 + HALF_A_PRISONER))


def test_leaving_the_table_needs_no_4_inches():
    game = released()
    game.place("Prisoner 1", 24, 2.5)

    with refused("ruling.7"):
        run(game, 24, 0.6)
    run(game, 25, -3)
    assert game.outcome == ("Red", "major")


@pytest.mark.parametrize(("x", "phase"), [(PINS_FROM, "activations"), (PINS_FROM + 0.01, "prisoners")])
def test_a_defender_within_12_inches_pins(x, phase):
    game = released(blue("Bob", x, 24.5))

    assert game.state.phase == phase
    assert ("pinned by Bob" in game.summary) == (x == PINS_FROM)


def test_each_prisoner_is_checked_for_itself():
    game = raid(ANN, blue("Bob", PINS_FROM, 24.5), prisoners=2)
    game.place("Prisoner 2", 22, 24.5)
    game.move("Ann", 24, 24)
    game.hold()

    with refused("ruling.7", "pinned by Bob"):
        run(game, 24, 17)
    game.do("run_for_it")
    assert (game.at("Prisoner 1"), game.at("Prisoner 2")) == ((24, 24.5), (22, 16.5))


def test_the_check_comes_just_before_the_move():
    game = raid(ANN, blue("Bob", 30, 24.5), blue("Bea", 42, 24.5))
    game.move("Ann", 24, 24)
    game.attack("Ann", "Bob", *KILL)
    game.end("Ann")

    with game.trying():
        game.move("Bea", 34, 24.5)
        assert "Prisoner 1 is pinned by Bea." in game.log
    game.end("Bea")
    assert game.state.phase == "prisoners"


def test_a_prisoner_may_run_towards_a_defender():
    game = released(blue("Bob", 24, 10))
    run(game, 24, 16.5)

    assert "pinned by Bob" in game.summary


def test_where_a_wall_leaves_no_such_move_it_takes_the_shortest_way():
    game = released(terrain=[piece("blocking", 8, 18, 36, 19)])
    game.place("Prisoner 1", 24, 19.5)

    with refused("ruling.7"):
        run(game, 16, 19.5)
    game.do("run_for_it")
    assert game["Prisoner 1"].base.centre == pytest.approx((32, 19.5), abs=0.05)


def test_the_shortest_way_gives_place_to_a_move_that_gains_4_inches():
    game = released(terrain=[piece("blocking", 2, 18, 44, 19)])
    game.do("run_for_it")

    assert game["Prisoner 1"].base.centre == pytest.approx((30.8, 20.5), abs=0.15)  # towards the wall's nearer end


def test_with_no_way_out_it_stays():
    game = released(terrain=[piece("blocking", 0, 18, 48, 19)])
    game.place("Prisoner 1", 24, 20)
    game.do("run_for_it")

    assert game.at("Prisoner 1") == (24, 20)
    assert "no way out" in game.log


def test_a_house_may_change_the_pinning_range_and_the_pace():
    game = released(blue("Bob", 31.01, 24.5), numbers={"pinning_range": 6, "prisoner_mp": 12})

    with refused("ruling.7", "6 inches nearer"):
        run(game, 24, 18.51)
    run(game, 24, 12.5)


def test_no_call_releases_or_rescues_sooner_than_the_moves_allow():
    """The zones are 18 inches apart, and the holding area is 24 from the attacker's edge."""
    game = raid(FAST_ANN, FAR_GUARD, play="companion")
    game.move("Ann", inches=10)
    with refused("companion", "at least 8 inches"):
        game.move("Ann", inches=7.9, enters_holding_area=True)
    game.move("Ann", inches=8, enters_holding_area=True)

    for left in (24, 16):
        game.hold()
        with refused("ruling.7", f"at least {left} inches"):
            game.do("move_prisoner", prisoner="Prisoner 1", off=True)
        game.do("move_prisoner", prisoner="Prisoner 1")
    game.hold()
    game.do("move_prisoner", prisoner="Prisoner 1", off=True)
    assert game.outcome == ("Red", "major")


def test_beside_miniatures_the_players_say_who_is_pinned():
    game = released(play="companion")

    for fields in ({"pinned_by": ["Ann"]}, {"pinned_by": ["Bob"], "off": True}):
        with refused("ruling.7"):
            game.do("move_prisoner", prisoner="Prisoner 1", **fields)
    with refused("companion"):
        game.do("run_for_it")
    game.do("move_prisoner", prisoner="Prisoner 1", pinned_by=["Bob"])
    assert "pinned by Bob" in game.summary
    game.hold()
    game.do("move_prisoner", prisoner="Prisoner 1")
    assert "Prisoner 1 | released" in game.summary


@both_ways
@pytest.mark.parametrize(
    ("prisoners", "rescued", "outcome", "last_turn"),
    [(1, 1, ("Red", "major"), 3), (3, 2, ("Red", "solid"), 6), (3, 1, ("Blue", "solid"), 6)],
)
def test_a_raid_is_played_to_each_victory(play, prisoners, rescued, outcome, last_turn):
    """The first so many run 24 inches in three turns. Bob pins the others where they are."""
    game = raid(FAST_ANN, FAR_GUARD, prisoners=prisoners, play=play)
    for number in game.either(range(prisoners)):
        game.place(f"Prisoner {number + 1}", (24 if number < rescued else 5) + number, 24 + HALF_A_PRISONER)
    game.move("Ann", 24, 24, inches=18, enters_holding_area=True)

    while not game.outcome:
        state = game.state
        if state.phase == "activations":
            game.hold()
        elif state.on_screen:
            game.do("run_for_it")
        else:
            name = next(name for name, each in state.prisoners.items() if each.status == "active" and not each.done)
            call = {"off": state.turn == 3} if int(name[-1]) <= rescued else {"pinned_by": ["Bob"]}
            game.do("move_prisoner", prisoner=name, **call)

    assert (game.outcome, game.state.turn, game.state.rescued) == (outcome, last_turn, rescued)


@both_ways
def test_with_the_attackers_dead_before_the_release_the_defender_wins(play):
    game = raid(ANN, blue("Bob", 20, 26), play=play)
    game.end("Ann")
    game.attack("Bob", "Ann", *KILL)

    assert game.outcome == ("Blue", "solid")


def test_released_prisoners_run_on_without_an_escort():
    game = released()
    game.correct("model", model="Ann", wounds=0)
    for _ in range(4):  # for a hair over 24 inches
        game.do("run_for_it")
        game.hold()

    assert game.outcome == ("Red", "major")


def test_killing_every_guard_rescues_nobody():
    game = raid(ANN, blue("Bob", 20, 26))
    game.attack("Ann", "Bob", *KILL)
    game.hold(6)

    assert (game.outcome, game.state.turn) == (("Blue", "solid"), 6)


@pytest.mark.parametrize("row", ["dM", "dsM", "ddsM", "ddssM", "dddssM"])
def test_half_rounded_up_is_solid_and_all_major(row):
    """A row for each number of prisoners, and a letter for each number rescued, from none."""
    verdicts = {"d": ("defender", "solid"), "s": ("attacker", "solid"), "M": ("attacker", "major")}

    for rescued, letter in enumerate(row):
        answer = wartable.calc("operators", "rescue", prisoners=len(row) - 1, rescued=rescued)
        assert (answer["winner"], answer["victory"]) == verdicts[letter]
