"""A player's ledger, read from the log's lines."""

from decimal import Decimal
from itertools import accumulate
from typing import Any

from wartable.engine.table import LEDGER
from wartable.web.pages import Context
from wartable.web.playing.common_tabs import whole_number
from wartable.web.visit import Visit

PAGE = 60


def ledger_url(visit: Visit[Any], seat: str | None = None, end: int | None = None) -> str:
    own = visit.state.seats[0] if visit.is_organiser else visit.seat
    return visit.url("standings", ledger=seat or own, end=end)


def ledger(visit: Visit[Any], amount: str, period: str) -> Context | None:
    """For wartable/ledger.html, if the address asks for one. `amount` and `period` name the lines' facts."""
    if (seat := visit.query.get("ledger")) not in visit.state.seats:
        return None
    lines = [line for line in visit.referee.records(LEDGER) if line.facts["seat"] == seat]
    amounts = [Decimal(line.facts[amount]) for line in lines]
    balances = list(accumulate(amounts))
    end = min(whole_number(visit.query.get("end")) or len(lines), len(lines))
    start = max(end - PAGE, 0)
    return {
        "ledger_of": seat,
        "period": period,
        "players": [(each, ledger_url(visit, each)) for each in visit.state.seats],
        "entries": [
            (lines[at].facts[period], lines[at].text.rpartition(" (")[0], amounts[at], f"{balances[at].normalize():f}")
            for at in reversed(range(start, end))
        ],
        "older": ledger_url(visit, seat, start) if start else "",
    }
