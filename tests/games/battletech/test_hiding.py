"""Rulings 8 and 9, at a table."""

from tests.games.battletech.helpers import battle, blue, red, refused

LASER = [{"mount": 0}]


def ambush():
    return battle(red("Lurker"), red("Bait"), red("Third"), blue("Brute"), sides={"Red": {"may_hide": True}})


def sprung():
    return ambush().do("hide", units=["Lurker"]).do("pass").do("move", unit="Brute", how="ran", hexes=6)


def test_the_defender_may_hide_half_rounded_down():
    game = ambush()
    with refused("ruling.8", "At most 1 unit"):
        game.do("hide", units=["Lurker", "Bait"])
    with refused("ruling.8", "not on your side"):
        game.do("hide", units=["Brute"])

    game.do("hide", units=["Lurker"])

    assert (game["Lurker"].hidden, game.state.turn) == (True, 1)
    with refused("ruling.8", "before the first turn"):
        game.do("hide", units=["Bait"])


def test_a_lone_defender_isnt_asked():
    assert battle(sides={"Red": {"may_hide": True}}).state.turn == 1


def test_a_hidden_unit_cant_be_shot():
    game = sprung().do("pass")

    with refused("ruling.9", "hidden"):
        game.do("fire", unit="Brute", target="Lurker", call={"hexes": 1}, weapons=LASER)


def test_moving_reveals_it_and_standing_still_doesnt():
    assert ambush().do("hide", units=["Lurker"]).do("move", unit="Lurker")["Lurker"].hidden
    assert not ambush().do("hide", units=["Lurker"]).do("move", unit="Lurker", how="walked")["Lurker"].hidden


def test_firing_reveals_it():
    assert not sprung().do("fire", 2, unit="Lurker", target="Brute", call={"hexes": 3}, weapons=LASER)["Lurker"].hidden


def test_a_point_blank_shot_interrupts_ignores_movement_and_is_all_that_the_unit_does():
    game = battle(red("Lurker"), red("Bait"), blue("Brute"), blue("Other"), sides={"Red": {"may_hide": True}})
    game.do("hide", units=["Lurker"])
    with refused("ruling.9", "answers an enemy's move"):
        game.do("reveal", unit="Lurker", point_blank=True)
    game.do("move", unit="Bait").do("move", unit="Brute", how="ran", hexes=6)
    game.do("reveal", unit="Lurker", point_blank=True)
    with refused("ruling.9", "point-blank shot to take first"):
        game.do("move", unit="Other")
    with refused("ruling.9"):
        game.do("fire", unit="Lurker", target="Brute", call={"hexes": 2}, weapons=LASER)

    game.do("fire", 4, 7, unit="Lurker", target="Brute", call={"hexes": 1, "target_woods": "heavy"}, weapons=LASER)

    assert (game["Brute"].sheet.armor["CT"], game.state.phase, game.waiting) == (15, "movement", ["Blue"])
    assert game.to("weapons")["Lurker"].phase.acted
