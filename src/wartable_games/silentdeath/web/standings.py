"""Standings, the chart of fleet values, and each player's ledger."""

from wartable.engine.table import STANDINGS
from wartable.web.chart import line_chart
from wartable.web.ledger import ledger, ledger_url
from wartable.web.pages import Context
from wartable.web.viewer import Viewer
from wartable_games.silentdeath.rules.state import Campaign


def context(viewer: Viewer[Campaign]) -> Context:
    state = viewer.state
    if page := ledger(viewer, "points", "session"):
        return page
    ranked = sorted(state.seats, key=lambda seat: (seat in state.playing, state.fleet_value(seat)), reverse=True)
    values = {line.facts["session"]: line.facts["values"] for line in viewer.referee.records(STANDINGS)}
    return {
        "ledger_url": ledger_url(viewer),
        "ranked": [(seat, state.players[seat], state.fleet_value(seat), len(state.ships_of(seat))) for seat in ranked],
        "charts": [line_chart("Fleet values: TPV after each session", values)] if len(values) > 1 else [],
    }
