"""A player's ledger, read from the log's lines."""

from decimal import Decimal
from itertools import accumulate
from typing import Any

from wartable.engine.table import LEDGER
from wartable.web.pages import Context
from wartable.web.playing.common_tabs import whole_number
from wartable.web.viewer import Viewer

PAGE = 60


def ledger_url(viewer: Viewer[Any], seat: str | None = None, end: int | None = None) -> str:
    own = viewer.state.seats[0] if viewer.is_organiser else viewer.seat
    return viewer.url("standings", ledger=seat or own, end=end)


def ledger(viewer: Viewer[Any], amount: str, period: str) -> Context | None:
    """For wartable/ledger.html, if the address asks for one. `amount` and `period` name the lines' facts."""
    if (seat := viewer.query.get("ledger")) not in viewer.state.seats:
        return None
    lines = [line for line in viewer.referee.records(LEDGER) if line.facts["seat"] == seat]
    amounts = [Decimal(line.facts[amount]) for line in lines]
    balances = list(accumulate(amounts))
    end = min(whole_number(viewer.query.get("end")) or len(lines), len(lines))
    start = max(end - PAGE, 0)
    return {
        "ledger_of": seat,
        "period": period,
        "players": [(each, ledger_url(viewer, each)) for each in viewer.state.seats],
        "entries": [
            (lines[at].facts[period], lines[at].text.rpartition(" (")[0], amounts[at], f"{balances[at].normalize():f}")
            for at in reversed(range(start, end))
        ],
        "older": ledger_url(viewer, seat, start) if start else "",
    }
