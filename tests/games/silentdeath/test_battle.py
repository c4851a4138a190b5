"""Initiative, the length of a battle, and the report."""

import msgspec
import pytest

import wartable
from tests.games.silentdeath.helpers import MISSILE, battle, founded, refused, ship
from wartable_games.silentdeath.rules.battle import leaving
from wartable_games.silentdeath.rules.state import Campaign


def before_initiative(red, force):
    club = founded(fleets={"Red": red})
    club.meet({"Red": "offensive"}, {"Blue": "sweep"})
    club.commit(roll=False, Red=force)
    return club


@pytest.mark.parametrize(("piloting", "sides"), list(enumerate([4, 4, 4, 4, 6, 6, 8, 8, 10, 10], 1)))
def test_the_best_pilot_in_the_battle_sets_the_die(piloting, sides):
    club = founded(fleets={"Red": [ship("Wasp", 1, 6)] * 4 + [ship("Wasp", 6, 6)]})
    club.correct("correct_crew", crew="cA2", piloting=piloting, gunnery=10)
    club.meet({"Red": "sweep"}, {"Blue": "sweep"})
    club.commit(roll=False)

    assert (club.view["roll"]["seat"], club.view["roll"]["dice"]["name"]) == ("Red", f"1d{sides}")


def test_the_lowest_roll_moves_first_and_ties_are_rolled_again():
    club = before_initiative([ship()] * 5, ["A1"])
    club.roll(2, 2, 4, 1)

    assert club.night["initiative"] == ["Blue", "Red"]


@pytest.mark.parametrize(
    ("ships", "red", "blue"), [(1, [1], [2]), (3, [1, 2], [1, 1]), (4, [2, 2], [1, 1]), (5, [1, 2, 2], [0, 1, 1])]
)
def test_nobody_moves_more_than_two_ships_in_a_round(ships, red, blue):
    club = before_initiative([ship()] * 8, [f"A{number + 1}" for number in range(ships)])
    club.roll(1, 2)

    assert club.night["groups"] == {"Red": red, "Blue": blue}


@pytest.mark.parametrize("news", ["destroyed", "pilot_killed", "pilot_ejected"])
def test_the_die_shrinks_when_the_best_pilot_is_gone(news):
    club = battle(fleet=[ship("Wasp", 6, 1)] + [ship()] * 4)
    club.do("Red", "mark", ship="A1", news=news)
    club.do("Blue", "end_turn", turn=1)

    assert club.view["roll"]["dice"]["name"] == "1d4"


def test_a_player_without_a_pilot_skips_initiative():
    club = battle("defensive")
    club.do("Red", "mark", ship="A1", news="pilot_killed")
    club.until_turn(2)
    assert club.night["initiative"] == ["Blue"]

    club.do("Red", "mark", ship="A1", news="fine")
    club.until_turn(3)
    assert len(club.night["initiative"]) == 2


@pytest.mark.parametrize(("red", "turns", "leaves"), [("offensive", 10, 8), ("defensive", 6, 4), ("sweep", 6, None)])
def test_how_long_a_battle_lasts_and_when_ships_may_leave(red, turns, leaves):
    club = battle(red, fleet=[ship()] * 7, force=["A1", "A2"])
    club.until_turn(leaves - 1 if leaves else turns)
    with refused("length"):
        club.do("Red", "mark", ship="A1", news="left")
    if leaves:
        club.until_turn(leaves)
        club.do("Red", "mark", ship="A1", news="left")
    club.until_turn(turns)
    with refused("length", f"turn {turns} by now"):
        club.do("Blue", "end_turn", turn=turns - 1)
    club.do("Blue", "end_turn", turn=turns)

    assert club.view["phase"] == "reports"


def test_the_battle_ends_when_a_side_is_destroyed_and_marks_stand_as_reports():
    club = battle("offensive", "defensive")
    with refused("length", "isn't on the map"):
        club.do("Blue", "mark", ship="B2", news="destroyed")
    club.do("Blue", "mark", ship="B1", news="destroyed")
    with refused("length", "from turn 8, and it is turn 1"):
        club.do("Red", "report_ships", ships={"A1": {"fate": "left"}})
    club.report()

    assert club.night["reckoning"]["lost"] == ["B1"]


def test_an_impossible_report_is_refused():
    club = battle(fleet=[ship(), ship("Gnat"), *[ship()] * 3])
    club.do("Red", "stop_the_clock")
    for rule, words, ships in (
        ("report", "20 damage destroys it", {"A1": {"damage": 20}}),
        ("report", "no damage control", {"A2": {"patched": 1}}),
        ("report", "crew", {"A1": {"crew": {"cA2": "killed"}}}),
        ("report", "had 10 of Missile, not 11", {"A1": {"spent": {MISSILE: 11}}}),
        ("report", "had 0 of Decoy", {"A1": {"spent": {"Decoy": 1}}}),
        ("report", "not a ship that Red had", {"A3": {}}),
        ("report", "not a ship that Red had", {"B1": {}}),
        ("ruling.17", "0 EW", {"A1": {"relief_pilot": True}}),
        ("length", "never leave", {"A1": {"fate": "left"}}),
    ):
        with refused(rule, words):
            club.do("Red", "report_ships", ships=ships)


def test_a_report_can_be_changed_until_the_last_is_in():
    club = battle()
    club.do("Red", "stop_the_clock")
    club.do("Red", "report_ships", ships={"A1": {"fate": "destroyed"}})
    club.report({"A1": {"damage": 5}})

    assert club.ships["A1"]["damage"] == 2


def test_a_group_sets_its_own_initiative_dice_and_rounds():
    tables = {"battle": {"initiative_die": {"5": 20}, "ships_a_round": 3}}
    club = founded(fleets={"Red": [ship("Wasp", 6, 1)] * 8}, tables=tables)
    club.meet({"Red": "offensive"}, {"Blue": "sweep"})
    club.commit(roll=False, Red=["A1", "A2", "A3"])
    assert club.view["roll"]["dice"]["name"] == "1d20"

    club.roll(17, 2)

    assert club.night["groups"] == {"Red": [3], "Blue": [2]}


@pytest.mark.parametrize(("red", "turns", "leaves"), [("offensive", 4, 3), ("defensive", 3, 2)])
def test_a_group_sets_its_own_clock(red, turns, leaves):
    clock = {"long_turns": 4, "short_turns": 3, "may_leave_from": {"offensive": 3, "defensive": 2}}
    club = battle(red, fleet=[ship()] * 7, force=["A1", "A2"], tables={"battle": clock})
    club.until_turn(leaves - 1)
    with refused("length", f"from turn {leaves}"):
        club.do("Red", "mark", ship="A1", news="left")
    club.until_turn(leaves)
    club.do("Red", "mark", ship="A1", news="left")
    club.until_turn(turns)
    club.do("Blue", "end_turn", turn=turns)

    assert club.view["phase"] == "reports"


def test_an_offensive_must_have_a_turn_in_which_to_leave():
    with pytest.raises(wartable.Refused, match=r"battle with an Offensive” \(7\) can't be less than"):
        founded(tables={"battle.long_turns": 7})


@pytest.mark.parametrize(
    ("turns", "told"), [(4, "May leave from turn 4."), (3, "The battle ends before it may leave.")]
)
def test_a_defender_is_promised_no_turn_to_leave_that_never_comes(turns, told):
    club = battle("defensive", tables={"battle.short_turns": turns})

    assert leaving(msgspec.convert(club.view, Campaign), "Red") == told
