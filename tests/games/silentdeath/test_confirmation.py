"""Nothing is gained from a report that the other side hasn't accepted."""

from tests.games.silentdeath.helpers import ORGANISER, afterwards, battle, founded, refused

DESTROYED = {"fate": "destroyed"}


def reported():
    club = battle()
    club.do("Red", "stop_the_clock")
    for seat in ("Red", "Blue"):
        club.do(seat, "report_ships")
    return club


def test_a_changed_report_must_be_confirmed_afresh():
    club = reported()
    club.do("Blue", "confirm_reports")
    club.do("Red", "report_ships", ships={"A1": {"damage": 1}})
    club.do("Red", "confirm_reports")
    with refused("ruling.13", "has changed"):
        club.do("Blue", "confirm_reports", revision=2)

    assert (club.game.waiting, club.purse()) == (["Blue"], 250)


def test_the_organiser_settles_a_dispute():
    club = reported()
    club.do("Blue", "dispute_reports", complaint="A1 blew up")
    club.do("Red", "confirm_reports")
    assert club.game.waiting == [ORGANISER]
    club.correct("report_ships", player="Red", ships={"A1": DESTROYED})
    with refused("ruling.13", "has settled"):
        club.do("Red", "report_ships", ships={"A1": {}})
    club.correct("confirm_reports")

    assert (club.earned("Red"), club.earned("Blue")) == (40, 40 + 80)


def test_an_ally_speaks_for_an_absent_player_and_an_enemy_cant():
    club = founded(3)
    club.meet({"Red": "sweep", "Gold": "sweep"}, {"Blue": "sweep"})
    club.commit()
    club.do("Red", "stop_the_clock")
    club.do("Gold", "dispute_reports", absent=True)
    with refused("ruling.13", "or an ally"):
        club.do("Blue", "report_ships", player="Gold", ships={"C1": DESTROYED})
    for seat, player in (("Red", "Red"), ("Red", "Gold"), ("Blue", "Blue")):
        club.do(seat, "report_ships", player=player)
    club.confirm()

    assert club.view["phase"] == "afterwards"


def test_patching_is_limited_to_the_rating_for_each_turn():
    club = reported()
    club.do("Red", "report_ships", ships={"A1": {"patched": 6}})
    with refused("ruling.13", "patch 6, not 7"):
        club.do("Red", "report_ships", ships={"A1": {"patched": 7}})


def test_an_estimate_sets_marks_aside_and_a_mark_ends_agreement_to_it():
    club = battle()
    club.do("Blue", "estimate_battle")
    club.do("Red", "mark", ship="A1", news="destroyed")
    assert club.game.waiting == ["Red", "Blue"]
    club.do("Blue", "estimate_battle")
    club.do("Red", "agree_to_fight")

    assert (club.night["fight"]["step"], club.night["reports"]) == ("setup", {})


def test_a_hulk_flies_without_free_repairs_until_it_is_struck_off():
    club = afterwards({"A1": {"damage": 9}})
    club.do("Red", "cannibalize", donor="A2", ship="A1", boxes=2)
    club.go_home()
    club.quiet_night({"Red": "sweep"}, {"Blue": "sweep"})
    assert (club.ships["A1"]["damage"], club.ships["A2"]["damage"]) == (1, 4)
    club.meet({"Red": "sweep"}, {"Blue": "sweep"})
    club.commit()
    club.report()
    with refused("ruling.2", "isn't being cannibalized"):
        club.do("Red", "strike_off", ship="A1")
    club.do("Red", "strike_off", ship="A2")

    assert "A2" not in club.ships
    assert [spare["id"] for spare in club.player()["spares"]] == ["cA2"]
