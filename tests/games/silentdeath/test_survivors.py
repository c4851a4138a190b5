"""Rolling for all survivors, paying for their rises, and the records of ships, crew and prisoners."""

import pytest

from tests.games.silentdeath.helpers import afterwards, battle, refused, ship
from tests.games.silentdeath.test_pages import page_of
from tests.web.browsing import words
from tests.web.printing import story


def rolled(*totals, **skills):
    club = afterwards(fleet=[ship("Wasp", 2, 5)] * 5)
    club.do("Red", "roll_for_survivors", skills=skills)
    club.do("Red", "roll", totals=list(totals))
    return club


def test_each_survivor_rolls_for_the_skill_named_or_else_the_lower_one():
    club = rolled(3, 6, cA2="gunnery")

    with club.paying(2):
        club.do("Red", "improve_all", crew=["cA1", "cA2", "cA1"])

    assert [club.skills(each) for each in ("A1", "A2", "A3")] == [[(3, 5)], [(2, 6)], [(2, 5)]]


def test_nobody_rolls_twice():
    club = rolled(2, 2)
    with refused("ruling.17", "no survivor who may still roll"):
        club.do("Red", "roll_for_survivors")


@pytest.mark.parametrize(
    ("crew", "rule", "cause"), [("cA3", "ruling.17", "wasn't in the battle"), ("cB1", "crew", "no crew member")]
)
def test_only_ones_own_survivors_are_named(crew, rule, cause):
    with refused(rule, cause):
        afterwards().do("Red", "roll_for_survivors", skills={crew: "gunnery"})


@pytest.mark.parametrize(("crew", "cause"), [(["cA1", "cA2"], "no roll that allows"), ([], "at least one")])
def test_rises_are_paid_for_together_or_not_at_all(crew, cause):
    club = rolled(3, 2)
    with club.paying(0), refused("ruling.17", cause):
        club.do("Red", "improve_all", crew=crew)


def test_the_purse_must_cover_every_rise():
    club = rolled(9, 9)
    club.correct("correct_purse", player="Red", change=int(1 - club.purse()))
    with refused("ruling.17", "2 points"):
        club.do("Red", "improve_all", crew=["cA1", "cA2"])


def a_prize_and_a_prisoner():
    club = battle("defensive", "sweep")
    club.report({"A1": {"damage": 4}, "B1": {"drive": 0}, "B2": {"fate": "destroyed", "crew": {"cB2": "ejected"}}})
    club.do("Red", "share_prizes", prizes={"B1": "Red"})
    return club


def test_both_houses_list_a_prisoner_and_a_ship_keeps_its_record_when_it_is_captured(served):
    game = a_prize_and_a_prisoner().game

    for seat in ("Red", "Blue"):
        assert "Of Wasp 2. Held by Red since session 1." in words(page_of(served, game, seat, "fleet"))
    assert "Sweep against Red: captured by Red." in page_of(served, game, "Red", "fleet?ship=B1")
    own = page_of(served, game, "Red", "fleet?ship=A1")
    assert "Defensive against Blue: came home with 4 damage." in own
    assert "as P3 G3 in Wasp 1: came home." in own


def test_the_chronicle_honours_ships_and_crew_by_their_present_names():
    club = a_prize_and_a_prisoner()
    club.do("Red", "rename_crew", crew="cA1", name="Götz <李>")

    told = story(club.game)

    for fact in (
        "Götz <李>, P3 G3",
        "Pilot 1, P3 G3, lost with the ship",
        "Wasp 2, Wasp, lost",
        "Pilot 2, held by Red",
    ):
        assert fact in told
