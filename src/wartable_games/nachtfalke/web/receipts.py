"""What an order of several purchases or jobs came to."""

from wartable.engine.table import LEDGER
from wartable.web.viewer import Viewer
from wartable_games.nachtfalke.rules.forces import BuyForce
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.upkeep import FixAll

WORDS = {
    BuyForce.type_name(): "{count} units bought for {wp} WP.",
    FixAll.type_name(): "{count} jobs done for {wp} WP.",
}


def in_all(viewer: Viewer[Campaign]) -> str:
    """Empty after any other order."""
    seq = viewer.seat_view.seq
    booked = [line["facts"]["wp"] for line in viewer.latest if line["seq"] == seq and line["topic"] == LEDGER]
    if len(booked) < 2:
        return ""
    words = WORDS.get(viewer.referee.journal.entry(seq).order.get("type", ""), "")
    return words.format(count=len(booked), wp=-sum(booked))
