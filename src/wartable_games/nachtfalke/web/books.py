"""Standings with their charts, and each player's ledger."""

from wartable.engine.table import STANDINGS
from wartable.web.chart import line_chart
from wartable.web.ledger import ledger, ledger_url
from wartable.web.pages import Context
from wartable.web.viewer import Viewer
from wartable_games.nachtfalke.rules.ending import standing
from wartable_games.nachtfalke.rules.state import Campaign

CHARTS = {"nodes": "Territory: nodes after each turn", "treasury": "Treasury: WP after each turn"}


def context(viewer: Viewer[Campaign]) -> Context:
    state = viewer.state
    if page := ledger(viewer, "wp", "turn"):
        return page
    ranked = sorted(state.seats, key=lambda seat: (seat in state.playing, standing(state, seat)), reverse=True)
    turns = {line.facts["turn"]: line.facts for line in viewer.referee.records(STANDINGS)}
    return {
        "ledger_url": ledger_url(viewer),
        "ranked": [(seat, state.players[seat], standing(state, seat), len(state.force(seat))) for seat in ranked],
        "charts": [
            line_chart(title, {turn: facts[figure] for turn, facts in turns.items()})
            for figure, title in CHARTS.items()
            if turns
        ],
    }
