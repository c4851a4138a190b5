"""Where the bot moves, and when it gives up a unit or the battle."""

import pytest

from tests.games.battletech.advice import NORTH, SOUTH, ace, brute, decision, kind, obey, order, position
from tests.games.battletech.helpers import entrant, mech, tank
from wartable.hexes.grid import distance, hex_at
from wartable_games.battletech.bots.firepower import Armoury
from wartable_games.battletech.bots.situation import Situation
from wartable_games.battletech.rules import tape
from wartable_games.battletech.rules.ground.boards import Terrain
from wartable_games.battletech.rules.moving import hiding

ARCHER = mech(("LRM 20", "RT"), ("LRM 20 Ammo", "LT"))
FRIEND = ace(mech(walk=9), at="0202", name="Friend")


def moved(game):
    """What it then sees of Brute."""
    obey(game)
    return tape.sighting(game.state, game["Ace"], game["Brute"])


def test_short_guns_close_in_and_missiles_back_out_of_their_minimum_range():
    assert moved(position(ace(), brute(ARCHER, at="0812"))).hexes <= 3
    assert moved(position(ace(ARCHER), brute(at="0809"))).hexes >= 7


def test_it_takes_cover():
    game = position(ace(ARCHER), brute(ARCHER, at="0813"), terrain={"0806": Terrain(ground="heavy_woods")})
    assert order(game).to == "0806"
    assert "+2 for cover" in decision(game).reason


def test_it_gets_behind_an_enemy_that_has_moved():
    game = position(ace(mech(*[("Medium Laser", "RT")] * 2, jump=5), gunnery=2, piloting=3), brute())
    assert "Brute's rear" in decision(game).reason
    assert moved(game).side == "rear"


def test_it_turns_its_back_away():
    game = position(ace(facing=NORTH), brute())
    obey(game)
    assert tape.sighting(game.state, game["Brute"], game["Ace"]).side != "rear"


def test_a_hot_mech_keeps_off_its_jets():
    game = position(ace(mech(*[("Medium Laser", "RT")] * 3, jump=5), gunnery=2, piloting=3), brute())
    assert order(game).how == "jumped"
    game["Ace"].heat = 20
    assert order(game).how != "jumped"


def test_a_tank_drives_round_a_lake_to_an_enemy_that_camps():
    lake = {hex_at(column, 8): Terrain(ground="water", depth=1) for column in range(1, 14)}
    game = position(ace(tank(), at="0807"), brute(tank(), at="0817"), terrain=lake)
    for _ in range(4):
        obey(game)
        game.next_turn()
    assert distance(game["Ace"].place.hex, "0817") <= 6


def test_a_marksman_stands_still_for_the_shot():
    sniper = mech(("PPC", "RT"), ("PPC", "LT"), heat_sinks=22)
    hows = [order(position(ace(sniper, abilities=has), brute(at="0812"))).how for has in ([], ["marksman"])]
    assert hows == ["walked", "still"]


def test_a_brawler_comes_nearer_than_a_sharpshooter():
    def hexes(ability):
        gunner = mech(("Large Laser", "RT"), ("Large Laser", "LT"), heat_sinks=18)
        return moved(
            position(ace(gunner, abilities=[ability]), brute(mech(*[("Medium Laser", "RT")] * 3), at="0813"))
        ).hexes

    assert hexes("brawler") <= 5 < hexes("sharpshooter")


def test_a_speed_demon_sprints_only_while_it_has_no_shot():
    assert order(position(ace(at="0801", abilities=["speed_demon"]), brute(at="0817"))).speed_demon
    assert not order(position(ace(abilities=["speed_demon"]), brute(at="0812"))).speed_demon


def test_it_uses_masc_until_the_roll_grows_too_risky():
    game = position(ace(mech(("Medium Laser", "RA"), ("masc", "RT"), walk=6), at="0801"), brute(at="0817"))
    assert order(game).masc
    game.state.turn, game["Ace"].masc_turn, game["Ace"].masc_step = 2, 1, 1
    assert not order(game).masc


def test_an_acrobat_tries_for_the_bank_that_its_jets_alone_fall_short_of():
    gorge = {hex_at(column, row): Terrain(ground="water", depth=3) for column in range(1, 17) for row in (6, 7, 8)}
    game = position(ace(mech(jump=3), abilities=["acrobat"]), brute(at="0813"), terrain=gorge)
    assert (order(game).acrobat, order(game).to) == (True, "0809")


def test_a_maneuvering_ace_sidesteps_into_cover():
    woods = {"0906": Terrain(ground="heavy_woods")}
    game = position(ace(ARCHER, abilities=["maneuvering_ace"]), brute(ARCHER, at="0913"), terrain=woods)
    assert (order(game).how, order(game).to, order(game).facing) == ("walked", "0906", SOUTH)


def test_a_fallen_mech_gets_up():
    game = position(ace(), brute())
    game["Ace"].prone = True
    assert order(game).stand_up


def test_a_crippled_mech_makes_for_home_and_leaves():
    game = position(ace(at="0809", facing=NORTH), FRIEND, brute(at="0816"))
    game["Ace"].sheet.lose("LT")
    assert "side torso" in decision(game).reason
    obey(game)
    assert game["Ace"].place.hex[2:] == "03"
    assert kind(game.next_turn()) == "withdraw"


def test_the_last_unit_stays_to_finish_a_battle_that_it_is_winning():
    game = position(ace(mech(*[("Medium Laser", "RT")] * 3), at="0801"), brute(at="0806"))
    game["Ace"].sheet.lose("LT")
    game["Brute"].sheet.armor["CT"], game["Brute"].sheet.structure["CT"] = 0, 2
    assert kind(game) == "move"


def test_it_ejects_from_a_mech_that_will_never_stand_but_not_from_a_hot_one():
    game = position(ace(), FRIEND, brute())
    game["Ace"].heat = 22
    assert kind(game) == "move"
    game["Ace"].prone, game["Ace"].sheet.systems = True, {"gyro": 2}
    assert kind(game) == "eject"


def test_it_captures_a_pilot_who_has_just_ejected():
    game = position(ace(), brute(at="0817"), brute(at="0906", name="Wreck"))
    wreck = game["Wreck"]
    wreck.status, wreck.pilot.fate, wreck.pilot.hex, wreck.turn.pilot_walked = "abandoned", "ejected", "0906", True
    obey(game)
    game.next_turn()
    assert wreck.pilot.fate == "captured"


@pytest.mark.parametrize(("last_damage", "given"), [(0, "move"), (1, "concede")])
def test_it_concedes_to_four_times_its_number_once_the_fight_has_begun(last_damage, given):
    game = position(ace(), *(brute(at=hex_at(column, 12), name=f"Brute {column}") for column in range(4, 8)))
    game.state.last_damage = last_damage
    assert kind(game) == given


def test_it_fights_on_among_enemies_who_fight_each_other():
    others = [(entrant(side, side), hex_at(2 * number + 2, 12), NORTH) for number, side in enumerate("ABCD")]
    game = position(ace(), *others)
    game.state.last_damage = 1
    assert kind(game) == "move"


def hide(game, name):
    unit = game[name]
    place, unit.place = unit.place, None
    game.run(lambda table: hiding.conceal(game.state, table, unit, place))
    return game


def test_a_hidden_unit_waits_until_it_has_a_good_shot():
    for at, given in (("0814", "hold_fire"), ("0808", "fire")):
        game = hide(position(ace(), brute(at=at)), "Ace")
        assert obey(game).how == "still"
        assert kind(game.to("weapons")) == given


def test_a_hidden_unit_takes_its_point_blank_shot():
    game = hide(position(ace(), brute()), "Ace")
    game["Brute"].phase.acted = False
    obey(game)
    game.do("move", unit="Brute", how="walked", to="0806")
    assert (game.state.point_blank, kind(game)) == ("Ace", "fire")


def test_it_switches_stealth_armor_off_to_cool_down():
    game = position(ace(mech(("Medium Laser", "RA"), ("guardian_ecm", "LT"), built_with=("stealth_armor",))), brute())
    assert kind(game) == "move"
    game["Ace"].heat = 10
    assert kind(game) == "switch_stealth"


def test_it_searches_the_woods_without_knowing_where_the_enemy_hides():
    woods = {"0811": Terrain(ground="light_woods")}
    here, there = (hide(position(ace(), brute(at=at), terrain=woods), "Brute") for at in ("0811", "0215"))
    assert order(here) == order(there)
    obey(here)
    assert not here["Brute"].hidden


def test_a_position_is_worth_a_half_between_equals_and_more_once_the_enemy_is_hurt():
    game = position(ace(), brute())
    assert Situation(game.state, "Red", Armoury()).share == 0.5
    game["Brute"].sheet.armor["CT"] = 0
    assert Situation(game.state, "Red", Armoury()).share > 0.5 > Situation(game.state, "Blue", Armoury()).share
