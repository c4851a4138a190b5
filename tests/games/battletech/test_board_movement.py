import pytest

from tests.games.battletech.helpers import blue, mech, red, refused, squad, tank, vtol
from tests.games.battletech.on_a_board import on_board, where
from wartable_games.battletech.rules.moving import move_choices

FAR = blue("Brute", hex="0909")
JUMPER = mech(("Medium Laser", "RA"), jump=4)


def test_the_defender_sets_up_anywhere_and_then_the_attacker_on_its_edge():
    game = on_board(red("Ace"), blue("Brute"))

    with refused("ruling.8", "Red to set up first"):
        game.do("deploy", unit="Brute", hex="0509")
    game.do("deploy", unit="Ace", hex="0507", facing=2)
    with refused("ruling.8", "south edge"):
        game.do("deploy", unit="Brute", hex="0508")
    game.do("deploy", unit="Brute", hex="0509")

    assert (where(game, "Ace"), where(game, "Brute"), game.state.phase) == (("0507", 2), ("0509", 0), "movement")


def test_a_boat_stays_out_of_a_battle_on_dry_land():
    game = on_board(red("Ace"), red("Boat", tank(motion="naval")), FAR).do("deploy_rest")

    assert game["Boat"].status == "withdrawn" and game.state.turn == 1


def test_a_move_pays_for_hexes_woods_and_turns():
    game = on_board(red("Ace", hex="0501"), FAR, terrain={"0502": "0l"})

    with refused("movement", "can't get to 0504"):
        game.do("move", unit="Ace", how="walked", to="0504", facing=2)
    game.do("move", unit="Ace", how="walked", to="0504", facing=3)

    assert (where(game, "Ace"), game["Ace"].turn.hexes) == (("0504", 3), 3)


@pytest.mark.parametrize("design", [JUMPER, tank(), vtol(walk=2), squad()], ids=lambda design: design.kind)
def test_every_listed_destination_is_accepted(design):
    terrain = {"0504": "0h", "0403": "1", "0603": "0w1"}
    game = on_board(red("Ace", design, hex="0503"), red("Pal", hex="0502"), blue("Brute", hex="0505"), terrain=terrain)

    for way in move_choices.ways(game["Ace"]):
        listed = move_choices.destinations(game.state, way)
        assert listed
        for way.to, way.facing in listed:
            assert not way.why_not(game.state, "Red"), way


def test_a_mech_passes_through_a_friend_but_not_an_enemy_and_stops_on_neither():
    game = on_board(red("Ace", hex="0501"), red("Pal", hex="0502"), blue("Brute", hex="0504"))

    with refused("stacking", "Pal"):
        game.do("move", unit="Ace", how="walked", steps="F")
    with refused("terrain", "in the way"):
        game.do("move", unit="Ace", how="walked", steps="FFFF")
    game.do("move", unit="Ace", how="walked", steps="FF")


def test_a_unit_can_always_enter_the_hex_ahead_as_a_run():
    game = on_board(red("Ace", mech(walk=1), hex="0501"), FAR, terrain={"0502": "0h"})

    with refused("movement", "takes 3 MP"):
        game.do("move", unit="Ace", how="walked", steps="F")
    game.do("move", unit="Ace", how="ran", to="0502")


def test_a_mech_that_falls_in_rubble_lies_there_turned():
    game = on_board(red("Ace", hex="0501"), FAR, terrain={"0502": "0u"})

    game.do("move", 4, 2, 7, 9, unit="Ace", how="walked", steps="FFF")

    assert game["Ace"].prone and where(game, "Ace") == ("0502", 4)


def test_a_mech_stands_up_facing_any_way():
    game = on_board(red("Ace", hex="0505"), FAR)
    game["Ace"].prone = True

    game.do("move", 8, unit="Ace", how="walked", stand_up=True, to="0503", facing=0)

    assert not game["Ace"].prone and where(game, "Ace") == ("0503", 0)


def test_a_second_attempt_to_stand_is_offered_only_with_2_mp_left():
    game = on_board(red("Ace", mech(walk=3), hex="0505"), FAR)
    game["Ace"].prone, game["Ace"].turn.spent = True, 2

    assert [way.how for way in move_choices.ways(game["Ace"])] == ["ran"]


def test_a_failed_turn_on_pavement_skids_on_in_the_old_direction():
    paved = {f"05{row:02}": "0p" for row in range(1, 10)}
    game = on_board(red("Ace", tank(), hex="0501"), FAR, terrain=paved)

    game.do("move", 2, 2, unit="Ace", how="ran", steps="FFFLF")

    assert where(game, "Ace") == ("0506", 2)


def test_woods_stop_a_skid_even_if_a_group_has_made_them_free():
    terrain = {f"05{row:02}": "0p" for row in range(1, 6)} | {"0506": "0l"}
    game = on_board(red("Ace", tank(), hex="0501"), FAR, terrain=terrain, tables={"movement.terrain.light_woods": 0})

    game.do("move", 2, 2, unit="Ace", how="ran", steps="FFFLF")

    assert where(game, "Ace") == ("0505", 2)


def test_a_vtol_pays_a_point_for_each_level_that_it_climbs():
    game = on_board(red("Ace", vtol(walk=4), hex="0501"), FAR)

    with refused("movement", "takes 3 MP"):
        game.do("move", unit="Ace", how="walked", steps="FFF", climb=2)
    game.do("move", unit="Ace", how="walked", steps="FF", climb=2)

    assert game["Ace"].place.elevation == 3


def test_a_unit_leaves_only_by_its_home_edge():
    game = on_board(red("Ace", hex="0506", facing=0), red("Pal", hex="0107", facing=0), FAR)

    with refused("ruling.10", "north edge"):
        game.do("withdraw", unit="Pal")
    game.do("withdraw", unit="Ace")

    assert (game["Ace"].status, game["Ace"].place) == ("withdrawn", None)


def test_a_pilot_walks_home_a_hex_a_turn():
    game = on_board(red("Ace", hex="0502"), red("Pal", hex="0101"), FAR).do("eject", unit="Ace")

    assert game.next_turn()["Ace"].pilot.hex == "0502"
    assert game.next_turn()["Ace"].pilot.hex[2:] == "01"
    assert game.next_turn()["Ace"].pilot.fate == "escaped"


def test_a_pilot_who_ends_a_turn_in_an_enemys_hex_is_captured():
    game = on_board(red("Ace", hex="0505"), red("Pal", hex="0101"), blue("Brute", hex="0507")).do("eject", unit="Ace")

    with refused("ruling.11", "sees for itself"):
        game.do("escape", unit="Ace")
    game.do("move", unit="Pal").do("move", unit="Brute", how="walked", to="0505").next_turn()

    assert (game["Ace"].pilot.fate, game["Ace"].pilot.captor) == ("captured", "Blue")


def test_only_the_organiser_marks_a_sheet_or_moves_a_unit_by_hand():
    game = on_board(red("Ace", hex="0501"), FAR)

    with refused("marking", "organiser"):
        game.do("mark", unit="Ace", box="heat", value=9)
    game.do("correct_sheet", unit="Ace", box="heat", value=9).do("correct_place", unit="Ace", hex="0303", facing=1)

    assert (game["Ace"].heat, where(game, "Ace")) == (9, ("0303", 1))


@pytest.mark.parametrize(("steps", "waiting"), [("FF", "Red"), ("LRFF", "Blue")])
def test_a_mech_that_falls_on_its_way_keeps_its_go_if_it_has_the_mp_to_stand(steps, waiting):
    game = on_board(red("Ace", mech(walk=5), hex="0501"), FAR, terrain={"0502": "0u"})

    assert game.do("move", 4, 1, 7, 9, unit="Ace", how="walked", steps=steps).waiting == [waiting]


def test_it_stands_and_goes_on_with_what_is_left():
    game = on_board(red("Ace", mech(walk=5), hex="0501"), FAR, terrain={"0502": "0u"})
    game.do("move", 4, 1, 7, 9, unit="Ace", how="walked", steps="FFFF")

    with refused("movement", "has 1 for it"):
        game.do("move", unit="Ace", how="walked", stand_up=True, steps="FF")
    game.do("move", 8, unit="Ace", how="walked", stand_up=True, steps="F")

    assert (where(game, "Ace"), game["Ace"].prone, game["Ace"].turn.hexes) == (("0503", 3), False, 2)


@pytest.mark.parametrize("unit", [{"design": mech(motion="quad")}, {"abilities": ["maneuvering_ace"]}])
def test_a_lateral_shift_costs_2_mp_and_keeps_the_facing(unit):
    game = on_board(red("Ace", hex="0505", facing=0, **unit), red("Pal", hex="0101"), FAR)

    with refused("terrain", "shift sideways"):
        game.do("move", unit="Pal", how="walked", steps="Q")
    with refused("movement", "takes 5 MP"):
        game.do("move", unit="Ace", how="walked", steps="EEF")
    game.do("move", unit="Ace", how="walked", steps="EE")

    assert where(game, "Ace") == ("0704", 0)


def test_masc_runs_at_twice_the_walk_and_a_failure_leaves_the_plain_run():
    def sprint(*dice):
        game = on_board(red("Ace", mech(("MASC", "RT")), hex="0501", piloting=0), FAR)
        game.spare = 4
        return game.do("move", *dice, unit="Ace", how="ran", masc=True, to="0509")

    assert where(sprint(3), "Ace") == ("0509", 3)
    failed = sprint(2)
    assert where(failed, "Ace")[0] == "0501" and failed["Ace"].turn.masc is False
    with refused("masc", "failed"):
        failed.do("move", unit="Ace", how="ran", masc=True, to="0502")
    assert where(failed.do("move", unit="Ace", how="ran", to="0502"), "Ace") == ("0502", 3)


def test_a_speed_demon_runs_2_hexes_further_and_doesnt_fire():
    game = on_board(red("Ace", hex="0501", abilities=["speed_demon"]), FAR)

    with refused("movement", "can't get to"):
        game.do("move", unit="Ace", how="ran", to="0508")
    game.do("move", unit="Ace", how="ran", speed_demon=True, to="0509").to("weapons")

    assert (where(game, "Ace")[0], game.waiting) == ("0509", ["Blue"])


@pytest.mark.parametrize(("rolled", "end"), [(4, "0506"), (5, "0501")])
def test_an_acrobat_jumps_a_hex_further_or_not_at_all(rolled, end):
    game = on_board(red("Ace", JUMPER, hex="0501", abilities=["acrobat"]), FAR)

    game.do("move", rolled, unit="Ace", how="jumped", acrobat=True, to="0506")

    assert (where(game, "Ace")[0], game.waiting) == (end, ["Blue"])
