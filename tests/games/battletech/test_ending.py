"""Rulings 10 and 11: leaving the field, and who holds it."""

from tests.games.battletech.helpers import battle, blue, gold, red, refused, tank


def two_each(**more):
    return battle(red("A"), red("B"), blue("C"), blue("D"), **more)


def test_the_last_side_on_the_field_holds_it():
    game = battle().do("withdraw", unit="Ace")

    assert (game.state.result.winners, game["Ace"].status, game["Ace"].pilot.fate) == (["Blue"], "withdrawn", "aboard")


def test_allies_hold_the_field_together():
    game = battle(red("A"), blue("B"), gold("C"), sides={"Gold": {"allies": ["Blue"]}}).do("concede", by="Red")

    assert game.state.result.winners == ["Blue", "Gold"]


def test_two_enemies_fight_on_when_a_third_concedes():
    game = battle(red("A"), blue("B"), gold("C")).do("concede", by="Red")

    assert (game.state.result, game.waiting) == (None, ["Blue"])
    with refused("ruling.10", "no unit left"):
        game.do("concede", by="Red")


def test_conceding_leaves_behind_what_is_immobile_or_prone_without_a_leg():
    game = battle(*map(red, ("Sound", "Prone", "Legless", "Off")), blue("E"))
    game["Prone"].prone = game["Legless"].prone = game["Off"].shut_down = True
    game["Legless"].sheet.lose("LL")

    game.do("concede", by="Red")

    left = {unit.name: unit.pilot.captor for unit in game.state.units.values() if unit.status == "abandoned"}
    assert left == {"Legless": "Blue", "Off": "Blue"}
    assert game["Sound"].status == game["Prone"].status == "withdrawn"


def test_conceding_doesnt_save_a_unit_that_has_just_been_destroyed():
    game = two_each().to("weapons")
    game["A"].phase.sheet_before = game["A"].sheet.copy()
    game["A"].sheet.lose("CT")

    assert game.do("concede", by="Red")["A"].status == "destroyed"


def test_a_unit_that_cant_move_cant_withdraw_but_its_pilot_can_eject():
    game = two_each()
    game["A"].shut_down = True
    with refused("ruling.10", "can't move"):
        game.do("withdraw", unit="A")

    game.do("eject", unit="A")

    assert (game["A"].status, game["A"].pilot.fate, game["A"].sheet.structure["HD"]) == ("abandoned", "ejected", 3)


def test_only_a_mech_is_ejected_from():
    with refused("ruling.11", "Only a 'Mech"):
        battle(red("Tank", tank()), blue("B")).do("eject", unit="Tank")


def test_a_pilot_who_has_just_been_knocked_out_cant_eject():
    with refused("ruling.11", "unconscious"):
        two_each().do("correct_pilot", unit="A", conscious=False).do("eject", unit="A")


def test_a_pilot_on_foot_escapes_or_is_captured():
    game = two_each().do("eject", unit="A").do("eject", unit="C")
    with refused("ruling.11", "Only an enemy"):
        game.do("capture", unit="A")
    with refused("ruling.11", "isn't on foot"):
        game.do("capture", by="Blue", unit="B")

    game.do("capture", by="Blue", unit="A").do("escape", unit="C")

    assert (game["A"].pilot.fate, game["A"].pilot.captor, game["C"].pilot.fate) == ("captured", "Blue", "escaped")


def test_pilots_who_are_still_on_the_map_go_with_the_field():
    game = battle(red("A"), red("B"), blue("C"), gold("D"), gold("E"), sides={"Gold": {"allies": ["Blue"]}})
    game.do("eject", unit="A").do("move", unit="B").do("eject", unit="C").do("eject", unit="D").do("concede", by="Red")

    assert [game[name].pilot.fate for name in "ACD"] == ["captured", "escaped", "escaped"]


def test_ten_turns_without_damage_are_a_draw():
    game = two_each().do("eject", unit="A")
    for _ in range(9):
        game.next_turn()
    assert (game.state.turn, game.state.result) == (10, None)

    game.next_turn()

    assert (game.state.result.winners, game["A"].pilot.fate) == ([], "escaped")


def test_the_turn_limit_is_a_draw():
    result = battle(turn_limit=2).next_turn().next_turn().state.result

    assert (result.winners, result.reason) == ([], "A draw: the limit of 2 turns is reached.")


def test_conceding_escapes_no_answer_to_an_attack():
    game = battle().to("weapons")
    game.do("fire", 2, unit="Ace", target="Brute", call={"hexes": 3}, weapons=[{"mount": 0}])
    with refused("ruling.10", "simultaneous"):
        game.do("concede", by="Red")
    game.do("hold_fire", unit="Brute").do("punch", 2, unit="Ace", target="Brute")
    with refused("ruling.10", "simultaneous"):
        game.do("concede", by="Red")
    assert game.do("no_attack", unit="Brute").do("concede", by="Red").state.result.winners == ["Blue"]


def test_a_mech_that_only_heat_has_stopped_isnt_left_behind():
    game = battle()
    game["Ace"].heat = 20
    assert game.do("concede", by="Red")["Ace"].status == "withdrawn"
