"""Ships' displays at the table, and the reports that they write."""

from copy import deepcopy

import pytest

from tests.games.silentdeath.helpers import CATALOGUE, MISSILE, Club, battle, refused, setup, ship
from tests.web.browsing import words
from tests.web.printing import printed
from wartable_games.silentdeath.rules.display import display_of

TRACK = ". 12 DR2 * . 9 W DR1 .. 5 T .... 1 ..."


def tracked(blue="sweep", old_damage=0):
    """Wasps that have a track, of which Red's two are on a Sweep. Only A1 may have come damaged."""
    catalogue = deepcopy(CATALOGUE)
    catalogue["classes"][0]["track"] = TRACK
    club = Club(setup() | {"catalogue": catalogue})
    for seat in ("Red", "Blue"):
        club.do(seat, "buy_ships", ships=[ship()] * 5)
        club.do(seat, "done")
    if old_damage:
        club.correct("correct_ship", ship="A1", damage=old_damage)
    club.meet({"Red": "sweep"}, {"Blue": blue})
    club.commit()
    return club


def display(club, ship="A1"):
    state = club.game._referee.seat_view(None).state
    return display_of(state, state.ships[ship])


def mark(club, order, **fields):
    club.do("Red", order, ship="A1", **fields)
    return display(club)


@pytest.mark.parametrize(
    ("marked", "drive", "dr"), [(1, 12, 2), (2, 9, 2), (3, 9, 1), (8, 5, 0), (11, 1, 0), (17, 0, 0)]
)
def test_drive_and_dr_are_the_first_that_are_unmarked(marked, drive, dr):
    shown = mark(tracked(), "mark_damage", marked=marked)
    assert (shown.drive, shown.dr) == (drive, dr)


def test_a_patched_box_has_no_critical_effect_the_second_time():
    club = tracked()
    mark(club, "mark_damage", marked=4)
    mark(club, "patch_damage")
    with refused("display", "patches 1 box a turn"):
        mark(club, "patch_damage")
    report = mark(club, "mark_damage", marked=7).report

    assert "takes 4 damage: a critical hit." in club.log()
    assert "takes 4 damage: a weapon hit." in club.log()
    assert (report.damage, report.patched) == (7, 0)
    club.until_turn(2)
    assert mark(club, "patch_damage").marked == 6


def test_erasing_a_mistake_restores_the_patch_and_the_ship():
    club = tracked()
    mark(club, "mark_damage", marked=4)
    before = mark(club, "patch_damage")
    assert mark(club, "mark_damage", marked=20).report.fate == "destroyed"
    with refused("length", "no box left"):
        mark(club, "mark", news="fine")
    assert mark(club, "mark_damage", marked=3).report == before.report


def test_a_drive_that_is_knocked_out_stays_out_when_a_box_is_patched():
    club = tracked()
    mark(club, "mark_damage", marked=2)
    mark(club, "mark_critical", drive=0)
    assert mark(club, "patch_damage").report.drive == 0
    assert mark(club, "mark_critical", drive=12).report.drive is None


def test_a_weapon_needs_its_crew_and_its_ammunition():
    club = tracked()

    def working(order, **fields):
        return [weapon.name for weapon in mark(club, order, **fields).working_weapons]

    assert working("mark_shots", item=MISSILE, left=0) == ["Cannon", "Mk 15 torpedo"]
    assert working("mark_critical", weapon="Cannon") == ["Mk 15 torpedo"]
    assert working("eject") == []


def test_the_displays_write_the_report_and_paper_players_type_theirs():
    club = tracked()
    mark(club, "mark_damage", marked=9)
    mark(club, "patch_damage")
    mark(club, "mark_shots", item=MISSILE, left=5)
    club.do("Red", "eject", ship="A2")
    club.do("Red", "stop_the_clock")
    assert club.game.waiting == ["Blue"]
    club.do("Blue", "report_ships")
    club.confirm()

    assert (club.ships["A1"]["damage"], club.ships["A1"]["ammunition"][MISSILE]) == (9 - 3, 5)
    assert "A2" not in club.ships
    assert [spare["id"] for spare in club.player()["spares"]] == ["cA2"]


@pytest.mark.parametrize(
    ("rule", "words", "order", "fields"),
    [
        ("display", "has 20 boxes, not 21", "mark_damage", {"marked": 21}),
        ("display", "marked already", "mark_damage", {"marked": 0}),
        ("display", "0 damage from this battle", "patch_damage", {}),
        ("display", "take back one that was patched", "patch_damage", {"boxes": -1}),
        ("display", "with 10 of Missile, not 11", "mark_shots", {"item": MISSILE, "left": 11}),
        ("display", "carries no 'Decoy'", "mark_shots", {"item": "Decoy", "left": 0}),
        ("display", "drive of 12 at most", "mark_critical", {"drive": 13}),
        ("report", "no weapon called 'Ram'", "mark_critical", {"weapon": "Ram"}),
        ("report", "not of", "mark_crew", {"crew": {"cB1": "killed"}}),
        ("ruling.17", "0 EW", "mark_crew", {"relief_pilot": True}),
    ],
)
def test_an_impossible_mark_is_refused(rule, words, order, fields):
    club = tracked()
    with refused(rule, words):
        mark(club, order, **fields)


def test_a_report_that_the_display_could_not_have_shown_is_refused():
    club = tracked()
    club.do("Red", "stop_the_clock")
    with refused("report", "With 11 boxes marked, Wasp 1 has a drive of 1, not 2"):
        club.do("Red", "report_ships", ships={"A1": {"damage": 11, "drive": 2}})
    with refused("report", "16 damage and 4 more patched destroy it"):
        club.do("Red", "report_ships", ships={"A1": {"damage": 16, "patched": 4}})

    club.report({"A1": {"damage": 11}})
    assert club.night["reckoning"]["lost"] == ["A1"]  # its track leaves it a drive of 1


@pytest.mark.parametrize(("damage", "lost", "prizes"), [(10, [], []), (11, ["A1"], []), (17, ["A1"], ["A1"])])
def test_old_damage_strands_a_ship_that_nobody_marked(damage, lost, prizes):
    club = tracked("defensive", old_damage=damage)
    club.report()
    assert (club.night["reckoning"]["lost"], club.night["reckoning"]["prizes"]) == (lost, prizes)


def test_a_ship_that_was_marked_as_gone_did_not_stay_to_the_last_turn():
    club = battle("offensive", "offensive")
    club.until_turn(8)
    club.do("Red", "mark", ship="A1", news="left")

    club.report({"A2": {"fate": "left", "turn": 8}} | {ship: {"fate": "left", "turn": 9} for ship in ("B1", "B2")})

    assert club.night["reckoning"]["control"] == 1


@pytest.mark.parametrize(("lacks", "marks"), [("pilot", {"crew": {"cA1": "ejected"}}), ("drive", {"drive": 0})])
def test_a_ship_that_is_adrift_does_not_escape_capture_by_leaving(lacks, marks):
    club = battle("offensive", "defensive")
    club.until_turn(8)
    mark(club, "mark_crew" if lacks == "pilot" else "mark_critical", **marks)
    with refused("length", f"no {lacks} to leave"):
        mark(club, "mark", news="left")

    club.do("Red", "stop_the_clock")

    with refused("length", f"no {lacks} to leave"):
        club.do("Red", "report_ships", ships={"A2": {"fate": "left"}, "A1": marks | {"fate": "left"}})


def test_a_plain_track_does_not_bind_a_paper_report():
    club = battle()
    club.report({"A1": {"damage": 19, "drive": 14}})
    assert club.night["reckoning"]["lost"] == []


def test_a_display_shows_the_drive_of_a_typed_report(served):
    club = battle()
    club.do("Red", "stop_the_clock")
    club.do("Red", "report_ships", ships={"A1": {"drive": 0}})
    assert "Drive 0 DR" in words(*printed(served, club.game, "Red", "cards"))


def test_a_display_prints_as_it_stands(served):
    club = tracked()
    mark(club, "mark_damage", marked=6)
    (cards,) = printed(served, club.game, "Red", "cards")
    assert '"6 of 20 ticked"' in cards
    assert "Drive 5 DR 1" in words(cards)
