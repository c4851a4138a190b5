"""Every point comes and goes here, so the ledger accounts for all of them."""

from decimal import Decimal
from functools import lru_cache

from wartable.engine.table import LEDGER, Table
from wartable_games.silentdeath.rules.state import Campaign


def tidy(points: Decimal | int) -> Decimal:
    """Without needless zeros: 12.5, 130."""
    whole = int(points)
    return Decimal(whole) if points == whole else Decimal(points).normalize()


@lru_cache(maxsize=4096)
def in_points(points: Decimal | int) -> str:
    return f"{tidy(points)} point{'' if points == 1 else 's'}"


def book(state: Campaign, table: Table, seat: str, points: Decimal | int, template: str, /, **facts: object) -> None:
    """Add `points`, which may be negative, to a purse, and say what for."""
    player = state.players[seat]
    player.purse = player.purse + points if isinstance(points, int) else tidy(player.purse + points)
    if table.keeps_log:
        facts |= {"seat": seat, "points": tidy(points), "session": state.number}
        table.record(LEDGER, "{description} ({points:+}).", description=template.format_map(facts), **facts)
