"""A campaign's ledger, read from the facts of its log lines, for both the page and the spreadsheet."""

from collections import defaultdict
from decimal import Decimal
from typing import Any, NamedTuple

from wartable.engine.table import LEDGER
from wartable.referee.referee import Referee


class LedgerEntry(NamedTuple):
    period: int
    seat: str
    description: str
    amount: Decimal
    balance: Decimal  # the seat's, afterwards


def read_ledger(referee: Referee[Any], reader: str | None, period: str, amount: str) -> list[LedgerEntry]:
    """Oldest first. `period` and `amount` name facts. A line without a `description` is given in full."""
    balances, entries = defaultdict[str, Decimal](Decimal), []
    for line in referee.records(LEDGER):
        if line.is_for(reader):
            seat, change = line.facts["seat"], Decimal(line.facts[amount])
            balances[seat] += change
            description = line.facts.get("description", line.text)
            entries.append(LedgerEntry(line.facts[period], seat, description, change, balances[seat]))
    return entries
