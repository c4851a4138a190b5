"""Renaming, archiving and deleting games, the shelf's backups, double clicks, and files that are new to the server."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from tests.installed import needs
from tests.store.test_backups import spoil_an_old_row
from tests.web.browsing import AWKWARD, words
from wartable.referee.backups import back_up
from wartable.referee.referee import Referee
from wartable.registry import rule_set
from wartable.store.backups import backups_of
from wartable.web.serving.backup_job import BackupJob
from wartable.web.serving.data_folder import DataFolder
from wartable.web.serving.verifier import BeingVerified

pytestmark = needs("mechops")

NOTE = {"type": "look_at_secrets"}


def offered(page):
    return re.findall(r'name="restore"\s+value="([^"]*)"', page.text)


@pytest.fixture
def host(served, browse):
    served.server.site.backup_job.stop()
    return browse(served.host_path)


def test_a_renamed_game_keeps_its_links(served, host, browse):
    game_id, referee = served.start("mechops")
    red, path = browse(served.join_path(game_id, "Red")), f"/games/{game_id}/manage"
    assert host.send_form(path, action="rename", name=" ").status_code == 422
    assert AWKWARD in words(host.send_form(path, action="rename", name=AWKWARD).text)
    assert AWKWARD in words(red.get(f"/games/{game_id}/1/").text)
    assert referee.verify() == 2


def test_an_archived_game_is_read_but_not_played_or_scheduled(served, host):
    game_id, referee = served.start("mechops")
    path, organiser = f"/games/{game_id}/manage", f"/games/{game_id}/organiser/"
    assert "Archived (1)" in host.send_form(path, action="archive").text
    assert served.data_folder.stamps(archived=False) == {}
    assert (host.get(organiser).status_code, host.send_form(organiser, **NOTE).status_code) == (200, 403)
    assert referee.seq == 0
    assert "Archived" not in host.send_form(path, action="unarchive").text
    assert host.send_form(organiser, **NOTE).status_code == 200


def test_the_news_of_an_archived_game_can_be_dismissed(served, browse):
    game_id, referee = served.start("mechops")
    red, home = browse(served.join_path(game_id, "Red")), f"/games/{game_id}/1/"
    referee.submit("organiser", NOTE)
    served.data_folder.set_archived(game_id, True)
    assert "Since you last looked" in red.get(f"{home}log").text
    page = red.send_form(f"{home}seen", _seen=referee.seq, then=f"{home}log")
    assert (page.status_code, page.url.path) == (200, f"{home}log")
    assert "Since you last looked" not in page.text


def test_a_deleted_game_is_found_and_comes_back_with_its_links(served, host, browse):
    game_id, referee = served.start("mechops")
    red, url = browse(served.join_path(game_id, "Red")), f"/games/{game_id}/"
    referee.submit("organiser", NOTE)
    page = host.send_form(f"{url}manage", action="delete")
    assert (served.data_folder.ids(), red.get(f"{url}1/").status_code) == ([], 404)
    assert f"{url}backups" in host.get("/backups").text
    assert "Its links work as before" in host.send_form(f"{url}backups", restore=offered(page)[0]).text
    assert "looks at the players' secrets" in words(red.get(f"{url}1/log").text)
    assert f"{url}backups" not in host.get("/backups").text


def test_a_restore_pushes_out_no_backup_and_offers_the_file_that_it_replaced(served, host):
    game_id, referee = served.start("mechops")
    file, path = served.data_folder.file(game_id), f"/games/{game_id}/backups"
    taken = [back_up(file) for _ in range(4)]
    referee.submit("organiser", NOTE)
    page = host.send_form(path, restore=taken[0].path.name)
    BackupJob(served.data_folder).back_up_changed_files()
    assert backups_of(file) == taken[::-1]
    host.send_form(path, restore=offered(page)[-1])
    assert any("secrets" in line["text"] for line in served.data_folder.game(game_id).log(None))


def test_the_shelf_is_backed_up_unasked_and_restored_from_the_page(served, host):
    with served.data_folder.shelf.changing("maps") as maps:
        maps["Ost"] = {}
    BackupJob(served.data_folder).back_up_changed_files()
    shutil.rmtree(served.data_folder.path / "shelf")
    assert "/backups/maps.json" in host.get("/backups").text
    host.send_form("/backups/maps.json", restore=offered(host.get("/backups/maps.json"))[0])
    assert served.data_folder.shelf.read("maps") == {"Ost": {}}


@needs("tcs")
@pytest.mark.parametrize(
    ("kind", "title"),
    [
        ("tcs-profiles", "X-Wing TCS: profiles"),
        ("tcs-shelved-forces-drafts", "X-Wing TCS: drafts of forces"),
        ("lab-tcs", "X-Wing TCS: the lab's setups"),
        ("tabletop-fields", "Tables"),
        ("unit-catalogue", "Unit catalogue"),
    ],
)
def test_the_shelfs_backups_are_titled_in_the_players_words(served, host, kind, title):
    with served.data_folder.shelf.changing(kind):
        pass
    assert title in words(host.get("/backups").text)
    assert title in words(host.get(f"/backups/{kind}.json").text)


@pytest.mark.parametrize(
    ("shown_at", "path", "fields"),
    [
        ("/", "/demo/mechops", {}),
        ("/", "/demo/mechops", {"bots": "1"}),
        pytest.param(
            "/new/nachtfalke",
            "/new/nachtfalke",
            {"players.0.name": "Red", "players.1.name": "Blue"},
            marks=needs("nachtfalke"),
        ),
    ],
)
def test_a_double_click_makes_one_game(served, host, shown_at, path, fields):
    for games in (1, 2):
        form = fields | {"_once": re.search(r'name="_once" value="(\w+)"', host.get(shown_at).text)[1]}
        with ThreadPoolExecutor() as pool:
            clicks = [pool.submit(host.send_form, path, **form) for _ in range(2)]
        assert clicks[0].result().url == clicks[1].result().url
        assert len(served.data_folder.ids()) == games


@pytest.fixture
def gift(tmp_path):
    rules = rule_set("mechops")
    with closing(Referee.start(rules, rules.shipped_setup("demo"), 1).save_as(tmp_path / "gift.wartable")) as referee:
        for _ in range(4):
            referee.submit("organiser", NOTE)
    return tmp_path / "gift.wartable"


def test_a_strangers_damaged_file_is_shown_as_such_and_not_served(served, host, gift):
    spoil_an_old_row(gift)
    gift.replace(served.data_folder.path / "theirs.wartable")
    assert host.get("/games/theirs/watch/").status_code == 503
    assert "theirs.wartable is damaged: row 2" in host.get("/").text
    assert host.send_form("/games/theirs/manage", action="delete").status_code == 200


def test_a_file_is_verified_once_until_somebody_else_changes_it(gift, monkeypatch):
    verified, may_finish = [], Event()
    monkeypatch.setattr(Referee, "verify", lambda *_: verified.append(may_finish.wait()))

    def play_a_night():
        with closing(DataFolder(gift.parent)) as folder:
            folder.game("gift").submit("organiser", NOTE)

    with closing(DataFolder(gift.parent)) as folder:
        with pytest.raises(BeingVerified):
            folder.game("gift", patience=0)
        may_finish.set()
    play_a_night()
    play_a_night()
    assert len(verified) == 1
    with closing(Referee.open(gift)) as elsewhere:
        elsewhere.submit("organiser", NOTE)
    play_a_night()
    assert len(verified) == 2
