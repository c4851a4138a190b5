"""Ranges, arcs, altitude, cover, tokens and simultaneous combat."""

import pytest

from tests.games.tcs.helpers import (
    BASE,
    arriving,
    battle,
    beyond,
    firefight,
    piece,
    rebels,
    refused,
    ship,
    tank,
    troopers,
)


def duel(mode, gap, **profile):
    inches = 3 if mode == "space" else 6
    ace = ship("Red", "Ace", 20, 12, pilot_skill=1, **profile)
    ships = ace, ship("Blue", "Bandit", 20, beyond(gap)), ship("Blue", "Decoy", 23, 17)
    return battle(*(arriving(each, inches) for each in ships), mode=mode)


@pytest.mark.parametrize(
    ("mode", "gap", "band"),
    [
        *[("space", gap, band) for gap, band in [(6, 1), (6.1, 2), (12, 2), (12.1, 3), (18, 3)]],
        *[("ground", gap, band) for gap, band in [(8, 1), (8.1, 2), (16, 2), (16.1, 3), (24, 3)]],
    ],
)
def test_a_band_includes_its_upper_limit(mode, gap, band):
    assert duel(mode, gap, range_modifiers=[1, 2, 3]).needs("Ace", "Bandit") == (0, 7 + band)


@pytest.mark.parametrize(("mode", "limit"), [("space", 18), ("ground", 24)])
def test_nothing_is_attacked_beyond_range_3(mode, limit):
    with refused("ranges", f"{limit}.1 inches away; Range 3 ends at {limit}"):
        duel(mode, limit + 0.1).attack("Ace", "Bandit")


@pytest.mark.parametrize(("mode", "limit"), [("space", 24), ("ground", 32)])
def test_a_lock_reaches_further(mode, limit):
    near, far = duel(mode, limit), duel(mode, limit + 0.1)
    for game in (near, far):
        game.until("aerial", "Ace")
        game.do("fly", unit="Ace")

    near.do("target_lock", target="Bandit")
    with refused("ranges", f"a lock ends at {limit}"):
        far.do("target_lock", target="Bandit")


def test_infantry_reach_range_2_and_frag_grenades_range_1():
    game = firefight(rebels(), troopers(gap=9.4), troopers(name="Far", gap=16.5))

    with refused("ranges", "9.4 inches away; Range 1 ends at 8"):
        game.attack("Rebels", "Troopers", weapon="Frag Grenade")
    with refused("ranges", "Range 2 ends at 16"):
        game.attack("Rebels", "Far")


def test_a_squad_fires_at_anything_ahead_of_its_back_edge():
    game = firefight(rebels(), troopers(x=26, y=12 - BASE + 0.05), troopers(x=14, y=12 - BASE - 0.05, name="Behind"))

    assert game.needs("Rebels", "Troopers")
    with refused("ruling.2", "back edge"):
        game.attack("Rebels", "Behind")


def test_vehicles_and_aircraft_fire_in_a_right_angle_unless_the_profile_says_otherwise():
    squads = troopers(x=25, y=17), troopers(x=28, y=12, name="Beside")
    for shooter in (tank("Red", y=12), arriving(ship("Red", "Tank", 20, 12, altitude="low"))):
        with refused("ruling.2", "90 degrees off"):
            battle(shooter, *squads).attack("Tank", "Beside")
    assert battle(tank("Red", y=12, arc=360), *squads).needs("Tank", "Beside")


@pytest.mark.parametrize(
    ("attacker", "targets"), [("Red high", {"high", "low"}), ("Red low", {"ground"}), ("Red ground", {"low", "ground"})]
)
def test_who_can_attack_whom_by_altitude(attacker, targets):
    units = [
        each
        for seat, y in (("Red", 12), ("Blue", 26))
        for each in (
            arriving(ship(seat, f"{seat} high", 8, y)),
            arriving(ship(seat, f"{seat} low", 10, y, altitude="low")),
            tank(seat, 12, y, name=f"{seat} ground"),
        )
    ]
    game = battle(*units)

    for target in ("high", "low", "ground"):
        if target in targets:
            assert game.needs(attacker, f"Blue {target}")
        else:
            with refused("altitude"):
                game.attack(attacker, f"Blue {target}")


def test_a_profile_may_reach_high_aircraft():
    assert battle(tank("Red", y=12, reaches_high=True), ship("Blue", "Bandit", 20, 26)).needs("Tank", "Bandit")


@pytest.mark.parametrize(("edge", "agility"), [(19.7, 5), (19.85, 7), (20.4, 7)])
def test_a_third_of_the_base_hidden_is_cover(edge, agility):
    """The wall is close to the target, and a chord 0.21 inches from the centre cuts off a third."""
    game = firefight(rebels(), troopers(y=20), terrain=[piece("blocking", 15, 18.9, edge, 19)])

    assert game.needs("Rebels", "Troopers") == (2, agility)


@pytest.mark.parametrize(
    ("wall", "words"),
    [(piece("blocking", 18, 14, 22, 15), "hidden"), (piece("woods", 19, 13, 21, 19), "6 inches of woods")],
)
def test_a_hidden_unit_cannot_be_attacked(wall, words):
    game = firefight(rebels(), troopers(y=21), troopers(x=28, y=12, name="Open"), terrain=[wall])

    with refused("cover", words):
        game.attack("Rebels", "Troopers")


def test_less_than_six_inches_of_woods_hide_nothing():
    assert firefight(rebels(), troopers(y=21), terrain=[piece("woods", 19, 13, 21, 18.9)]).needs(
        "Rebels", "Troopers"
    ) == (2, 5)


def test_woods_give_agility_cost_accuracy_and_add_to_cover():
    terrain = [piece("woods", 18, 20.7, 22, 23)]
    game = firefight(rebels(), troopers(y=20), terrain=terrain)
    assert game.needs("Rebels", "Troopers") == (2, 6 - 1 + 2)
    assert game.needs("Troopers", "Rebels") == (1 - 1, 7)

    game = firefight(rebels(), troopers(y=20), terrain=[*terrain, piece("blocking", 15, 18.9, 20, 19)])
    assert game.needs("Rebels", "Troopers") == (2, 6 - 1 + 2 + 2)


@pytest.mark.parametrize(("ignores", "agility"), [(False, 10), (True, 6)])
def test_aircraft_are_bound_by_terrain_unless_the_option_frees_them(ignores, agility):
    terrain = [piece("woods", 18, 20.7, 22, 23), piece("blocking", 15, 18.9, 20, 19)]
    game = battle(
        arriving(ship("Red", "Ace", 20, 12, altitude="low")),
        troopers(y=20),
        terrain=terrain,
        air_ignores_terrain=ignores,
    )

    assert game.needs("Ace", "Troopers") == (0, agility)


def test_an_aircraft_sees_past_the_building_that_it_is_over():
    game = battle(
        arriving(ship("Red", "Ace", 20, 12, altitude="low")), troopers(y=20), terrain=[piece("blocking", 17, 9, 23, 15)]
    )

    assert game.needs("Ace", "Troopers") == (0, 6)
    assert game.needs("Troopers", "Ace") == (1, 7)


def test_aircraft_attack_first_then_all_of_one_side_then_the_other():
    game = battle(
        rebels(),
        rebels(x=23, name="More"),
        troopers(),
        arriving(ship("Blue", "Bandit", 22, 22, altitude="low")),
        until="aerial_attacks",
    )
    order = []
    while game.view["turn"] == 1:
        order.append(game.choices[0]["unit"])
        game.idle()

    assert order == ["Bandit", "Rebels", "More", "Troopers"]


def test_a_destroyed_squad_attacks_at_the_strength_that_it_had():
    game = battle(arriving(ship("Red", "Ace", 24, 10, altitude="low")), rebels(), troopers())
    game.correct("Troopers", alive=[5, 0, 0])
    game.attack("Ace", "Troopers", 7, 1, *[7] * 5)
    assert game["Troopers"].status == "destroyed"

    game.attack("Troopers", "Rebels", 6, 7, 7)

    assert game["Rebels"].alive == [5, 1, 1]
    assert game["Troopers"].status == "removed"


def test_a_squad_that_is_put_to_flight_or_shaken_attacks_as_it_was():
    for morale in (5, 8):
        game = firefight(troopers(y=12, seat="Red"), rebels(y=beyond(7), seat="Blue"))
        game.attack("Troopers", "Rebels", 7, 7, 7, morale)

        assert game.needs("Rebels", "Troopers") == (2, 6 - 1)


@pytest.mark.parametrize(("dice", "hull"), [((6,), 5), ((7,), 4), ((11,), 4), ((12, 1), 3)])
def test_a_hit_takes_shields_then_hull_and_a_critical_at_the_threshold(dice, hull):
    game = firefight(tank("Red", y=12, name="Gunner"), tank(shields=2))

    game.attack("Gunner", "Tank", *dice)

    assert game["Tank"].hull == hull


def test_focus_adds_one_to_an_attack_and_expires_with_the_turn():
    game = battle()
    game.act("Rebels", "focus")
    assert game.needs("Rebels", "Troopers", focus=True) == (3, 5)

    game.next_turn()
    with refused("ruling.18"):
        game.attack("Rebels", "Troopers", focus=True)


@pytest.mark.parametrize(("token", "agility"), [("focus", 8), ("evade", 9)])
def test_the_defender_spends_a_token_before_the_roll(token, agility):
    game = battle()
    game.act("Rebels", token)
    game.attack("Troopers", "Rebels")
    with refused("ruling.18"):
        game.do("defend", focus=True, evade=True)

    game.do("defend", 6, **{token: True})

    assert f"= {agility}: a miss" in game.log


def test_a_lock_is_spent_after_the_roll_to_roll_again():
    game = battle(tank("Red", y=12, name="Gunner"), tank())
    game.act("Gunner", "target_lock", target="Tank")
    game.attack("Gunner", "Tank", 2)
    game.do("use_lock", spend=False)
    game.next_turn()

    game.attack("Gunner", "Tank", 2)
    game.do("use_lock", 7, spend=True)

    assert (game["Gunner"].lock, game["Tank"].hull) == (None, 2)
