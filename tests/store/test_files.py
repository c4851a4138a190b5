"""Game files: whole, damaged, foreign and from the future."""

import os
import sqlite3
from contextlib import closing

import pytest

from tests.referee import bazaar
from tests.referee.playing import GROUP, do, start
from wartable import WartableError
from wartable.referee.exports import from_export
from wartable.referee.referee import Referee
from wartable.registry import installed
from wartable.store import database
from wartable.store.rows import StoreError
from wartable.store.transfer import export


def tamper(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def verified(path):
    """All that a file holds, once it has passed."""
    with closing(Referee.open(path)) as game:
        game.verify()
        return export(game.journal), game.links.all(), game.log("Ann"), game.records("sales")


def test_a_new_game_never_overwrites(path):
    path.write_text("notes")
    with pytest.raises(StoreError, match="exists already"):
        start().save_as(path)
    assert path.read_text() == "notes"


@pytest.mark.parametrize("name", ["notes/game", "x" * 5000, "nul\0"], ids=range(3))
def test_an_impossible_name_gets_a_message(tmp_path, name):
    (tmp_path / "notes").touch()
    with pytest.raises(StoreError, match="could not be made"):
        start().save_as(tmp_path / name)
    with pytest.raises(StoreError, match="There is no game file"):
        Referee.open(tmp_path / name)


def test_a_name_may_hold_anything_that_the_system_allows(tmp_path):
    path = tmp_path / "new folder" / "Gùn & 李 #1 100%.wartable"
    start().save_as(path).close()
    assert verified(path)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_a_file_with_tokens_and_secrets_is_private(played):
    assert played.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("content", [b"", b"notes\n" * 100, b"{}"], ids=range(3))
def test_a_foreign_file_is_left_alone(path, content):
    path.write_bytes(content)
    with pytest.raises(StoreError, match="is not a wartable game"):
        Referee.open(path)
    assert path.read_bytes() == content


def test_another_programs_database_is_left_alone(path):
    tamper(path, "CREATE TABLE game (score)")
    content = path.read_bytes()
    with pytest.raises(StoreError, match="is not a wartable game"):
        Referee.open(path)
    assert path.read_bytes() == content


def test_a_file_from_a_newer_version_asks_for_an_upgrade(played):
    tamper(played, "PRAGMA user_version = 99")
    with pytest.raises(StoreError, match="Upgrade wartable"):
        Referee.open(played)


def test_a_game_that_isnt_installed_is_named(played, monkeypatch):
    monkeypatch.delitem(installed(GROUP), "bazaar")
    with pytest.raises(WartableError, match="There is no game 'bazaar'"):
        Referee.open(played)


def test_a_locked_file_gets_a_message(played, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0)
    game = Referee.open(played)
    with closing(sqlite3.connect(played, isolation_level=None)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM game").fetchall()
        with pytest.raises(StoreError, match="locked by another program"):
            do(game, "Ann", "done")

    assert do(game, "Ann", "done") == 7


def test_a_full_disk_gets_a_message_and_loses_nothing(played):
    game = Referee.open(played)
    with game.journal.database.transaction() as sql:
        sql.execute("PRAGMA max_page_count = 1")
    last = game.seq
    with pytest.raises(StoreError, match="disk is full"):
        for _ in range(100):
            last = do(game, "Ann", "gamble")

    assert game.verify() == last + 1


def test_a_closed_game_says_so(played):
    game = Referee.open(played)
    game.close()
    with pytest.raises(StoreError, match="has been closed"):
        game.seat_view(None)


@pytest.mark.parametrize(
    "script",
    [
        "DELETE FROM game",
        "UPDATE game SET seq = 3",
        "UPDATE game SET seq = 30",
        "UPDATE game SET header = replace(header, '\"1\"', '\"2\"')",
        "DELETE FROM journal WHERE seq = 2",
        "DELETE FROM journal WHERE seq = 6",
        "UPDATE journal SET entry = replace(entry, 'figs', 'gold')",
        "UPDATE journal SET state = (SELECT state FROM journal WHERE seq = 0) WHERE seq = 1",
        "UPDATE journal SET kind = 'order' WHERE kind = 'undo'",
        "UPDATE journal SET key = NULL",
        "DELETE FROM lines WHERE seq = 1",
        "UPDATE lines SET line = replace(line, 'salt', 'gold')",
        "UPDATE lines SET topic = ''",
        "INSERT INTO lines VALUES (-1, 0, '', '{\"text\": \"Ann wins.\"}')",
        "UPDATE links SET seats = '[\"Eve\"]'",
        "DROP TABLE links",
    ],
)
def test_verify_finds_an_edit(played, script):
    tamper(played, script)
    with pytest.raises(StoreError, match="is damaged"):
        verified(played)


def test_verify_finds_a_truncated_file(played):
    whole = played.read_bytes()
    for length in range(50, len(whole), 2048):
        played.write_bytes(whole[:length])
        with pytest.raises(StoreError):
            verified(played)


def test_a_flipped_bit_is_found_unless_it_is_in_unused_space(played):
    whole, expected = played.read_bytes(), verified(played)
    used = [place for place, byte in enumerate(whole) if byte]
    found = 0
    for place in used[::11]:
        played.write_bytes(whole[:place] + bytes([whole[place] ^ 1 << place % 8]) + whole[place + 1 :])
        try:
            assert verified(played) == expected, f"byte {place}"
        except WartableError:
            found += 1
    assert found > len(used) / 11 / 2


def test_opening_verifying_and_importing_run_no_rules(played, monkeypatch):
    expected = verified(played)
    for name in ("set_up", "advance", "play", "why_not", "waiting", "proposals"):
        monkeypatch.setattr(bazaar.Bazaar, name, None)
    for order in bazaar.Bazaar.orders:
        monkeypatch.setattr(order, "carry_out", None)

    assert verified(played) == expected
    from_export(expected[0], "The export")


def test_a_link_can_be_reissued_or_hold_several_seats(played):
    links = Referee.open(played).links
    old = links.all()[0]
    new, shared = links.reissue(old), links.issue(["Ann", "Bob"])

    links = Referee.open(played).links
    assert [links.find(link.token) for link in (old, new, shared)] == [None, new, shared]
    assert [links.find(token) for token in ("", "李", new.token[:-1])] == [None] * 3
