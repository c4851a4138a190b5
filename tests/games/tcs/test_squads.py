"""Everything that is printed on the two squads."""

import pytest

from tests.games.tcs.helpers import BASE, GUN, battle, beyond, firefight, piece, rebels, refused, ship, tank, troopers


@pytest.mark.parametrize(("gap", "rebel_shot", "trooper_shot"), [(8, (2, 5), (1, 7)), (9, (2, 6), (1, 8))])
def test_accuracy_agility_and_range_modifiers(gap, rebel_shot, trooper_shot):
    game = firefight(rebels(), troopers(gap=gap))

    assert game.needs("Rebels", "Troopers") == game.needs("Rebels", "Troopers", weapon="Grenade Launcher") == rebel_shot
    assert game.needs("Troopers", "Rebels") == trooper_shot


@pytest.mark.parametrize(("first", "second", "broken"), [(4, 10, False), (10, 4, False), (2, 4, True)])
def test_fanatical_devotion_keeps_the_higher_roll_once_a_game(first, second, broken):
    game = firefight()
    game.attack("Rebels", "Troopers", 8, 1, 7, 7, first)

    game.do("devotion", second, by="Blue", use=True)
    assert (game["Troopers"].broken, game["Troopers"].stress) == (broken, 0)

    game.next_turn()
    game.attack("Rebels", "Troopers", 8, 1, 7, 7, 10)
    assert not game.view["shot"]


def test_fanatical_devotion_may_be_saved():
    game = firefight()
    game.attack("Rebels", "Troopers", 8, 1, 7, 7, 4)

    game.do("devotion", use=False)

    assert (game["Troopers"].broken, game["Troopers"].devotion_spent) == (True, False)


@pytest.mark.parametrize(
    ("size", "damage", "armor", "lost"),
    [("small", 2, [5], 2), ("small", 2, [6], 1), ("small", 1, [], 1), ("huge", 1, [6], 1), ("huge", 3, [6], 5)],
)
def test_plastoid_armor_stops_one_of_two_or_more_after_doubling(size, damage, armor, lost):
    game = firefight(tank("Red", y=12, size=size, weapons=[GUN | {"damage": damage}]), troopers())

    game.attack("Tank", "Troopers", 7, *armor, *[7] * lost)

    assert sum(game["Troopers"].alive) == 9 - lost


def test_the_web_turret_is_deployed_as_an_action_and_packed_by_moving():
    game = battle(rebels(), troopers(gap=9))
    with refused("stormtroopers", "isn't deployed"):
        game.attack("Troopers", "Rebels", weapon="WEB turret")
    game.act("Troopers", "deploy_turret")
    assert game.needs("Rebels", "Troopers") == (2, 6 - 2)
    game.attack("Troopers", "Rebels", 7, 7, 7, 7, 7, 10, weapon="WEB turret")
    assert sum(game["Rebels"].alive) == 5

    with refused("stormtroopers"):
        game.act("Troopers", "deploy_turret")
    game.do("no_action")
    game.correct("Troopers", alive=[6, 0, 1])
    with refused("attacks", "living"):
        game.attack("Troopers", "Rebels", weapon="WEB turret")

    game.until("ground", "Troopers")
    game.do("move", unit="Troopers", x=20.5, y=beyond(9))
    assert game.needs("Rebels", "Troopers") == (2, 6)


@pytest.mark.parametrize(
    ("weapon", "uses", "damage"), [("Frag Grenade", 2, 3), ("PLX-1", 3, 2), ("Grenade Launcher", 5, 3)]
)
def test_munitions_run_out(weapon, uses, damage):
    game = battle(rebels(special="PLX-1" if weapon == "PLX-1" else "Grenade Launcher"), tank(hull=40))
    if weapon == "PLX-1":
        game.act("Rebels", "target_lock", target="Tank")

    for _ in range(uses):
        game.attack("Rebels", "Tank", 7, weapon=weapon)
        if weapon == "PLX-1":
            game.do("use_lock", spend=False)
        game.next_turn()

    assert game["Tank"].hull == 40 - uses * damage
    with refused("attacks", "used up"):
        game.attack("Rebels", "Tank", weapon=weapon)


def test_a_vibroblade_needs_contact_and_takes_no_modifier_but_movement():
    game = battle(rebels(), troopers(gap=2), terrain=[piece("woods", 15, 11, 25, 17)])
    with refused("ranges", "base contact"):
        game.attack("Rebels", "Troopers", weapon="Vibroblade")
    game.next_turn()
    game.act("Rebels", "focus")
    game.act("Troopers", "charge", target="Rebels")

    assert game.needs("Rebels", "Troopers", weapon="Vibroblade") == (0, 6 + 2)
    with refused("ruling.18"):
        game.attack("Rebels", "Troopers", weapon="Vibroblade", focus=True)
    game.attack("Troopers", "Rebels", 7, 7, 7, weapon="Vibroblade")
    assert game["Rebels"].alive == [5, 1, 1]


def test_blades_and_suppress_are_only_for_infantry():
    game = battle(troopers(y=12, seat="Red"), tank(y=beyond(0)))

    with refused("stormtroopers"):
        game.act("Troopers", "suppress", target="Tank")
    with refused("stormtroopers"):
        game.attack("Troopers", "Tank", weapon="Vibroblade")


@pytest.mark.parametrize(("roll", "accuracy", "stress"), [(1, 1, 0), (5, 1, 0), (6, 2, 1)])
def test_suppress_lasts_for_the_turn(roll, accuracy, stress):
    game = battle(rebels(), troopers(gap=16))

    game.act("Troopers", "suppress", roll, target="Rebels")

    assert (game.needs("Rebels", "Troopers")[0], game["Rebels"].stress) == (accuracy, stress)
    game.next_turn()
    assert game.needs("Rebels", "Troopers")[0] == 2


@pytest.mark.parametrize("action", ["suppress", "charge"])
def test_suppress_and_charge_reach_range_2(action):
    with refused("ranges", "16.2 inches"):
        battle(rebels(), troopers(gap=16.2)).act("Troopers", action, target="Rebels")


def test_a_charge_is_a_second_move_at_accuracy_0_for_the_turn():
    game = battle(rebels(), troopers(gap=12))
    game.do("move", unit="Rebels", x=20, y=16)

    game.do("charge", target="Troopers")

    assert game.at("Rebels") == (20, 20, 0)
    assert game.needs("Rebels", "Troopers")[0] == 0
    game.next_turn()
    assert game.needs("Rebels", "Troopers")[0] == 2


def test_hunker_down_needs_cover_and_lasts_until_a_halved_move():
    with refused("ruling.15", "neither"):
        battle().act("Rebels", "hunker_down")
    game = battle(terrain=[piece("blocking", 15, 10, 25, 12 - BASE / 2)])
    game.act("Rebels", "hunker_down")
    game.next_turn()
    with refused("ruling.15", "already"):
        game.act("Rebels", "hunker_down")
    assert game.needs("Rebels", "Troopers") == (3, 5)
    assert game.needs("Troopers", "Rebels") == (1, 7)  # the wall is behind the squad

    game.next_turn()
    with refused("movement", "move 2"):
        game.do("move", unit="Rebels", x=22.1, y=12)
    game.do("move", unit="Rebels", x=21, y=12)
    assert game.needs("Rebels", "Troopers") == (2, 5)
    game.next_turn()
    game.do("move", unit="Rebels", x=25, y=12)


@pytest.mark.parametrize(("ignores", "agility"), [(False, 7 + 2 + 1), (True, 7)])
def test_hunker_down_gives_agility_only_against_an_attacker_that_the_terrain_hinders(ignores, agility):
    strafer = ship("Blue", "Ship", 20, 24, altitude="low")
    game = battle(rebels(), strafer, terrain=[piece("woods", 18, 10, 22, 12)], air_ignores_terrain=ignores)
    game.act("Rebels", "hunker_down")

    assert game.needs("Ship", "Rebels") == (0, agility)


def test_the_plx_needs_its_trooper_and_a_lock_on_something_other_than_infantry():
    game = battle(rebels(special="PLX-1"), troopers(), tank(x=24), tank(x=16, y=31, name="Far"))
    with refused("rebels", "needs a Target Lock"):
        game.attack("Rebels", "Tank", weapon="PLX-1")
    with refused("attacks", "but no"):
        game.attack("Rebels", "Tank", weapon="Grenade Launcher")
    game.next_turn()
    with refused("rebels", "infantry"):
        game.act("Rebels", "target_lock", target="Troopers")
    with refused("ranges", "Range 2"):
        game.do("target_lock", target="Far")
    game.do("target_lock", target="Tank")
    game.correct("Rebels", alive=[7, 0, 1])
    with refused("attacks", "living"):
        game.attack("Rebels", "Tank", weapon="PLX-1")


def test_without_the_plx_a_squad_cannot_lock():
    with refused("actions"):
        battle(rebels(), tank()).act("Rebels", "target_lock", target="Tank")


@pytest.mark.parametrize(("roll", "hull"), [(4, 5), (5, 2)])
def test_the_grenade_launcher_hurts_a_large_unit_on_a_five_or_six(roll, hull):
    game = firefight(rebels(), tank(size="large"))

    game.attack("Rebels", "Tank", 7, roll, weapon="Grenade Launcher")

    assert game["Tank"].hull == hull


@pytest.mark.parametrize("target", [tank(size="huge"), ship("Blue", "Tank", 20, 24, altitude="low")])
def test_the_grenade_launcher_is_not_for_huge_units_or_aircraft(target):
    with refused("rebels"):
        battle(rebels(), target).attack("Rebels", "Tank", weapon="Grenade Launcher")
