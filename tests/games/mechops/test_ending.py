"""Winning, fleeing, conceding and draws."""

import pytest

from tests.games.mechops.helpers import ace, brute, fight, mech, refused


def winners(game):
    return game.game.result and game.game.result["winners"]


def party(*others):
    return fight(ace(seat="Ann"), brute(), mech("Ally", "Red", seat="Bo"), *others, seats={"Red": ["Ann", "Bo", "Cy"]})


def test_all_the_seats_of_the_last_side_win():
    game = party()

    game.attack(4)

    assert winners(game) == ["Ann", "Bo", "Cy"]
    assert game.game.waiting == []


def test_of_three_sides_two_fight_on():
    game = fight(ace(), brute(), mech("Crow", "Gold"))

    game.attack(4)
    assert winners(game) is None
    game.until("Crow")
    game.attack(4, "Ace")

    assert winners(game) == ["Gold"]


def test_a_unit_flees_only_from_its_sides_starting_zone():
    game = fight(ace(zone="Woods"), brute(zone="West"))

    with refused("ruling.17", "only from West"):
        game.do("flee")
    game.do("move", to="West")
    game.do("flee")

    assert (game["Ace"].status, winners(game)) == ("fled", ["Blue"])


def test_one_move_takes_even_a_slow_unit_away_and_ends_its_turn():
    game = fight(ace(zone="West", card={"walk": 2}), brute(), mech("Ally", "Red"))

    game.do("flee")

    assert (game.actor, game.view["actions_left"]) == ("Brute", 2)


def test_a_side_may_concede_out_of_turn_though_it_is_never_offered():
    game = fight()
    assert not any(choice["type"] == "concede" for choice in game.game.choices("Red"))

    game.do("concede", by="Blue")

    assert (game["Brute"].status, winners(game)) == ("conceded", ["Red"])


def test_conceding_takes_every_player_with_a_unit_and_can_be_taken_back():
    game = party()

    with refused("umpire.conceding", "no unit"):
        game.do("concede", by="Cy")
    with refused("umpire.conceding", "haven't offered"):
        game.do("concede", by="Ann", concede=False)
    game.do("concede", by="Ann")
    with refused("umpire.conceding", "already"):
        game.do("concede", by="Ann")
    game.do("concede", by="Ann", concede=False)
    game.do("concede", by="Bo")
    assert winners(game) is None
    game.do("concede", by="Ann")

    assert winners(game) == ["Blue"]


@pytest.mark.parametrize(("lost", "expected"), [("Ally", ["Blue"]), ("Ace", None)])
def test_an_objection_and_an_offer_go_with_their_players_last_unit(lost, expected):
    game = party()
    game.do("concede", by="Ann")
    game.until("Brute")

    game.attack(4, lost)

    assert winners(game) == expected
    assert game.view["sides"]["Red"]["conceding"] == []


def test_the_turn_passes_on_when_the_acting_side_concedes():
    game = fight(ace(), brute(), mech("Crow", "Gold"))
    game.attack(-4)

    game.do("concede", by="Red")

    assert (game.actor, game.view["actions_left"]) == ("Brute", 2)
    assert game.attack(0, "Crow") == 3


@pytest.mark.parametrize(("short", "last_round"), [("0*", 10), (1, 12)])
def test_ten_rounds_in_a_row_without_damage_are_a_draw(short, last_round):
    game = fight(ace(card={"short": short}), brute())
    game.next_round()
    game.attack(0)

    while not game.game.result:
        game.next_round()

    assert (game.view["round"], winners(game)) == (last_round, [])


def test_the_round_limit_is_a_draw_once_that_round_is_played():
    game = fight(round_limit=2)
    game.next_round()
    game.until("Brute")

    with game.trying():
        game.attack(4, "Ace")
        assert winners(game) == ["Blue"]
    game.do("hold")

    assert (game.view["round"], winners(game)) == (2, [])
