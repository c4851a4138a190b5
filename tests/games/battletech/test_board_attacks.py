import pytest

from tests.games.battletech.helpers import blue, mech, red, refused
from tests.games.battletech.on_a_board import on_board, where
from wartable_games.battletech.rules.harm import heat
from wartable_games.battletech.rules.shooting import firing
from wartable_games.battletech.rules.shooting.shots import Shot

LASER = [{"mount": 0}]


def number(game, attacker="Ace", target="Brute", **more):
    return firing.preview(game.state, game[attacker], game[target], weapons=[Shot(0)], **more).aims[0].target_number


def test_the_board_gives_range_woods_and_side():
    game = on_board(red("Ace", hex="0501"), blue("Brute", hex="0505", facing=3), terrain={"0503": "0l", "0505": "0h"})

    game.to("weapons")

    assert number(game) == 4 + 2 + 1 + 2
    assert "Brute's rear, 4 hexes" in game.do("fire", 2, unit="Ace", target="Brute", weapons=LASER).log


def test_nobody_claims_a_call_or_an_advantage():
    game = on_board(red("Ace", hex="0501"), blue("Brute", hex="0505")).to("weapons")

    with refused("on_screen", "measures"):
        game.do("fire", unit="Ace", target="Brute", weapons=LASER, call={"hexes": 1})
    with refused("on_screen", "harder"):
        game.do("fire", unit="Ace", target="Brute", weapons=[{"mount": 0, "by_hand": [{"label": "x", "value": -1}]}])


def test_units_that_cant_see_each_other_are_skipped():
    game = on_board(red("Ace", hex="0501"), blue("Brute", hex="0505"), terrain={"0503": "2"}).end_phase()

    assert (game.state.turn, game.state.phase) == (2, "movement")


def test_a_twist_brings_an_arm_to_bear_straight_behind():
    game = on_board(red("Ace", hex="0503", facing=0), blue("Brute", hex="0505")).to("weapons")

    with refused("arcs", "doesn't bear"):
        game.do("fire", unit="Ace", target="Brute", weapons=LASER, twist="left")
    game.do("fire", 2, unit="Ace", target="Brute", weapons=LASER, twist="right")


def test_indirect_fire_needs_a_spotter_that_sees():
    archer = mech(("LRM 5", "RT"), ("LRM 5 Ammo", "RT"))
    units = red("Ace", archer, hex="0501"), red("Pal", hex="0208"), red("Blind", hex="0502"), blue("Brute", hex="0508")
    game = on_board(*units, terrain={"0504": "2"}).to("weapons")

    with refused("indirect_fire", "line of sight"):
        game.do("fire", unit="Ace", target="Brute", weapons=LASER, spotter="Blind")
    assert number(game, spotter="Pal") == 4 + 1


def test_c3_lends_a_friends_range_unless_ecm_cuts_it_off():
    def against(design):
        master, slave = mech(("Medium Laser", "RA"), ("c3_master", "RT")), mech(("c3_slave", "RT"))
        game = on_board(
            red("Ace", master, hex="0501"), red("Pal", slave, hex="0608"), blue("Brute", design, hex="0509")
        )
        return number(game)

    assert (against(mech()), against(mech(("Guardian ECM Suite", "RT")))) == (4, 8)


def test_deep_water_cools_a_mech_and_hides_it():
    game = on_board(red("Ace", hex="0501"), blue("Brute", hex="0503"), terrain={"0501": "0w2"})

    assert heat.cooling(game["Ace"]) == 16
    assert game.end_phase().state.turn == 2


def test_a_leg_weapon_cant_fire_out_of_shallow_water():
    design = mech(("Medium Laser", "RL"), ("Medium Laser", "RA"))
    game = on_board(red("Ace", design, hex="0501"), blue("Brute", hex="0503"), terrain={"0501": "0w1"}).to("weapons")

    with refused("water", "surface"):
        game.do("fire", unit="Ace", target="Brute", weapons=LASER)


def test_a_push_moves_both_and_whoever_stands_behind():
    game = on_board(red("Ace", hex="0503"), blue("Brute", hex="0504"), blue("Next", hex="0505")).to("physical")

    game.do("push", 8, unit="Ace", target="Brute").end_phase(9, 9)

    assert [where(game, name)[0] for name in ("Ace", "Brute", "Next")] == ["0504", "0505", "0506"]


def test_a_mech_that_is_pushed_off_a_cliff_falls_that_far():
    game = on_board(red("Ace", hex="0503"), blue("Brute", hex="0504"), terrain={"0503": "2", "0504": "2"})
    game.to("physical").do("push", 8, unit="Ace", target="Brute").spare = 8

    game.end_phase()

    assert game["Brute"].prone and "takes 15 points" in game.log


def test_a_charge_needs_the_mp_to_enter_its_targets_hex():
    def charges(how):
        game = on_board(red("Ace", hex="0501"), blue("Brute", hex="0506")).do("move", unit="Ace", how=how, steps="FFFF")
        return any(choice["type"] == "charge" for choice in game.to("physical").choices("Red"))

    assert charges("ran") and not charges("walked")


def test_a_leg_weapon_cant_fire_over_the_attackers_own_cover():
    design = mech(("Medium Laser", "RL"), ("Medium Laser", "RA"))
    game = on_board(red("Ace", design, hex="0501"), blue("Brute", hex="0505"), terrain={"0502": "1"}).to("weapons")

    with refused("line_of_sight", "own cover"):
        game.do("fire", unit="Ace", target="Brute", weapons=LASER)
    game.do("fire", 2, unit="Ace", target="Brute", weapons=[{"mount": 1}])


@pytest.mark.parametrize(
    ("to_hit", "terrain", "thrown_to"), [(12, {}, "0505"), (12, {"0505": "3"}, "0404"), (2, {}, "0505")]
)
def test_a_death_from_above_lands_in_its_targets_hex(to_hit, terrain, thrown_to):
    game = on_board(red("Ace", mech(jump=4), hex="0501"), blue("Brute", hex="0504"), terrain=terrain)
    game.do("move", unit="Ace", how="jumped", to="0503").to("physical").spare = 3

    game.do("death_from_above", to_hit, unit="Ace", target="Brute").end_phase()

    assert (where(game, "Ace")[0], where(game, "Brute")[0]) == ("0504", thrown_to)
