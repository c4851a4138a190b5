"""A player's ledger, a page at a time."""

from typing import Any

from wartable.referee.ledger import read_ledger
from wartable.web.pages import Context
from wartable.web.playing.common_tabs import whole_number
from wartable.web.viewer import Viewer

PAGE = 60


def ledger_url(viewer: Viewer[Any], seat: str | None = None, end: int | None = None) -> str:
    own = viewer.state.seats[0] if viewer.is_organiser else viewer.seat
    return viewer.url("standings", ledger=seat or own, end=end)


def ledger(viewer: Viewer[Any], amount: str, period: str) -> Context | None:
    """For wartable/standings.html, if the address asks for one. `amount` and `period` name the lines' facts."""
    if (seat := viewer.query.get("ledger")) not in viewer.state.seats:
        return None
    entries = [each for each in read_ledger(viewer.referee, viewer.seat, period, amount) if each.seat == seat]
    end = min(whole_number(viewer.query.get("end")) or len(entries), len(entries))
    start = max(end - PAGE, 0)
    return {
        "ledger_of": seat,
        "period": period,
        "players": [(each, ledger_url(viewer, each)) for each in viewer.state.seats],
        "entries": [
            (each.period, each.description, each.amount, f"{each.balance.normalize():f}")
            for each in reversed(entries[start:end])
        ],
        "older": ledger_url(viewer, seat, start) if start else "",
    }
