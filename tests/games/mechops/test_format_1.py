"""A fight's backup and export that release 1a91fbd wrote: 20 orders with keys, an undo, a secret line and a picture."""

import json
import shutil
import sqlite3
import zlib
from base64 import b64decode
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from wartable.referee.backups import restore
from wartable.referee.exports import from_export
from wartable.referee.referee import Referee
from wartable.store import migration
from wartable.store.database import Database
from wartable.store.journal import Journal
from wartable.store.rows import FORMAT, Row, StoreError
from wartable.store.transfer import export

SAVED = Path(__file__).parent / "saved"
EXPORT = SAVED / "format-1-export.json"
[BACKUP] = SAVED.glob("backups/club.wartable/*")
ROWS = 21
ORDER = {"type": "look_at_secrets"}


@pytest.fixture
def file(tmp_path):
    return Path(shutil.copyfile(BACKUP, tmp_path / "club.wartable"))


def query(path, text):
    with closing(sqlite3.connect(path)) as sql, sql:
        return sql.execute(text).fetchall()


def format_of(path):
    return query(path, "PRAGMA user_version")[0][0]


def all_but_the_states(path):
    tables = ("* FROM game", "seq, kind, key, entry FROM journal", "* FROM lines", "* FROM links ORDER BY rowid")
    return [query(path, f"SELECT {table}") for table in tables]


def states(game):
    return [game.journal.state(seq) for seq in range(game.seq + 1)]


def released_states():
    return [zlib.decompress(b64decode(row["state"])) for row in json.loads(EXPORT.read_bytes())["journal"]]


def test_opening_migrates_a_file_whole_and_shrinks_it(file):
    before, status = all_but_the_states(file), file.stat()
    with closing(Referee.open(file)) as game:
        assert game.verify() == ROWS
        assert states(game) == released_states()
        assert game.journal.header.picture.startswith(b"\x89PNG")
        assert game.submit("organiser", {"type": "undo"}, key="oops") == 19

    assert (format_of(file), all_but_the_states(file)) == (FORMAT, before)
    assert file.stat().st_size < status.st_size * 0.75
    assert file.stat().st_mtime_ns == status.st_mtime_ns


def test_an_export_imports_and_comes_out_smaller():
    game = from_export(EXPORT.read_bytes(), "old.json")
    assert states(game) == released_states()
    assert len(export(game.journal)) < EXPORT.stat().st_size
    assert game.submit("organiser", ORDER) == ROWS


def test_an_edited_export_is_refused():
    document = json.loads(EXPORT.read_bytes())
    document["journal"][5]["state"] = document["journal"][4]["state"]
    with pytest.raises(StoreError, match="row 5 doesn't match"):
        from_export(json.dumps(document).encode(), "old.json")


def test_a_backup_opens_and_restores_without_being_altered(tmp_path):
    shutil.copytree(SAVED / "backups", tmp_path / "backups")
    backup, file = tmp_path / BACKUP.relative_to(SAVED), tmp_path / "club.wartable"
    with closing(Referee.open(backup)) as game:
        assert game.verify() == ROWS
    restore(file, backup)

    assert (backup.read_bytes(), format_of(file)) == (BACKUP.read_bytes(), FORMAT)
    with closing(Referee.open(file)) as game:
        assert states(game)[:ROWS] == released_states()


def test_a_read_only_file_opens_and_exports_as_it_is(file):
    file.chmod(0o400)
    with closing(Referee.open(file)) as game:
        assert game.verify() == ROWS
        assert json.loads(export(game.journal)) == json.loads(EXPORT.read_bytes())
    assert file.read_bytes() == BACKUP.read_bytes()


@pytest.mark.parametrize(
    "script",
    [
        "UPDATE journal SET state = (SELECT state FROM journal WHERE seq = 0) WHERE seq = 5",
        "UPDATE journal SET entry = replace(entry, 'Red', 'Blue') WHERE seq < 10",
        "UPDATE journal SET key = NULL WHERE seq = 5",
        "DELETE FROM journal WHERE seq = 5",
        "DELETE FROM lines WHERE seq < 5",
        "UPDATE game SET seq = 10",
    ],
)
def test_a_damaged_file_stays_as_it_is_and_fails_to_verify(file, script):
    query(file, script)
    damaged = file.read_bytes()
    with closing(Referee.open(file)) as game, pytest.raises(StoreError, match="is damaged"):
        game.verify()
    assert file.read_bytes() == damaged


def test_a_bomb_is_neither_migrated_nor_imported(file):
    old = Journal.open(file)
    with closing(old.database):
        for seq in range(ROWS, ROWS + 3):
            old.append(Row(replace(old.entry(20), seq=seq), [], bytes(15_000_000)))
        with pytest.raises(StoreError, match="unpacks to more than 100 times"):
            from_export(export(old), "gift.json")
    migration.open_up_to_date(file).database.close()
    assert format_of(file) == 1


def test_a_disk_that_fills_half_way_leaves_the_file_as_it_was_and_in_play(file, monkeypatch):
    replace_journal = migration._replace_journal

    def fill_the_disk(old, new):
        replace_journal(old, new)
        with old.transaction() as sql:
            sql.execute("PRAGMA max_page_count = 1")
            sql.execute("INSERT INTO links VALUES ('filler', zeroblob(1000000))")

    with monkeypatch.context() as patch:
        patch.setattr(migration, "_replace_journal", fill_the_disk)
        with closing(Referee.open(file)) as game:
            assert (format_of(file), states(game)) == (1, released_states())
            with game.journal.database.transaction() as sql:
                sql.execute("PRAGMA max_page_count = 1000")
            game.submit("organiser", ORDER)

    with closing(Referee.open(file)) as game:
        assert (game.verify(), format_of(file)) == (ROWS + 1, FORMAT)


def test_a_file_that_was_left_unshrunk_shrinks_when_next_opened(file, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Database, "shrink", lambda _: None)
        Referee.open(file).close()
    unshrunk = file.stat().st_size
    Referee.open(file).close()
    assert file.stat().st_size < unshrunk * 0.75


@pytest.mark.parametrize("opening", [Referee.open, lambda path: Referee(Journal.open(path))], ids=["migrates", "plays"])
@pytest.mark.parametrize("when", ["before", "after"])
def test_another_program_may_use_the_file_during_a_migration(file, monkeypatch, opening, when):
    convert = migration.append_format_1

    def interrupted(*arguments):
        monkeypatch.setattr(migration, "append_format_1", convert)
        if when == "after":
            convert(*arguments)
        with closing(opening(file)) as other:
            other.submit("organiser", ORDER)
        if when == "before":
            convert(*arguments)

    monkeypatch.setattr(migration, "append_format_1", interrupted)
    with closing(Referee.open(file)) as game:
        assert game.submit("organiser", ORDER) == ROWS + 1
        assert (game.verify(), format_of(file)) == (ROWS + 2, FORMAT)
