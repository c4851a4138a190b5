"""The ledger is read from its lines' facts."""

from tests.games.silentdeath.helpers import Club, setup, ship
from wartable.engine.table import LEDGER, Table


def test_a_description_is_its_line_without_the_amount():
    club = Club(setup())
    club.do("Red", "buy_ships", ships=[ship() | {"name": "{Odd} (one)"}])

    line = [line for line in club.game.log() if line["topic"] == LEDGER][-1]
    assert line["text"] == line["facts"]["description"] + " (-50)."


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
