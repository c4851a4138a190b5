"""The ledger is read from its lines' facts."""

import shutil
from pathlib import Path

from tests.games.silentdeath.helpers import Club, setup, ship
from wartable.engine.table import LEDGER, Table
from wartable.referee.ledger import read_ledger
from wartable.referee.referee import Referee

SAVED = Path(__file__).parents[1] / "games" / "nachtfalke" / "saved" / "format-1.wartable"


def test_a_description_is_its_line_without_the_amount():
    club = Club(setup())
    club.do("Red", "buy_ships", ships=[ship() | {"name": "{Odd} (one)"}])

    line = [line for line in club.game.log() if line["topic"] == LEDGER][-1]
    assert line["text"] == line["facts"]["description"] + " (-50)."


def test_lines_saved_without_a_description_are_given_in_full(tmp_path):
    referee = Referee.open(Path(shutil.copy(SAVED, tmp_path)))
    entries, lines = read_ledger(referee, None, "turn", "wp"), referee.records(LEDGER)
    players = referee.seat_view(None).state.players
    referee.close()

    assert [entry.description for entry in entries] == [line.text for line in lines]
    assert {entry.seat: entry.balance for entry in entries} == {seat: each.treasury for seat, each in players.items()}


def test_an_undo_keeps_another_players_purchase_that_was_saved_without_a_description(monkeypatch):
    record = Table.record

    def without_description(table, topic, template, /, description="", **facts):
        record(table, topic, template.replace("{description}", description), **facts)

    club = Club(setup())
    with monkeypatch.context() as patch:
        patch.setattr(Table, "record", without_description)
        club.do("Red", "buy_ships", ships=[ship()])
        club.do("Blue", "buy_ships", ships=[ship()])
    club.do("Red", "undo")

    assert [each["owner"] for each in club.game.view()["ships"].values()] == ["Blue"]
