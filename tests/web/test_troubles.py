"""A file that is locked, damaged, too new or on a full disk says so everywhere, and harms no other game."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from importlib.metadata import EntryPoint

import pytest

from tests.installed import needs
from tests.serving import until
from tests.store.forging import forged
from wartable.cli import main
from wartable.referee.bot_decision import think
from wartable.referee.exports import from_export
from wartable.registry import installed, rule_set
from wartable.store import database
from wartable.store.journal import Journal
from wartable.store.rows import FORMAT
from wartable.web import openapi
from wartable.web.serving import scheduler

pytestmark = needs("mechops")

ORDER = {"type": "look_at_secrets"}


@contextmanager
def locked(file, _):
    with closing(sqlite3.connect(file, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def changed(file, there, back):
    with closing(sqlite3.connect(file, isolation_level=None)) as other:
        other.execute(there)
        yield
        other.execute(back)


def newer(file, _):
    return changed(file, "PRAGMA user_version = 99", f"PRAGMA user_version = {FORMAT}")


def damaged(file, _):
    return changed(file, "UPDATE game SET seq = seq + 1", "UPDATE game SET seq = seq - 1")


@contextmanager
def full(file, monkeypatch):
    """Its rows are made too large for the space that the file has, and it may not grow."""
    append = Journal.append

    def append_on_a_full_disk(journal, row):
        with journal.database.transaction(write=True) as sql:
            if journal.database.name == str(file):
                sql.execute("PRAGMA max_page_count = 1")
                sql.execute("INSERT INTO links VALUES ('filler', zeroblob(1000000))")
            append(journal, row)

    with monkeypatch.context() as patch:
        patch.setattr(Journal, "append", append_on_a_full_disk)
        yield


TROUBLES = {locked: "is locked by another", newer: "Upgrade wartable", damaged: "is damaged", full: "the disk is full"}


def bearing(referee):
    return {"Authorization": f"Bearer {referee.tokens()['organiser']}"}


@pytest.mark.parametrize("trouble", TROUBLES, ids=lambda trouble: trouble.__name__)
def test_trouble_with_one_file_is_explained_and_passes(served, browse, monkeypatch, capsys, trouble):
    monkeypatch.setattr(served.server.site.bot_pool, "think", think)
    other_id, other = served.start("mechops")
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.3)
    game_id, referee = served.start("mechops")
    file, headers, words = served.data_folder.file(game_id), bearing(referee), TROUBLES[trouble]
    organiser, host = browse(served.join_path(game_id, "organiser")), browse(served.host_path)

    def give_an_order():
        return organiser.post(f"/api/games/{game_id}/orders", json={"order": ORDER}, headers=headers)

    with trouble(file, monkeypatch):
        pages = [each.send_form(f"/games/{game_id}/organiser/", **ORDER) for each in (organiser, host)]
        for answer in (give_an_order(), *pages):
            assert (answer.status_code, words in answer.text) == (503, True)
            assert str(file.parent) not in answer.text
        assert ["Restore a backup" in page.text for page in pages] == [False, True]
        assert main(["do", str(file), "--seat", "organiser", '{"type": "look_at_secrets"}']) == 1
        assert words in capsys.readouterr().err
        assert f"/games/{other_id}/seats" in host.get("/").text
        monkeypatch.setattr("wartable.referee.absences.SHORTEST_HOURS", 0)
        other.submit("organiser", {"type": "set_deadline", "hours": 1e-6})
        assert until(lambda: any("deadline has passed" in line["text"] for line in other.log(None)))
        served.data_folder.file(other_id).unlink()  # or its bots would play it out

    assert give_an_order().json() == {"seq": 1}
    assert referee.verify() == 2


def test_bots_play_on_beside_a_game_in_trouble_and_in_it_once_that_is_over(served, monkeypatch):
    monkeypatch.setattr(scheduler, "RETRY_SECONDS", 0.1)
    monkeypatch.setattr(scheduler, "RECHECK_SECONDS", 3600)
    monkeypatch.setattr(served.server.site.bot_pool, "think", think)
    rules = rule_set("mechops")
    first = served.start("mechops")[1].seat_view(None).waiting[0]
    setup = rules.shipped_setup("demo") | {"bots": {first: "random"}}
    with full(served.data_folder.path / "stuck.wartable", monkeypatch):
        stuck, other = (served.start("mechops", setup | {"name": name})[1] for name in ("Stuck", "Other"))
        assert until(lambda: other.seq > 0)
        assert stuck.seq == 0
    assert until(lambda: stuck.seq > 0)


def test_requests_for_a_locked_file_wait_together_and_hold_up_no_other(served, browse, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 1)
    (game_id, referee), (other_id, other) = served.start("mechops"), served.start("mechops")
    http, headers = browse(), bearing(referee)
    with locked(served.data_folder.file(game_id), None), ThreadPoolExecutor(12) as pool:
        waiting = [pool.submit(http.get, f"/api/games/{game_id}", headers=headers, timeout=60) for _ in range(12)]
        assert http.get(f"/api/games/{other_id}", headers=bearing(other)).status_code == 200
        errors = [each.result().json()["error"] for each in waiting]
    assert all("is locked by another program" in error for error in errors)
    assert sum("database is locked" in error for error in errors) < 12  # only those that waited in SQLite say so


def test_a_state_that_the_rules_cant_read_hides_no_other_game(served, browse):
    other_id, _ = served.start("mechops")
    odd_id = served.data_folder.add(from_export(forged(state={"units": {}}), "gift.json"))
    home = browse(served.host_path).get("/")
    assert (home.status_code, f"/games/{other_id}/seats" in home.text) == (200, True)
    assert f"/games/{odd_id}/backups" in home.text


@pytest.mark.parametrize("path", ["/", "/lab/", "/calc/mechops", "/api/openapi.json"])
def test_a_plug_in_that_cant_be_imported_spoils_no_list_of_games(served, browse, monkeypatch, path):
    group = "wartable.rulesets"
    monkeypatch.setitem(installed(group), "absent", EntryPoint("absent", "no_such_package:PLUGIN", group))
    monkeypatch.setattr(openapi, "described", openapi.described.__wrapped__)
    page = browse(served.host_path).get(path)
    assert page.status_code == 200
    assert "mechops" in page.text
