"""Ruling 8: a squad flees only once all the ground attacks are done."""

from tests.games.tcs.helpers import BASE, GUN, battle, beyond, firefight, rebels, ship, tank, troopers

FLEES = 7, 7, 7, 5  # Troopers hit Rebels and reach their Morale; two casualties; the chart


def test_a_squad_cant_flee_out_of_range_of_the_return_fire():
    game = firefight(rebels(), troopers(gap=15))
    game.attack("Rebels", "Troopers", 9, 1, 7, 7, 5)
    game.do("devotion", use=False)
    assert game.at("Troopers") == (20, beyond(15), 180)

    game.attack("Troopers", "Rebels", 8, 7, 7, 5)

    assert (game.at("Rebels"), game.at("Troopers")) == ((20, 9, 0), (20, beyond(18), 180))


def test_nor_out_of_range_of_the_next_attacker_and_it_flees_from_each():
    second = troopers(y=beyond(4) - BASE - 15, seat="Red", name="Second")
    game = firefight(troopers(y=12, seat="Red"), second, rebels(y=beyond(4), seat="Blue"))
    game.attack("Troopers", "Rebels", *FLEES)

    game.attack("Second", "Rebels", *FLEES)
    game.next_turn()

    assert game.at("Rebels") == (20, beyond(4 + 3 + 3), 180)
    game.next_turn()
    assert game.at("Rebels") == (20, beyond(4 + 3 + 3), 180)


def test_nor_does_an_aircraft_scare_it_away_from_the_ground_attacks():
    strafer = ship("Red", "Ship", 20, 12, altitude="low", weapons=[GUN | {"damage": 1}])
    game = battle(strafer, troopers(y=8, seat="Red"), rebels(y=8 + BASE + 15, seat="Blue"))

    game.attack("Ship", "Rebels", 8, 7, 7, 5)

    assert game.needs("Troopers", "Rebels") == (1, 7 + 1)


def test_a_squad_that_is_wiped_out_meanwhile_doesnt_flee():
    gun = tank("Red", x=26, y=10, weapons=[GUN | {"damage": 2}])
    game = firefight(troopers(y=12, seat="Red"), gun, rebels(y=beyond(4), seat="Blue"))
    game.correct("Rebels", alive=[3, 0, 1])
    game.attack("Troopers", "Rebels", *FLEES)

    game.attack("Tank", "Rebels", 12, 7, 7)
    game.next_turn()

    assert game.at("Rebels") == (20, beyond(4), 180)


def test_beside_miniatures_the_log_says_when_to_move_it():
    game = firefight(troopers(seat="Red"), rebels(seat="Blue"), play="companion")
    game.attack("Troopers", "Rebels", *FLEES)
    assert game.log.endswith("Rebels will flee once the ground attacks are done.")

    game.do("hold_fire")

    assert "Rebels flee 3 inches from Troopers.\nTurn 2" in game.log
