"""The organiser's corrections."""

import pytest

from tests.games.mechops.helpers import ORGANISER, ace, brute, fight, mech, refused, tags


def lances():
    return fight(ace(seat="Ann"), brute(), mech("Ally", "Red"), mech("Other", "Blue"), seats={"Red": ["Ann", "Bo"]})


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("seat", "Bo"),
        ("zone", "East"),
        ("status", "fled"),
        ("armor", 0),
        ("structure", 1),
        ("gunnery", 6),
        ("piloting", 0),
        ("operations", 5),
        ("block", 2),
        ("prone", True),
        ("flanked", True),
        ("outmaneuvered_by", "Brute"),
    ],
)
def test_any_field_of_a_unit_can_be_corrected_in_the_open(field, value):
    game = lances()

    game.correct("Ace", note="as on the table", **{field: value})

    assert getattr(game["Ace"], field) == value
    assert "Correction: Ace" in game.log
    assert "as on the table" in game.log


@pytest.mark.parametrize(
    ("rule", "fields"),
    [
        ("referee.organiser", {}),
        ("referee.organiser", {"seat": "Blue"}),
        ("referee.organiser", {"armor": 7}),
        ("referee.organiser", {"structure": 5}),
        ("ruling.14", {"structure": 0}),
        ("setup", {"zone": "Moon"}),
        ("actions", {"outmaneuvered_by": "Nobody"}),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(rule, fields):
    with refused(rule):
        lances().correct("Ace", **fields)


def test_only_the_organiser_corrects():
    with refused("referee.organiser"):
        fight().do("correct_unit", by="Red", unit="Brute", armor=0)


def test_a_mistaken_flanked_leaves_no_penalty_behind():
    game = fight()
    game.correct("Ace", flanked=True)
    game.correct("Ace", flanked=False)
    game.next_round()

    game.do("maneuver", 1, target="Brute")

    assert game["Brute"].outmaneuvered_by == "Ace"


def test_a_corrected_block_lasts_like_a_new_one_and_a_corrected_zone_ends_half_a_move():
    game = fight(ace(card={"walk": 3}), brute())
    game.do("move", to="Lake")

    game.correct("Ace", zone="West", block=2)
    game.next_round()

    assert (game["Ace"].heading, game["Ace"].block) == (None, 2)


def test_a_unit_that_is_brought_back_needs_structure_and_acts_again():
    game = fight(ace(card={"short": 10}), brute(), mech("Other", "Blue"))
    game.attack(0)
    game.do("hold")

    with refused("ruling.14"):
        game.correct("Brute", status="fighting")
    game.correct("Brute", status="fighting", structure=1)
    game.next_round()

    assert (game["Brute"].ruin, game.view["order"]) == (None, ["Ace", "Brute", "Other"])


def test_correcting_away_the_last_enemy_ends_the_fight():
    game = fight()

    game.correct("Brute", status="taken_out")

    assert game.game.result["winners"] == ["Red"]


@pytest.mark.parametrize(("gone", "actor"), [("Ace", "Brute"), ("Brute", "Ace")])
def test_a_waiting_hit_is_dropped_with_its_attacker_or_target(gone, actor):
    game = lances()
    game.do("attack", 0, target="Brute")

    game.correct(gone, status="fled")

    assert (game.view["hit"], game.actor, game.lost("Brute")) == (None, actor, 0)


def test_a_waiting_hit_follows_a_change_of_player_and_of_armor():
    game = lances()
    game.do("attack", 0, target="Brute")

    game.correct("Ace", seat="Bo")
    game.correct("Brute", armor=0, structure=3)
    game.do("deal", 0, by="Bo")

    assert game["Brute"].status == "taken_out"


@pytest.mark.parametrize("holder", [{}, {"on": "zone", "name": "Hill"}, {"on": "unit", "name": "Ace"}])
def test_aspects_can_be_added_and_removed(holder):
    game = fight()
    fog = holder | {"by": ORGANISER, "aspect": "Fog"}

    game.do("correct_aspect", **fog)
    with refused("referee.organiser", "already"):
        game.do("correct_aspect", **fog)
    game.do("block", 0, tags=tags("Fog"))
    game.do("correct_aspect", remove=True, **fog)

    with refused("referee.organiser", "not there"):
        game.do("correct_aspect", remove=True, **fog)
    with refused("ruling.15"):
        game.do("block", tags=tags("Fog"))


@pytest.mark.parametrize(
    ("rule", "fields"),
    [
        ("referee.organiser", {"aspect": "Flanked", "on": "unit", "name": "Ace"}),
        ("actions", {"aspect": "Fog", "on": "unit", "name": "Hill"}),
        ("setup", {"aspect": "Fog", "on": "zone"}),
    ],
)
def test_an_aspect_needs_a_holder_and_no_rule_of_its_own(rule, fields):
    with refused(rule):
        fight().do("correct_aspect", by=ORGANISER, **fields)


@pytest.mark.parametrize("number", [1, 2, 40])
def test_a_corrected_round_starts_anew_and_blocks_jumps_and_quiet_rounds_keep_their_age(number):
    game = fight(ace(card={"jump": True}), brute())
    game.do("block", 2)
    game.do("maneuver", -4, target="Brute", jump=True)
    game.next_round()
    game.until("Brute")

    game.do("correct_round", by=ORGANISER, round=number)

    assert (game.view["round"], game.actor) == (number, "Ace")
    assert (game["Ace"].block, bool(game["Ace"].jumped_round)) == (2, True)
    game.next_round()
    assert (game["Ace"].block, game["Ace"].jumped_round, game.game.result) == (0, 0, None)


def test_a_corrected_round_drops_a_waiting_hit():
    game = fight()
    game.do("attack", 0, target="Brute")

    game.do("correct_round", by=ORGANISER, round=1)

    assert game.attack(0) == 3
