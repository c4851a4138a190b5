"""Standings with their charts, and each player's ledger."""

from itertools import accumulate

from wartable.rulesets.nachtfalke.ending import STANDINGS, standing
from wartable.rulesets.nachtfalke.state import Campaign
from wartable.rulesets.nachtfalke.treasury import LEDGER, without_amount
from wartable.web.chart import line_chart
from wartable.web.common_tabs import whole_number
from wartable.web.pages import Context
from wartable.web.visit import Visit

LEDGER_PAGE = 60
CHARTS = {"nodes": "Territory: nodes after each turn", "treasury": "Treasury: WP after each turn"}


def context(visit: Visit[Campaign]) -> Context:
    state = visit.state
    if (seat := visit.query.get("ledger")) in state.players:
        return _ledger(visit, str(seat))
    ranked = sorted(state.seats, key=lambda seat: (seat in state.playing, standing(state, seat)), reverse=True)
    turns = {line.facts["turn"]: line.facts for line in visit.referee.records(STANDINGS)}
    return {
        "ledger_url": visit.url("standings", ledger=state.seats[0] if visit.is_organiser else visit.seat),
        "ranked": [(seat, state.players[seat], standing(state, seat), len(state.force(seat))) for seat in ranked],
        "charts": [
            line_chart(title, {turn: facts[figure] for turn, facts in turns.items()})
            for figure, title in CHARTS.items()
            if turns
        ],
    }


def _ledger(visit: Visit[Campaign], seat: str) -> Context:
    lines = [line for line in visit.referee.records(LEDGER) if line.facts["seat"] == seat]
    balances = list(accumulate(line.facts["wp"] for line in lines))
    end = min(whole_number(visit.query.get("end")) or len(lines), len(lines))
    start = max(end - LEDGER_PAGE, 0)
    return {
        "ledger_of": seat,
        "ledger_url": visit.url("standings", ledger=seat),
        "players": [(each, visit.url("standings", ledger=each)) for each in visit.state.seats],
        "entries": [
            (lines[at].facts["turn"], without_amount(lines[at].text), lines[at].facts["wp"], balances[at])
            for at in reversed(range(start, end))
        ],
        "older": visit.url("standings", ledger=seat, end=start) if start else "",
    }
