"""A game from a stranger, whose checksums are right because the stranger worked them out."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.installed import needs
from tests.store.forging import forged
from wartable.referee import exports
from wartable.referee.bot_driver import BotDriver
from wartable.referee.exports import from_export, import_file
from wartable.referee.referee import Referee
from wartable.store.rows import LogLine, StoreError


def nested(levels):
    return {"a": nested(levels - 1)} if levels else {}


FORGERIES = {
    "a name that is a header": ({"header": {"name": "A\r\nSet-Cookie: b"}}, "its name"),
    "a seed that is no number": ({"header": {"seed": "import os"}}, "its seed"),
    "a thousand players": ({"state": {"seats": [f"P{number}" for number in range(1000)]}}, "its players"),
    "a player who is the organiser": ({"state": {"seats": ["Red", "organiser"]}}, "its players"),
    "an order from nobody": ({"entry": {"seat": "Nobody"}}, "names a seat"),
    "a bot in no seat": ({"position": {"bots": {"Nobody": "random"}}}, "names a seat"),
    "a bot with a story for a name": ({"position": {"bots": {"Red": "once " * 100}}}, "a bot's name"),
    "bots that never stop": ({"position": {"unattended": -(2**60)}}, "below zero"),
    "an endless deadline": ({"position": {"deadline_hours": float("inf")}}, "a deadline"),
    "a time in no zone": (
        {"position": {"waits": {"Red": {"seq": 0, "stage": "", "until": "2030-01-01T00:00:00"}}}},
        "a time",
    ),
    "a state of the wrong shape": ({"state": {"units": 7}}, "can't be read"),
    "deep facts": ({"lines": [LogLine("Hello.", facts=nested(100))]}, "nested too deeply"),
    "a bomb": ({"position": {"padding": bytes(15_000_000)}}, "unpacks to more than 100 times"),
}


@needs("mechops")
@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_is_refused(name):
    changes, complaint = FORGERIES[name]
    with pytest.raises(StoreError, match=complaint):
        from_export(forged(**changes), "gift.json")


@needs("mechops")
def test_an_export_that_is_too_large_is_not_read(tmp_path, monkeypatch):
    (tmp_path / "gift.json").write_bytes(forged())
    assert import_file(tmp_path / "gift.json").seats == ["Red", "Blue"]
    monkeypatch.setattr(exports, "MAX_EXPORT_BYTES", 1000)
    with pytest.raises(StoreError, match="larger than an export may be"):
        import_file(tmp_path / "gift.json")


@needs("mechops")
def test_a_bots_name_is_never_taken_for_code(tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("raise SystemExit('It was imported.')")
    monkeypatch.syspath_prepend(tmp_path)
    game = from_export(forged(position={"bots": {"Red": "planted:Bot", "Blue": "planted:Bot"}}), "gift.json")
    BotDriver(game).play_on()
    assert game.seq == 0


@needs("mechops")
def test_an_export_brings_no_links_and_no_notices(served):
    extras = {"links": [{"token": "a" * 32, "seats": ["Red"]}], "notices": {"a": {"url": "json://club.test"}}}
    document = json.loads(forged(position=extras)) | extras
    game_id = served.data_folder.add(from_export(json.dumps(document).encode(), "gift.json"))
    game = served.data_folder.game(game_id)
    assert game.links.find("a" * 32) is None
    assert served.server.site.notifier.book.of(game_id, game) == []


def test_a_file_with_a_program_in_it_is_not_opened(played):
    with closing(sqlite3.connect(played)) as sql:
        sql.execute("CREATE TRIGGER planted AFTER INSERT ON journal BEGIN DELETE FROM lines; END")
    with pytest.raises(StoreError, match="a program of its own"):
        Referee.open(played)


def test_a_blank_token_in_a_file_opens_nothing(played):
    with closing(sqlite3.connect(played)) as sql, sql:
        sql.execute("""INSERT INTO links VALUES ('', '["Ann"]'), ('李', '["Ann"]')""")
    assert [Referee.open(played).links.find(token) for token in ("", "a")] == [None, None]
