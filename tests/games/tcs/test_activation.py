"""Ground activation, movement and transports."""

import pytest

from tests.games.tcs.helpers import BASE, battle, piece, rebels, refused, ship, tank, troopers, unit


def order_of_activation(game):
    game.until("ground")
    seats = ""
    while game.view["phase"] == "ground":
        seats += game.game.waiting[0][0] * (not game.view["acting"])
        game.idle()
    return seats


def line_of(squad, seat, count, y):
    return [squad(x=4 + 4 * n, y=y, name=f"{seat} {n}") for n in range(count)]


def lifter(seat="Blue", altitude="low"):
    return ship(seat, "Lifter", 40, 40, 180, altitude=altitude, carries=1)


def test_seven_against_two_and_then_six_against_three():
    """The author's example: Red loses a squad, and Blue lands one from a U-Wing."""
    u_wing = unit("Blue", "U-Wing", "U-Wing", 40, 40, altitude="low")
    game = battle(
        *line_of(rebels, "Red", 7, 12),
        *line_of(troopers, "Blue", 2, 18),
        u_wing,
        rebels(seat="Blue", name="Landed", carried=True),
    )
    game.correct("Red 0", alive=[1, 0, 0])

    assert order_of_activation(game) == "RRR" + "B" + "RRRR" + "B"
    game.do("fly", unit="U-Wing")
    game.do("unload", squad="Landed")
    game.attack("Blue 0", "Red 0", 7, 7)
    game.next_turn()

    assert order_of_activation(game) == "RRB" * 3


@pytest.mark.parametrize(
    ("red", "blue", "order"), [(2, 2, "RBRB"), (2, 4, "RBRBBB"), (5, 3, "RBRRBRRB"), (0, 2, "BB"), (2, 0, "RR")]
)
def test_other_numbers_of_ground_units(red, blue, order):
    ships = ship("Red", "Ace", 40, 12), ship("Blue", "Bandit", 44, 50)

    assert (
        order_of_activation(battle(*line_of(rebels, "Red", red, 12), *line_of(troopers, "Blue", blue, 18), *ships))
        == order
    )


def test_a_unit_goes_once_in_its_own_sides_go_and_before_any_aircraft():
    game = battle(rebels(), rebels(x=30, name="More"), troopers(), ship("Red", "Ace", 40, 12), until="ground")
    with refused("ruling.5", "Red's go"):
        game.do("move", by="Blue", unit="Troopers")
    with refused("ruling.5", "Aerial activation"):
        game.do("fly", unit="Ace")
    game.act("More", "focus")
    with refused("ruling.5", "but Rebels can"):
        game.do("move", unit="More")


@pytest.mark.parametrize(("inches", "agility"), [(0, 7), (1, 7), (1.1, 9), (4, 9)])
def test_moving_more_than_an_inch_earns_the_bonus_for_that_turn(inches, agility):
    game = battle()
    game.do("move", unit="Rebels", x=20 - inches, y=12, heading=30)

    assert game.at("Rebels") == (20 - inches, 12, 30)
    assert game.needs("Troopers", "Rebels") == (1, agility)
    game.next_turn()
    assert game.needs("Troopers", "Rebels") == (1, 7)


@pytest.mark.parametrize(
    ("x", "y", "words"),
    [
        (15.6, 12, "That is 4.4 inches; Rebels move 4"),
        (15.996, 12, "That is 4.01 inches"),
        (20, 8, None),
        (20, 14, "on top of Troopers"),
        (22, 12, "blocking terrain"),
        (0.5, 12, "edge"),
        (23.9, 12, "That is 6."),
    ],
)
def test_a_refused_move_quotes_its_measurement(x, y, words):
    game = battle(rebels(), troopers(gap=1), terrain=[piece("blocking", 21.5, 10.5, 22.5, 13.5)])

    if words:
        with refused("movement", words):
            game.do("move", unit="Rebels", x=x, y=y)
    else:
        game.do("move", unit="Rebels", x=x, y=y)


def test_woods_slow_vehicles_by_half_as_much_again_but_not_infantry():
    woods = [piece("woods", 0, 13, 48, 16)]
    game = battle(tank("Red", y=12), troopers(y=40), terrain=woods)
    with refused("movement", "5 inches, 6.5 inches with the woods"):
        game.do("move", unit="Tank", x=20, y=17)
    game.do("move", unit="Tank", x=20, y=16.5)

    battle(tank("Red", y=12, ignores_woods=True), troopers(y=40), terrain=woods).do("move", unit="Tank", x=20, y=18)
    battle(rebels(), troopers(y=40), terrain=woods).do("move", unit="Rebels", x=20, y=16)


def test_an_action_must_be_on_the_profile():
    with refused("actions", "no Suppress"):
        battle().act("Rebels", "suppress", target="Troopers")
    with refused("actions", "no Evade"):
        battle().act("Troopers", "evade")


def test_a_low_transport_sets_a_squad_down_in_contact_as_its_action():
    game = battle(rebels(), lifter(), rebels(seat="Blue", name="Aboard", special=None, carried=True), until="aerial")
    game.do("fly", unit="Lifter")
    with refused("rebels", "PLX-1 or Grenade Launcher"):
        game.do("unload", squad="Aboard")
    with refused("ruling.16", "isn't carrying"):
        game.do("unload", squad="Rebels")

    game.do("unload", squad="Aboard", special="PLX-1")

    assert game.at("Aboard") == (40, 34 + BASE, 0)
    assert (game["Aboard"].special, game.view["acting"]) == ("PLX-1", None)


def test_a_high_transport_cannot_unload():
    game = battle(rebels(), lifter(altitude="high"), rebels(seat="Blue", name="Aboard", carried=True), until="aerial")
    game.do("fly", unit="Lifter")

    with refused("ruling.16", "low altitude"):
        game.do("unload", squad="Aboard")


def test_carried_squads_die_with_their_transport():
    game = battle(rebels(x=40, y=28), lifter(), rebels(seat="Blue", name="Aboard", carried=True))
    game.correct("Lifter", hull=1)

    game.attack("Rebels", "Lifter", 7)

    assert game["Aboard"].status == "removed"
    assert game.game.result["winners"] == ["Red"]
