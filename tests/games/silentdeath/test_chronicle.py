"""The chronicle: its story, and what it leaves out."""

from tests.games.silentdeath.dogfight import agreed
from tests.games.silentdeath.helpers import battle, founded
from tests.web.browsing import host
from tests.web.printing import story
from wartable.cli import main


def test_a_session_tells_its_forces_prizes_and_points():
    club = battle("defensive", "sweep")
    club.report({"B1": {"drive": 0}})
    club.do("Red", "share_prizes", prizes={"B1": "Red"})
    club.go_home()

    told = story(club.game)

    for fact in (
        "Red leads House Oak",
        "Blue goes Sweep with 100 TPV: Wasp 1 and Wasp 2",
        "The field is controlled by Red",
        "Red captures Blue's Wasp 1.",
        "Losses: 0 TPV for Red; 50 TPV for Blue.",
        "Points earned: Red 180 and Blue 40.",
    ):
        assert fact in told


def test_only_a_battle_in_the_referee_is_told_as_a_stand_in():
    assert "by stand-in rules" in story(agreed().game)
    assert "by stand-in rules" not in story(battle().game)


def test_only_a_battle_that_bots_flew_from_its_start_is_told_as_estimated():
    from_the_start, partway = battle(), agreed()
    for club in (from_the_start, partway):
        club.correct("set_dice", dice="server")
        for seat in ("Red", "Blue"):
            club.do(seat, "estimate_battle")

    assert "An estimated battle" in story(from_the_start.game)
    assert "begun by hand and finished by bots" in story(partway.game)


def test_an_operation_that_is_still_secret_is_left_out():
    club = founded()
    club.correct("call_session", sides=[["Red"], ["Blue"]])
    club.do("Red", "choose_operation", operation="offensive")

    assert "Offensive" not in story(club.game)


def test_any_link_of_the_game_downloads_it_and_it_holds_no_token(served, browse):
    game_id = host(served, founded().game)
    address = f"/games/{game_id}/chronicle"

    answer = browse(served.join_path(game_id)).get(address)

    assert answer.headers["content-disposition"].startswith("attachment")
    assert "The fleets gather" in answer.text
    assert not any(link.token in answer.text for link in served.data_folder.game(game_id).links.all())
    assert browse().get(address).status_code == 401


def test_the_command_writes_it_but_over_no_file(tmp_path):
    out = tmp_path / "story.html"
    main(["new", "silentdeath", str(tmp_path / "silentdeath")])

    assert main(["chronicle", str(tmp_path / "silentdeath"), str(out)]) == 0
    assert "The story so far" in out.read_text(encoding="utf-8")
    assert main(["chronicle", str(tmp_path / "silentdeath"), str(out)]) == 1
