"""The report on a pricing or a tournament."""

from collections.abc import Sequence
from typing import Any

from wartable.engine.words import spaced
from wartable.lab import wording
from wartable.lab.appraisal import Appraisal
from wartable.lab.estimates import Estimate
from wartable.lab.pricing import Pricing
from wartable.lab.questions import Question
from wartable.lab.tournament import Tournament
from wartable.web.chart import bar
from wartable.web.lab.troubles import ListedGame, Trouble
from wartable.web.standalone import render_document, render_part

MARGIN, OPEN_END = 0.04, 0.3  # shares of a chart's span that are added at its ends

Facts = dict[str, Any]


def document(question: Question) -> str:
    """One HTML file that needs nothing else."""
    return render_document("lab/answer_report.html", _facts(question), ["wartable/lab.css", "wartable/answers.css"])


def body(question: Question, replays: str) -> str:
    """For a page of the web app, where a game's replay is at `replays`/MATCHUP/SEED."""
    return render_part("lab/answer.html", _facts(question) | {"replays": replays})


def _facts(question: Question) -> Facts:
    facts: Facts = {"question": question, "rules": question.rules, "table": f"lab/{question.kind}_table.html"}
    facts["troubles"] = [
        Trouble(end, cause, [_game(question, matchup, seed) for matchup in sorted(games) for seed in games[matchup]])
        for (end, cause), games in question.troubles.items()
    ]
    if isinstance(question, Pricing):
        groups: dict[str, list[Appraisal]] = {}
        for each in question.appraisals:
            groups.setdefault(each.thing.group, []).append(each)
        facts["has_savings"] = any(each.thing.price < 0 for each in question.appraisals)
        facts["groups"] = [(group, _priced(appraisals)) for group, appraisals in groups.items()]
    elif isinstance(question, Tournament):
        facts["rows"] = [_entrant(question, *each) for each in question.standings().items()]
    return facts


def _game(question: Question, matchup: int, seed: int) -> ListedGame:
    return ListedGame(matchup, seed, question.matchups[matchup])


def _priced(appraisals: Sequence[Appraisal]) -> list[Facts]:
    """On one scale. An interval that is open runs to its end, well past every figure."""
    amounts = [0, *(each.thing.price for each in appraisals)]
    amounts += [end for each in appraisals for end in (each.worth.low, each.worth.value, each.worth.high) if end]
    span, known = max(amounts) - min(amounts) or 1, [each.worth for each in appraisals if each.interval()]
    least = min(amounts) - span * (OPEN_END if any(worth.low is None for worth in known) else MARGIN)
    most = max(amounts) + span * (OPEN_END if any(worth.high is None for worth in known) else MARGIN)

    def along(amount: float) -> str:
        return f"{(amount - least) / (most - least):.1%}"

    def drawn(appraisal: Appraisal) -> Facts:
        worth = appraisal.worth
        value = (worth.low or worth.high or 0) if worth.value is None else worth.value
        return {
            "appraisal": appraisal,
            "start": along(min(value, 0)),
            "width": along(least + abs(value)),
            "low": along(least if worth.low is None else worth.low),
            "high": along(most if worth.high is None else worth.high),
            "zero": along(0),
            "price": along(appraisal.thing.price),
        }

    return list(map(drawn, appraisals))


def _entrant(tournament: Tournament, name: str, overall: Estimate) -> Facts:
    cells = {other: _cell(tournament, name, other, score) for other, score in tournament.scores(name).items()}
    return {
        "name": spaced(name).capitalize(),
        "colour": "brass",
        "bar": bar(overall, 1, 0.5),
        "value": wording.percent(overall.value),
        "interval": wording.interval(overall, wording.percent),
        "cells": [cells.get(other) for other in tournament.standings()],
    }


def _cell(tournament: Tournament, name: str, other: str, score: Estimate) -> Facts:
    matchup = tournament.lineups.index((name, other))
    return {
        "typical": _game(tournament, matchup, tournament.example(matchup)),
        "value": f"{score.value:.0%}",
        "interval": "–".join(f"{100 * end:.0f}" for end in score.bounds),
        "result": ("wins" if score.value > 0.5 else "loses") if tournament.is_clear(score) else "",
    }
