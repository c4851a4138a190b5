"""A game as JSON, and back."""

import json
import os
from pathlib import Path

import pytest

from tests.referee.playing import do, everything
from wartable.referee.exports import from_export, write_export
from wartable.referee.referee import Referee
from wartable.store.rows import StoreError


@pytest.fixture
def game(played):
    return Referee.open(played)


@pytest.fixture
def out(game, tmp_path):
    write_export(game, tmp_path / "out.json")
    return tmp_path / "out.json"


def test_an_imported_game_carries_on_like_the_original(game, out):
    imported = from_export(out.read_bytes(), "out.json")
    for each in (game, imported):
        assert each.submit("Bob", {"type": "done"}, key="once") == 2
        do(each, "Ann", "gamble")

    assert everything(imported) == everything(game)


def test_an_export_holds_no_token(game, out):
    assert not any(link.token.encode() in out.read_bytes() for link in game.links.all())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("escaped", [True, False])
def test_an_export_may_be_reformatted(game, out, encoding, escaped):
    document = json.loads(out.read_bytes(), parse_float=lambda text: json.loads(text.removesuffix(".0")))  # as jq does
    text = json.dumps(document, indent=2, sort_keys=True, ensure_ascii=escaped).replace("\n", "\r\n")

    assert everything(from_export(text.encode(encoding), "out.json")) == everything(game)


EDITS = {
    "seed": (lambda d: d["header"].update(seed="2"), "row 0 doesn't match"),
    "order": (lambda d: d["journal"][1]["entry"]["order"].update(item="gold"), "row 1 doesn't match"),
    "fraction": (lambda d: d["journal"][2]["entry"]["order"].update(weight=0.5), "row 2 doesn't match"),
    "audience": (lambda d: d["journal"][3]["lines"][0].pop("audience"), "row 3 doesn't match"),
    "state": (lambda d: d["journal"][6].update(state=d["journal"][0]["state"]), "row 6 doesn't match"),
    "sequence": (lambda d: d["journal"].reverse(), "row 0 doesn't match"),
    "last row": (lambda d: d["journal"].pop(), "6 of 7 rows"),
    "all rows": (lambda d: d.update(journal=[], seq=-1), "damaged"),
    "newer": (lambda d: d.update(format=99, journal=None), "Upgrade wartable"),
    "foreign": (lambda d: d.update(program="other"), "not a wartable export"),
}


@pytest.mark.parametrize("name", EDITS)
def test_an_edited_export_is_refused(out, name):
    edit, complaint = EDITS[name]
    document = json.loads(out.read_bytes())
    edit(document)

    with pytest.raises(StoreError, match=complaint):
        from_export(json.dumps(document).encode(), "out.json")


def test_what_is_no_export_is_refused(out, played):
    for data in (b"", b"[]", b'{"a":' * 100_000, out.read_bytes()[:-9], played.read_bytes()):
        with pytest.raises(StoreError, match="not a wartable export"):
            from_export(data, "out.json")


def test_an_export_replaces_an_earlier_one_or_an_empty_file(game, out):
    seq = do(game, "Ann", "done")
    assert write_export(game, out) == json.loads(out.read_bytes())["seq"] == seq
    out.write_bytes(b"")
    assert write_export(game, out) == json.loads(out.read_bytes())["seq"]


def test_an_export_replaces_nothing_else(game, played, tmp_path):
    (tmp_path / "notes.json").write_text('{"format": 1}')
    (tmp_path / "photo").write_bytes(bytes(range(1, 256)))
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}

    for target in (*before, tmp_path):
        with pytest.raises(StoreError, match="won't be overwritten"):
            write_export(game, target)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_failed_export_leaves_the_earlier_one_and_no_litter(game, out, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = out.read_bytes(), set(out.parent.iterdir())
    do(game, "Ann", "done")
    monkeypatch.setattr(os, "fsync", full)

    for target in (out, Path(out.parent, "new.json")):
        with pytest.raises(StoreError, match="No space left"):
            write_export(game, target)
    assert (out.read_bytes(), set(out.parent.iterdir())) == before
