"""The organiser's corrections."""

import pytest

from tests.games.nachtfalke.helpers import Club, campaign, muster, refused, skirmish


def test_a_player_cannot_correct_and_the_organiser_cannot_play():
    club = campaign()

    with refused("referee.organiser"):
        club.do("Red", "correct_treasury", player="Red", change=1)
    with refused("referee.organiser"):
        club.correct("done")


def test_a_group_types_in_its_paper_game_and_carries_on():
    club = muster()
    club.give("Red", "Mine")
    mech = club.add("Red", "Mine", name="Atlas", tons=100, rating="veteran", damage="crippled")
    club.correct("correct_pilot", pilot="pA1", wounds=2, abilities=[{"ability": "dodge"}])
    club.correct("correct_treasury", player="Red", change=-150, note="From our notes")

    club.start("movement", turn=6)
    club.march(mech, "Relay")

    assert (club.view()["stage"], club.wp("Red")) == ("Turn 6: Movement", 50 - 18)
    assert "Correction: Red's treasury, “From our notes” (-150 WP)." in club.log()


def test_a_correction_changes_only_the_fields_that_it_names():
    club = campaign()
    before = club.unit(club.add("Red", "Mine", damage="damaged"))

    club.correct("correct_unit", unit="A1", missile=2)

    assert club.unit("A1") == before | {"missile": 2}


def test_a_unit_that_changes_owner_or_is_removed_leaves_its_pilot_as_a_spare():
    club = campaign()

    club.correct("correct_unit", unit=club.add("Red", "Mine"), owner="Blue", node="Farm")
    club.correct("remove_unit", unit=club.add("Red", "Mine"))

    assert [(unit["owner"], unit["node"]) for unit in club.view()["units"].values()] == [("Blue", "Farm")]
    assert club.spares("Red") == ["pA1", "pA2"]


def test_a_pilot_is_in_one_place_wherever_they_are_put():
    club = campaign()
    club.add("Red", "Mine")

    def places():
        return bool(club.pilot("A1")), club.spares("Red"), list(club.view()["prisoners"])

    club.correct("place_pilot", pilot="pA1", captor="Blue")
    assert places() == (False, [], ["pA1"])
    club.correct("place_pilot", pilot="pA1")
    assert places() == (False, ["pA1"], [])
    club.correct("place_pilot", pilot="pA1", unit="A1")
    assert places() == (True, [], [])
    club.correct("place_pilot", pilot="pA1", dead=True)
    assert places() == (False, [], [])
    club.correct("add_pilot", owner="Red", rating="elite", name="Lazarus")
    assert places() == (False, ["pA2"], [])


def test_a_battle_is_set_up_afresh_when_its_forces_are_corrected():
    club = skirmish()
    club.do("Red", "report", node="Nifleheim", winner="Red")

    club.add("Blue", "Nifleheim")
    assert (club.battle()["filing"], len(club.battle()["units"])) == (None, 3)

    club.correct("remove_unit", unit="A1")
    assert club.phase == "allocation"


def test_a_correction_that_leaves_the_forces_alone_keeps_the_report():
    club = skirmish()
    club.do("Red", "report", node="Nifleheim", winner="Red")

    club.correct("correct_unit", unit="A1", name="Yen-Lo-Wang")

    assert club.battle()["filing"]


def test_the_route_of_a_removed_unit_is_dropped():
    club = campaign(movement="queued")
    club.add("Red", "Redfort")
    club.start("movement")
    club.do("Red", "queue_route", unit="A1", path=["Suburb"])

    club.correct("remove_unit", unit="A1")

    assert club.routes("Red") == []


def test_house_rules_are_replaced_as_a_set():
    club = campaign(sell_at="anywhere")

    club.correct("correct_options", options={"turn_limit": 1})
    club.finish("allocation")

    assert club.view()["options"]["sell_at"] == "base"
    assert club.game.result


@pytest.mark.parametrize(("battles", "other"), [("mechops", "battletech"), ("battletech", "mechops")])
def test_the_game_in_which_battles_are_fought_changes_only_when_it_is_named(battles, other):
    club = campaign(battles=battles)

    club.correct("correct_options", options={"turn_limit": 9})
    assert club.view()["options"]["battles"] == battles

    club.correct("correct_options", options={"turn_limit": 9, "battles": other})
    assert club.view()["options"]["battles"] == other


def test_the_phase_cannot_be_corrected_before_the_bases_are_chosen():
    club = Club()
    club.roll_as_usual()

    with refused("setup"):
        club.start("movement")


SPECIALIST = {"ability": "weapon_specialist", "weapon": "two\nlines"}


@pytest.mark.parametrize(
    ("order", "fields", "rule"),
    [
        ("correct_treasury", {"player": "Red"}, "referee.organiser"),
        ("correct_treasury", {"player": "Red", "change": -1001}, "referee.organiser"),
        ("correct_treasury", {"player": "Mauve", "wp": 1}, "referee.seats"),
        ("correct_owner", {"node": "Nowhere"}, "nodes"),
        ("correct_alliance", {"first": "Red", "second": "Red", "allied": True}, "referee.organiser"),
        ("correct_unit", {"unit": "A1"}, "referee.organiser"),
        ("correct_unit", {"unit": "A1", "headless": True}, "ruling.19"),
        ("correct_unit", {"unit": "A2", "damage": "crippled"}, "repairs"),
        ("remove_unit", {"unit": "Z9"}, "referee.orders"),
        ("correct_pilot", {"pilot": "pA1", "wounds": 6}, "ruling.25"),
        ("correct_pilot", {"pilot": "pA1", "abilities": [{"ability": "dodge"}] * 2}, "ruling.25"),
        ("correct_pilot", {"pilot": "pA1", "abilities": [SPECIALIST]}, "referee.orders"),
        ("place_pilot", {"pilot": "pA1", "unit": "A2"}, "ruling.24"),
        ("place_pilot", {"pilot": "pA1", "captor": "Red"}, "referee.organiser"),
        ("place_pilot", {"pilot": "pA1", "captor": "Blue", "dead": True}, "referee.organiser"),
        ("correct_options", {}, "referee.organiser"),
    ],
)
def test_a_correction_cannot_make_an_impossible_position(order, fields, rule):
    club = campaign()
    club.add("Red", "Mine")
    club.add("Red", "Mine", "vehicle")

    with refused(rule):
        club.correct(order, **fields)
