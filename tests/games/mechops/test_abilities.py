"""Abilities that are choices, or that depend on the whole round."""

import pytest

from tests.games.mechops.helpers import ace, brute, fight, refused, tags

STRIKE = {"style": "physical"}


@pytest.mark.parametrize(
    ("ability", "zone", "lowest_hit"),
    [
        *(("brawler", zone, fate) for zone, fate in (("West", -2), ("Woods", -1), ("Hill", 0), ("East", 0))),
        *(("sharpshooter", zone, fate) for zone, fate in (("West", 0), ("Woods", -1), ("Hill", -2), ("East", -2))),
    ],
)
def test_range_abilities(ability, zone, lowest_hit):
    for fate in (lowest_hit - 1, lowest_hit):
        game = fight(ace(zone="West", abilities=[ability], card={"extreme": 1}), brute(zone=zone))

        assert (game.attack(fate) is not None) is (fate == lowest_hit)


@pytest.mark.parametrize(("order", "fields"), [("move", {"to": "Lake"}), ("maneuver", {"target": "Brute"})])
def test_a_marksman_who_took_the_bonus_stays_put_for_that_round(order, fields):
    game = fight(ace(abilities=["marksman"]), brute())
    assert game.attack(-2) == 3

    with refused("abilities"):
        game.do(order, **fields)

    game.next_round()
    assert order in {choice["type"] for choice in game.game.choices("Red")}


def test_a_marksman_may_move_before_or_after_firing_without_the_bonus():
    game = fight(ace(abilities=["marksman"]), brute())
    assert game.attack(-2, marksman=False) is None
    game.do("move", to="Lake")
    game.next_round()
    game.do("move", to="Hill")

    assert game.attack(-2) is None


def test_standing_up_is_a_move_for_a_marksman():
    game = fight(ace(abilities=["marksman"]), brute())
    game.correct("Ace", prone=True)
    game.do("stand_up")

    assert game.attack(-2) is None


def test_a_unit_that_dodged_before_its_turn_may_fire_but_not_strike():
    game = fight(ace(), brute(abilities=["dodge"]))
    assert game.attack(0, **STRIKE) is None
    game.until("Brute")

    with refused("abilities"):
        game.do("attack", target="Ace", **STRIKE)
    assert game.attack(0, "Ace") == 3


def test_a_unit_that_has_struck_does_not_dodge():
    game = fight(brute(abilities=["dodge"]), ace())
    game.attack(-4, "Ace", **STRIKE)
    game.until("Ace")

    assert game.attack(0, **STRIKE) == 2


def test_a_unit_may_keep_its_physical_attack_instead_of_dodging():
    game = fight(ace(), brute(abilities=["dodge"]))
    game.until("Brute")
    game.do("dodge_early", dodge=False)
    game.next_round()

    assert game.attack(0, **STRIKE) == 2
    game.until("Brute")
    assert game.attack(0, "Ace", **STRIKE) == 2


def test_speed_demon_is_for_one_move_and_its_half_carries_over():
    game = fight(ace(zone="West", abilities=["speed_demon"]), brute())
    game.do("move", to="Hill", speed_demon=True)
    assert (game["Ace"].zone, game["Ace"].heading) == ("Woods", "Hill")

    for order, fields in (("attack", {"target": "Brute"}), ("move", {"to": "Lake", "speed_demon": True})):
        with refused("abilities"):
            game.do(order, **fields)

    game.next_round()
    game.do("move", to="Lake", speed_demon=True)
    assert (game["Ace"].zone, game["Ace"].heading) == ("Lake", None)


def test_no_speed_demon_after_firing():
    game = fight(ace(abilities=["speed_demon"]), brute())
    game.attack(-4)

    with refused("abilities"):
        game.do("move", to="East", speed_demon=True)


@pytest.mark.parametrize(("rolled", "zone"), [(4, "Lake"), (5, "Hill")])
def test_a_slow_acrobat_goes_a_whole_zone_or_nowhere(rolled, zone):
    game = fight(ace(abilities=["acrobat"], card={"walk": 3, "jump": True}), brute())

    game.do("move", rolled, to="Lake", jump=True, acrobat=True)

    assert (game["Ace"].zone, game["Ace"].heading, game.view["actions_left"]) == (zone, None, 1)


def test_cool_hands_tag_neither_adds_nor_costs_initiative():
    game = fight(ace(abilities=["cool_hand"]), brute())
    game.attack(-4, tags=tags("Grit"))
    game.next_round()

    assert game["Ace"].operations == 3
    assert "".join(game.log).count("Ace's initiative: roll 5 + Mech Operations 3") == 2


def test_choices_offer_each_way_to_use_an_ability():
    game = fight(
        ace(abilities=["acrobat", "speed_demon", "marksman", "melee_specialist"], card={"jump": True}), brute()
    )

    used = {pair for choice in game.game.choices("Red") for pair in choice.items() if pair[0] != "tags"}

    assert used >= {("acrobat", True), ("speed_demon", True), ("marksman", False), ("melee_specialist", "damage")}
