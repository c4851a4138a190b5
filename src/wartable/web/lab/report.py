"""A study as one HTML file that needs nothing else."""

from collections.abc import Iterator
from typing import Any

from wartable.engine.colours import COLOURS
from wartable.engine.words import listed
from wartable.lab import wording
from wartable.lab.estimates import Estimate
from wartable.lab.recording import game_name, transcript
from wartable.lab.study import Study
from wartable.lab.tables import grouped
from wartable.lab.tally import BY_BOT, BY_SEAT, HEAD_START, TURNS, Measure, Tally
from wartable.lab.verdict import about, verdict
from wartable.web.chart import Chart, bar, estimates_chart, histogram
from wartable.web.lab.troubles import ListedGame, Trouble
from wartable.web.standalone import render_document, render_part

LINES_SHOWN = 3000

Facts = dict[str, Any]


class Report:
    def __init__(self, study: Study) -> None:
        self.study = study
        seats = dict.fromkeys(seat for tally in study.tallies for seat in tally.seats)
        spare = [colour for colour in COLOURS if colour not in map(str.lower, seats)] or ["slate"]
        unnamed = [seat for seat in seats if seat.lower() not in COLOURS]
        self.colours = {seat: seat.lower() for seat in seats}
        self.colours |= {seat: spare[place % len(spare)] for place, seat in enumerate(unnamed)}
        self.facts = {
            "rules": study.rules,
            "plan": study.plan,
            "bots": f"the {listed(study.bots)} bot{'s' * (len(study.bots) > 1)}",
            "verdict": verdict(study),
            "overview": list(self._overview()),
            "variants": [self._variant(place, tally) for place, tally in enumerate(study.tallies)],
            "stand_ins": study.stand_ins(),
        }

    def document(self) -> str:
        return render_document("lab/report.html", self.facts, ["wartable/lab.css"])

    def body(self, replays: str) -> str:
        """For a page of the web app, where a game's replay is at `replays`/VARIANT/SEED."""
        return render_part("lab/findings.html", self.facts | {"replays": replays})

    def _overview(self) -> Iterator[Chart]:
        """Each measure across the steps of a sweep."""
        study = self.study
        if not study.plan.swept:
            return
        steps = [variant.step for variant in study.plan.variants]
        groups = [grouped(study, tally) for tally in study.tallies]
        for group in dict.fromkeys(group for each in groups for group in each):
            measures = list(dict.fromkeys(measure for each in groups for measure in each.get(group, ())))
            measures = [TURNS] if TURNS in measures else measures
            series = {
                self._name(measure): [each.get(group, {}).get(measure) for each in groups] for measure in measures
            }
            colours = dict(zip(series, COLOURS[4:], strict=False)) | self.colours
            show = wording.percent if measures[0].is_rate else wording.amount
            title = f"Length, in {study.period}s" if TURNS in measures else group
            if any(each and each.value for line in series.values() for each in line):
                yield estimates_chart(title, study.plan.swept, steps, series, colours, show)

    def _name(self, measure: Measure) -> str:
        return wording.name_of(measure, self.study.period) or measure.group

    def _variant(self, place: int, tally: Tally) -> Facts:
        study, seed = self.study, tally.typical()
        is_told = not study.plan.swept or place in (0, len(study.tallies) - 1)
        groups = {group: self._rows(tally, found) for group, found in grouped(study, tally).items()}
        log = transcript(study.trials[place], seed) if is_told and seed is not None else []
        return {
            "place": place,
            "label": tally.label,
            "about": list(about(study, tally)) if len(study.tallies) > 1 else [],
            "house_figures": study.plan.variants[place].about_house_figures(),
            "groups": groups.items(),
            "wins": groups[BY_SEAT],
            "charts": list(self._charts(tally)),
            "troubles": [
                Trouble(end, cause, [ListedGame(place, seed) for seed in seeds])
                for (end, cause), seeds in tally.troubles.items()
            ],
            "typical": None if seed is None else self._typical(place, seed),
            "log": log[:LINES_SHOWN],
            "untold": max(0, len(log) - LINES_SHOWN),
        }

    def _typical(self, place: int, seed: int) -> Facts:
        return {"seed": seed, "name": game_name(seed), "lineup": self.study.trials[place].lineup(seed).items()}

    def _rows(self, tally: Tally, found: dict[Measure, Estimate]) -> list[Facts]:
        changes, rows = tally.changes(), []
        most = max(each.high or each.value for each in found.values())
        decided = tally.ends["won"] / tally.games
        pars = {BY_SEAT: tally.fair_share() * decided, HEAD_START: tally.fair_share()}
        for measure, estimate in found.items():
            show = wording.percent if measure.is_rate else wording.amount
            has_bar = measure.is_rate or (measure.name in tally.seats and most > 0)
            change = changes.get(measure)
            rows.append(
                {
                    "name": wording.name_of(measure, self.study.period) or "A game",
                    "colour": "brass" if measure.group == BY_BOT else self.colours.get(measure.name, "brass"),
                    "bar": has_bar and bar(estimate, 1 if measure.is_rate else most, pars.get(measure.group)),
                    "value": show(estimate.value),
                    "interval": wording.interval(estimate, show),
                    "change": change and wording.change(measure, change),
                    "clear": change and change.differs_from(0),
                }
            )
        return rows

    def _charts(self, tally: Tally) -> Iterator[Chart]:
        period, last = self.study.period, tally.length_at(0.95)
        if len(tally.lengths) > 1:
            yield histogram("How long games last", f"{period}s", tally.lengths, wording.percent)
        if leads := {str(turn): rate for turn, rate in tally.leads().items() if turn < last}:
            title, series = "How often the leader goes on to win", {"Leader": list(leads.values())}
            yield estimates_chart(
                title, f"after {period}", list(leads), series, {}, wording.percent, tally.fair_share()
            )
        for title, lines in tally.curves().items():
            means = {seat: [Estimate(mean, None, None, 0) for mean in line[:last]] for seat, line in lines.items()}
            turns = [str(turn + 1) for turn in range(max(map(len, means.values())))]
            if len(turns) > 1:
                yield estimates_chart(title, f"mean at the start of {period}", turns, means, self.colours)
