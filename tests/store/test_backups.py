"""Backups, their rotation, and restoring one."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.referee.playing import do, everything
from wartable.referee.backups import back_up, restore
from wartable.referee.referee import Referee
from wartable.store import backups, database
from wartable.store.backups import backups_of, folder_for
from wartable.store.rows import StoreError


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def spoil_an_old_row(file):
    with closing(sqlite3.connect(file)) as sql, sql:
        sql.execute("UPDATE journal SET state = x'00' WHERE seq = 2")


def test_orders_go_through_at_every_step_of_a_backup(played, monkeypatch):
    monkeypatch.setattr(database, "PAGES_AT_A_TIME", 2)
    monkeypatch.setattr(database, "LOCK_SECONDS", 0)  # so an order that had to wait would fail
    game, orders = Referee.open(played), iter(range(3))

    backup = back_up(played, lambda: next(orders, None) is not None and do(game, "Ann", "gamble"))

    assert backup.seq == game.seq == 9
    assert everything(Referee.open(backup.path)) == everything(game)
    assert list(folder_for(played).iterdir()) == [backup.path]


def test_a_game_that_never_rests_is_backed_up_all_the_same(played, monkeypatch):
    monkeypatch.setattr(database, "PAGES_AT_A_TIME", 2)
    game = Referee.open(played)
    backup = back_up(played, lambda: game.links.issue([]))
    assert everything(Referee.open(backup.path)) == everything(game)


def test_the_latest_four_are_kept_and_the_last_of_each_of_six_days(played):
    header, first = Referee.open(played).journal.header, datetime(2030, 1, 1, 18, tzinfo=UTC)
    folder_for(played).mkdir(parents=True)
    others = [backups.set_aside_name(played), folder_for(played) / "20200101T000000000000Z-step-1-00000000.wartable"]
    for path in others:
        path.touch()
    for week in range(8):
        for minute in range(5):
            backup = backups.planned(played, header, 10 * week + minute, first + timedelta(7 * week, 60 * minute))
            backup.path.touch()
            backups.rotate(played, backup)

    assert [backup.seq for backup in backups_of(played)] == [74, 73, 72, 71, 64, 54, 44, 34, 24, 1]
    assert all(path.exists() for path in others)


def test_a_damaged_game_replaces_no_good_backup(played):
    back_up(played)
    spoil_an_old_row(played)
    before = contents(played.parent)
    with pytest.raises(StoreError, match=f"{played.name} is damaged: row 2"):
        back_up(played)
    assert contents(played.parent) == before


def test_a_backup_leaves_the_last_of_the_disk_to_orders(played, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=50_000_000))
    with pytest.raises(StoreError, match="nearly full"):
        back_up(played)


def test_restoring_keeps_the_present_file_and_the_present_links(played):
    game, backup = Referee.open(played), back_up(played)
    then = game.seat_view("Ann").view()
    do(game, "Ann", "gamble")
    game.links.reissue(game.links.all()[0])
    links, present = game.links.all(), played.read_bytes()

    restored = restore(played, backup.path)

    assert restored.set_aside.read_bytes() == present
    with pytest.raises(StoreError, match="has been replaced"):
        do(game, "Ann", "gamble")
    game = Referee.open(played)
    assert (game.seat_view("Ann").view(), game.links.all(), restored.links_kept) == (then, links, True)
    assert "restores the game from a backup" in game.log("Bob")[-1]["text"]
    assert game.verify() == restored.seq + 1 == backup.seq + 2
    assert restore(played, restored.set_aside).seq == backup.seq + 2  # and that can be put back in its turn


@pytest.mark.parametrize("remains", [b"", b"rubbish" * 1000, None], ids=["empty", "rubbish", "deleted"])
def test_a_game_comes_back_from_nothing(played, remains):
    backup = back_up(played)
    played.unlink() if remains is None else played.write_bytes(remains)
    Path(f"{played}-journal").write_bytes(b"left by a crash")

    restored = restore(played, backup.path)

    assert (restored.set_aside and restored.set_aside.read_bytes(), restored.links_kept) == (remains, False)
    assert not Path(f"{played}-journal").exists()
    assert Referee.open(played).tokens() == Referee.open(backup.path).tokens()
    assert do(Referee.open(played), "Ann", "gamble") == backup.seq + 2


def test_a_damaged_backup_or_a_locked_game_is_refused_and_nothing_changes(played, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0)
    good, bad = back_up(played), back_up(played)
    spoil_an_old_row(bad.path)
    before = contents(played.parent)
    with pytest.raises(StoreError, match=f"{bad.path.name} is damaged"):
        restore(played, bad.path)
    with closing(sqlite3.connect(played, isolation_level=None)) as other, pytest.raises(StoreError, match="is locked"):
        other.execute("BEGIN IMMEDIATE")
        restore(played, good.path)
    assert contents(played.parent) == before
