"""Table talk reaches those whom it is for, is kept, and leaves the game as it was."""

import sqlite3
from contextlib import closing

import pytest

import wartable
from tests.referee.bazaar import Bazaar
from tests.referee.playing import AWKWARD, do, everything, refused, start
from tests.shell import Shell
from wartable.engine.state import Result
from wartable.referee import backups, bot_driver
from wartable.referee.exports import from_export
from wartable.referee.referee import Referee
from wartable.store.rows import StoreError
from wartable.store.transfer import export


@pytest.fixture(autouse=True)
def those_with_goods_are_a_side(monkeypatch):
    def teammates(rules, state, seat):
        return [each for each in state.seats if state.goods[each] and state.goods[seat]]

    monkeypatch.setattr(Bazaar, "teammates", teammates)


def team_up(game, *seats):
    for seat in seats:
        do(game, seat, "buy", item="figs")


def heard(game, seat=None):
    return [remark["text"] for remark in game.talk(seat)]


def test_a_side_s_talk_is_for_those_who_were_on_it(game):
    team_up(game, "Ann", "Bob")
    do(game, "organiser", "table_talk", text=AWKWARD)
    do(game, "Ann", "table_talk", text="Psst", to="side")
    team_up(game, "Cy")
    do(game, "organiser", "look_at_secrets")

    assert [(each["seat"], each["to"]) for each in game.talk("Bob")] == [("organiser", None), ("Ann", ["Bob"])]
    assert heard(game, "Ann") == [AWKWARD, "Psst"]
    assert heard(game, "Cy") == heard(game, "organiser") == heard(game) == [AWKWARD]
    assert "Psst" not in str(everything(game))


def test_it_is_not_said_to_a_side_that_has_changed_since_the_page_was_drawn(game):
    team_up(game, "Ann", "Bob")
    seen = game.seq
    team_up(game, "Cy")

    with pytest.raises(wartable.Refused, match="your side has changed"):
        game.submit("Ann", {"type": "table_talk", "text": "Beware of Cy", "to": "side"}, seen=seen)
    assert heard(game, "Cy") == []


@pytest.mark.parametrize(
    ("seat", "fields", "cause"),
    [
        ("Ann", {"text": " "}, "Type something"),
        ("Ann", {"text": "a" * 401}, "400"),
        ("Ann", {"text": "\x1b[2J"}, "text"),
        ("Ann", {"text": "Hi", "to": "side"}, "nobody else is on your side"),
        ("organiser", {"text": "Hi", "to": "side"}, "nobody else is on your side"),
    ],
)
def test_what_cannot_be_said(game, seat, fields, cause):
    assert cause in refused(game, seat, "table_talk", **fields).reason
    assert heard(game, seat) == []


def test_it_leaves_dice_deadlines_and_undo_alone():
    game = start("typed")
    do(game, "organiser", "set_deadline", hours=1)
    gamble = do(game, "Ann", "gamble")
    before = everything(game)

    for seat in game.seats:
        assert game.submit(seat, {"type": "table_talk", "text": seat}, key="sent twice") == gamble
        game.submit(seat, {"type": "table_talk", "text": seat}, key="sent twice")

    assert everything(game) == before
    do(game, "Ann", "undo")
    do(game, "organiser", "rewind", before=do(game, "Bob", "done"))
    assert heard(game) == ["Ann", "Bob", "Cy"]


def test_it_wakes_no_bot_and_changes_no_bot_s_mind(monkeypatch):
    monkeypatch.setattr(bot_driver, "MOST_AT_A_STRETCH", 30)
    quiet, chatty = start(), start()
    for each in (quiet, chatty):
        for seat in each.seats:
            do(each, seat, "seat_bot")
    seq = chatty.seq

    assert wartable.Game(chatty).submit("Ann", {"type": "table_talk", "text": "Good luck"}) == chatty.seq == seq
    for each in (quiet, chatty):
        wartable.Game(each).play_bots()
    wartable.Game(chatty).submit("Bob", {"type": "table_talk", "text": "They have been halted"})

    assert chatty.seq > seq + 30
    assert chatty.seat_view(None).fault
    assert everything(chatty) == everything(quiet)


def test_it_goes_on_after_the_end(game):
    def end(builder):
        builder.position.state.result = Result([], "Time is up.")
        return builder.note()

    game.write("organiser", end)
    do(game, "Bob", "table_talk", text="Well played")

    assert heard(game) == ["Well played"]


def test_files_exports_and_backups_keep_it(game, path):
    team_up(game, "Ann", "Bob")
    do(game, "Ann", "table_talk", text=AWKWARD, to="side")
    game.save_as(path).close()
    backups.restore(path, backups.back_up(path).path)

    with closing(Referee.open(path)) as restored:
        copy = from_export(export(restored.journal), "copy")
        do(restored, "Cy", "table_talk", text="Back again")

    assert (copy.talk("Bob"), heard(copy, "Bob"), heard(copy, "Cy")) == (game.talk("Bob"), [AWKWARD], [])
    assert not backups.adds_nothing(path)


def test_a_remark_that_has_been_changed_is_found(game, path):
    do(game, "Ann", "table_talk", text="Truce")
    with pytest.raises(StoreError, match="remark 1"):
        from_export(export(game.journal).replace(b"Truce", b"War"), "copy")

    with closing(game.save_as(path)) as saved, closing(sqlite3.connect(path, isolation_level=None)) as sql:
        sql.execute("UPDATE talk SET remark = replace(remark, 'Truce', 'War')")
        with pytest.raises(StoreError, match="remark 1"):
            saved.verify()


def test_the_command_line_says_it_and_shows_it(game, path, capsys):
    team_up(game, "Ann", "Bob")
    game.save_as(path).close()
    shell = Shell(capsys)

    assert shell("talk", path, "Psst", "--seat", "Ann", "--side").endswith("Ann, only to Bob: Psst\n")
    assert shell.json("talk", path, "Hello", "--seat", "Cy") == {"seq": 2}
    assert [each["text"] for each in shell.json("talk", path, "--seat", "Bob")] == ["Psst", "Hello"]
    assert "Psst" not in shell("talk", path)
    assert "--seat" in shell.error("talk", path, "Who am I?")
