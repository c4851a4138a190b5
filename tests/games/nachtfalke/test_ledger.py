"""The ledger is read from its lines' facts."""

import shutil
from pathlib import Path

from wartable.engine.table import LEDGER
from wartable.referee.ledger import read_ledger
from wartable.referee.referee import Referee

SAVED = Path(__file__).parent / "saved" / "format-1.wartable"


def test_lines_saved_without_a_description_are_given_in_full(tmp_path):
    referee = Referee.open(Path(shutil.copy(SAVED, tmp_path)))
    entries, lines = read_ledger(referee, None, "turn", "wp"), referee.records(LEDGER)
    players = referee.seat_view(None).state.players
    referee.close()

    assert [entry.description for entry in entries] == [line.text for line in lines]
    assert {entry.seat: entry.balance for entry in entries} == {seat: each.treasury for seat, each in players.items()}
