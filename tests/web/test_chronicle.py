"""A campaign's chronicle: its story, and what it leaves out."""

import re
from base64 import b64encode

import wartable
from tests.games.nachtfalke.helpers import MAP, ORGANISER, skirmish
from tests.games.silentdeath.helpers import battle, founded
from tests.pictures import png
from tests.web.browsing import AWKWARD, host, words
from wartable.cli import main
from wartable.web.printouts.chronicle import write_chronicle

WRECKED = {"B1": {"damage": "destroyed", "pilot": "captured"}}


def story(game):
    return words(write_chronicle(game._referee))


def test_a_turn_tells_its_battle_losses_and_captures():
    club = skirmish()
    club.fight("Red", WRECKED)
    club.do("Red", "execute", pilot=next(iter(club.view()["prisoners"])))
    club.finish("allocation")

    told = story(club.game)

    for fact in (
        "Battle of Nifleheim Blue defending, with",
        "Red from the north, with",
        "The field at Nifleheim is held by Red.",
        "destroyed, pilot captured",
        "Red salvages Blue's",
        "Red executes Blue's pilot",
        "Turn 1 Red 2 nodes Blue 1 node",
    ):
        assert fact in told


def test_undone_orders_and_secrets_are_left_out():
    club = skirmish(defenders=2)
    club.do("Blue", "hide_units", node="Nifleheim", units={"B2": "hex 0304"})
    report = club.game.seq + 1
    club.fight("Red", WRECKED)
    club.submit(ORGANISER, "rewind", before=report)

    told = story(club.game)

    assert "It is yet to be decided." in told
    assert not re.search("0304|held by Red\\.|salvages", told)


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


def test_an_operation_that_is_still_secret_is_left_out():
    club = founded()
    club.correct("call_session", sides=[["Red"], ["Blue"]])
    club.do("Red", "choose_operation", operation="offensive")

    assert "Offensive" not in story(club.game)


def test_the_file_needs_nothing_else_and_keeps_names_as_text():
    picture = png(64, 48)
    players = [{"name": AWKWARD}, {"name": "</defs><script>"}]
    game = wartable.new("nachtfalke", {"name": AWKWARD, "players": players, "map": MAP, "picture": picture})

    page = write_chronicle(game._referee)

    links = set(re.findall('(?:href|src)="(.*?)"', page))
    inline = f"data:image/png;base64,{b64encode(picture).decode()}"
    assert links - {f"#{name}" for name in re.findall(' id="(.*?)"', page)} == {inline}
    assert AWKWARD in words(page)
    assert not re.search("<李>|<script", page)


def test_any_link_of_the_game_downloads_it_and_it_holds_no_token(served, browse):
    game_id = host(served, founded().game)
    address = f"/games/{game_id}/chronicle"

    answer = browse(served.join_path(game_id)).get(address)

    assert answer.headers["content-disposition"].startswith("attachment")
    assert "The fleets gather" in answer.text
    assert not any(link.token in answer.text for link in served.data_folder.game(game_id).links.all())
    assert browse().get(address).status_code == 401


def test_the_command_writes_a_campaigns_and_explains_that_a_battle_has_none(tmp_path, capsys):
    out = tmp_path / "story.html"
    for game in ("tcs", "silentdeath"):
        main(["new", game, str(tmp_path / game)])

    assert main(["chronicle", str(tmp_path / "tcs"), str(out)]) == 1
    assert "Only a campaign has a chronicle" in capsys.readouterr().err
    assert main(["chronicle", str(tmp_path / "silentdeath"), str(out)]) == 0
    assert "The story so far" in out.read_text(encoding="utf-8")
    assert main(["chronicle", str(tmp_path / "silentdeath"), str(out)]) == 1
