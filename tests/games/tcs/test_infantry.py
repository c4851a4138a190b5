"""Casualties, the Morale chart, broken units and stress."""

import pytest

from tests.games.tcs.helpers import BASE, GUN, battle, beyond, firefight, piece, rebels, refused, tank, troopers, unit


def under_fire(alive=None, **more):
    """Red's Troopers are about to fire on Blue's Rebels: a 6 hits, and a 7 reaches their Morale."""
    game = firefight(troopers(y=12, seat="Red"), rebels(y=beyond(4), seat="Blue"), **more)
    if alive:
        game.correct("Rebels", alive=alive)
    return game


def shaken(roll, **more):
    game = under_fire(**more)
    game.attack("Troopers", "Rebels", 7, 7, 7, roll)
    return game


@pytest.mark.parametrize(
    ("roll", "changes"),
    [
        (2, {"broken": True, "fled": 3, "stress": 2, "morale": 6}),
        (3, {"broken": True, "morale": 6}),
        (4, {"broken": True}),
        (5, {"fled": 3}),
        (6, {"morale": 6}),
        (7, {}),
        (8, {"accuracy": 1}),
        (9, {"agility": 6}),
        (10, {}),
        (11, {"accuracy": 1, "agility": 8}),
        (12, {"evade": 1, "stress": 1, "morale": 7}),
    ],
)
def test_every_row_of_the_morale_chart(roll, changes):
    game = shaken(roll)
    squad = game.state.units["Rebels"]
    found = {name: getattr(squad, name) for name in ("broken", "stress", "evade")} | {
        "morale": game.state.morale_of(squad)
    }
    game.next_turn()
    found["fled"] = round(game["Rebels"].base["y"] - beyond(4), 6)
    found["agility"] = game.needs("Troopers", "Rebels")[1]
    found["accuracy"] = game.needs("Rebels", "Troopers")[0]

    assert (
        found
        == {"broken": False, "stress": 0, "evade": 0, "morale": 8, "fled": 0, "agility": 7, "accuracy": 2} | changes
    )


def test_a_seven_costs_the_next_turns_action_only():
    game = shaken(7)
    with refused("ruling.5"):
        game.act("Rebels", "focus")
    game.next_turn()
    game.act("Rebels", "focus")


@pytest.mark.parametrize(
    ("trigger", "dice", "tests"), [("total", 6, False), ("total", 7, True), ("dice", 7, False), ("dice", 8, True)]
)
def test_a_hit_at_or_above_morale_goes_to_the_chart(trigger, dice, tests):
    game = under_fire(morale_trigger=trigger)

    game.attack("Troopers", "Rebels", dice, 7, 7, *[4] * tests)

    assert game["Rebels"].broken == tests


@pytest.mark.parametrize(("lasts", "agility"), [("game", [6, 6]), ("turn", [6, 7])])
def test_how_long_the_charts_changes_last(lasts, agility):
    game = shaken(9, morale_effects=lasts)

    for expected in agility:
        game.next_turn()
        assert game.needs("Troopers", "Rebels")[1] == expected


def test_fleeing_ends_at_blocking_terrain_or_the_edge():
    game = shaken(5, terrain=[piece("blocking", 15, 20, 25, 21)])
    game.next_turn()
    assert game.at("Rebels") == (20, 20 - BASE / 2, 180)

    game = firefight(troopers(x=8, y=12, seat="Red"), rebels(x=2, y=12, seat="Blue"))
    game.attack("Troopers", "Rebels", 7, 7, 7, 5)
    game.next_turn()
    assert game.at("Rebels") == (BASE / 2, 12, 180)


@pytest.mark.parametrize(
    ("roll", "stress", "commander", "moves"),
    [(3, 0, 1, False), (4, 0, 1, True), (4, 1, 1, False), (6, 2, 1, True), (4, 0, 0, False), (5, 0, 0, True)],
)
def test_a_broken_squad_needs_a_four_less_stress_and_a_dead_commander(roll, stress, commander, moves):
    game = battle()
    game.correct("Rebels", broken=True, stress=stress, alive=[7, 1, commander])
    with refused("broken"):
        game.do("move", unit="Rebels")

    game.do("rally", roll, unit="Rebels")
    if moves:
        game.do("move", unit="Rebels", x=16, y=12)
    else:
        assert game.game.waiting == ["Blue"]

    assert (game["Rebels"].stress, game["Rebels"].broken) == (max(stress - 1, 0), True)


@pytest.mark.parametrize(
    ("squad", "inches", "stress"), [(rebels, 2, 0), (rebels, 2.1, 1), (troopers, 1, 0), (troopers, 1.5, 1)]
)
def test_half_a_move_rounded_down_sheds_stress_which_bars_actions(squad, inches, stress):
    game = battle(squad(y=12, seat="Red", name="Squad"), tank())
    game.correct("Squad", stress=1)

    game.do("move", unit="Squad", x=20 - inches, y=12)

    assert game["Squad"].stress == stress
    assert game.view["acting"] == (None if stress else "Squad")


@pytest.mark.parametrize("play", ["screen", "companion"])
@pytest.mark.parametrize("first", [0, 0.5, 2])
def test_a_charge_counts_toward_the_half_move_that_shed_stress(play, first):
    game = battle(rebels(), troopers(gap=12), play=play)
    game.correct("Rebels", stress=1)
    game.do("move", unit="Rebels", **({"x": 20, "y": 12 + first} if play == "screen" else {"inches": first}))

    if first == 2:
        with refused("ruling.15", "none of it left"):
            game.do("charge", target="Troopers")
        game.do("focus")
    else:
        game.do("charge", target="Troopers")

    assert (game["Rebels"].moved, game["Rebels"].stress) == (2, 0)
    game.next_turn()
    game.act("Rebels", "charge", target="Troopers")
    assert game["Rebels"].moved == 4


@pytest.mark.parametrize(("squad", "groups"), [(troopers, "CRRRRRRSSS"), (rebels, "CRRRRRRRSS")])
def test_each_casualty_roll_falls_on_its_printed_group(squad, groups):
    game = firefight(tank("Red", y=12, weapons=[GUN | {"damage": 1}]), squad(y=18, seat="Blue", name="Squad"))
    full = game["Squad"].alive

    for roll, group in enumerate(groups, 2):
        with game.trying():
            game.attack("Tank", "Squad", 7, roll)
            assert game["Squad"].alive == [count - (each == group) for count, each in zip(full, "RSC", strict=True)]


@pytest.mark.parametrize(
    ("before", "rolls", "after"),
    [
        ([7, 1, 1], (10, 10), [6, 0, 1]),
        ([7, 1, 1], (2, 2), [7, 0, 0]),
        ([1, 1, 1], (7, 7), [0, 1, 0]),
        ([3, 0, 0], (2, 12), [1, 0, 0]),
    ],
)
def test_casualties_flow_left_and_wrap_round(before, rolls, after):
    game = under_fire(before if before != [7, 1, 1] else None)

    game.attack("Troopers", "Rebels", *((7, *rolls, 12) if sum(before) <= 4 else (6, *rolls)))

    assert game["Rebels"].alive == after


def test_on_a_twelve_the_attacker_chooses():
    game = under_fire([7, 0, 1])
    game.attack("Troopers", "Rebels", 6, 12)
    with refused("attacks"):
        game.do("choose_casualty", by="Blue", role="rifleman")
    with refused("casualties"):
        game.do("choose_casualty", role="special_weapons")

    game.do("choose_casualty", 7, by="Red", role="commander")

    assert game["Rebels"].alive == [6, 0, 0]


@pytest.mark.parametrize(("roll", "stress"), [(6, 0), (3, 2)])
def test_a_dead_commander_takes_two_off_the_morale_roll_down_to_two(roll, stress):
    game = under_fire()

    game.attack("Troopers", "Rebels", 7, 2, 7, roll)

    assert (game["Rebels"].broken, game["Rebels"].stress) == (True, stress)


@pytest.mark.parametrize(("alive", "agility", "damage"), [([3, 1, 1], 7, 2), ([2, 1, 1], 8, 1)])
def test_half_strength_is_four_of_nine(alive, agility, damage):
    game = firefight(tank("Red", y=12), rebels(y=18, seat="Blue"))
    game.correct("Rebels", alive=alive)
    assert game.needs("Tank", "Rebels") == (0, agility)

    for weapon, dealt in (("A280 Blaster Rifle", damage), ("Frag Grenade", 3)):
        with game.trying():
            game.attack("Rebels", "Tank", 7, weapon=weapon)
            assert game["Tank"].hull == 5 - dealt


@pytest.mark.parametrize(
    ("attacker", "damage"),
    [
        (unit("Red", "It", "X-Wing", 20, 6, altitude="low"), 6),
        (tank("Red", y=12, name="It", size="huge", accuracy=2), 6),
        (tank("Red", y=12, name="It", size="large", accuracy=2), 3),
    ],
)
def test_aircraft_and_huge_units_do_double_damage_to_infantry(attacker, damage):
    game = battle(attacker, rebels(y=18, seat="Blue"))

    game.attack("It", "Rebels", 5, *[7] * damage)

    assert sum(game["Rebels"].alive) == 9 - damage


@pytest.mark.parametrize(
    ("name", "line"),
    [("Rangers", "stay put"), ("Rangers 2", "stay put"), ("Nemesis", "stays put"), ("A{0}", "stays put")],
)
def test_the_log_agrees_with_a_squads_name(name, line):
    game = battle(rebels(name=name), troopers())
    game.do("move", unit=name)

    assert f"{name} {line}." in game.log
