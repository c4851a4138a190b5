"""A study as plain data, as tables for a terminal, and as CSV."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import Any, BinaryIO

import msgspec

from wartable.engine.sheets import Sheet
from wartable.formats.delimited import write_csv
from wartable.lab import wording
from wartable.lab.estimates import Estimate
from wartable.lab.study import Study, Watcher
from wartable.lab.tally import BY_BOT, BY_SEAT, EARLY, FIRST, HEAD_START, NO_WINNER, ORDERS, TURNS, Measure, Tally
from wartable.lab.trial import Outcome, game_number
from wartable.lab.verdict import verdict

GROUPS = (BY_SEAT, BY_BOT, NO_WINNER, HEAD_START, TURNS.group)  # a game's own figures follow


def summary(study: Study) -> dict[str, Any]:
    """The first setup's results stand at the top. With several, each has the same keys under "variants"."""
    plan, each = study.plan, [_results(study, tally) for tally in study.tallies]
    about = {"game": study.rules.id, "bots": study.trials[0].names, "seed": plan.seed, "period": study.period}
    whole = about | each[0] | {"seconds": study.seconds, "verdict": verdict(study)}
    plain: dict[str, Any] = msgspec.to_builtins(whole | ({"variants": each} if len(each) > 1 else {}))
    return plain


def _results(study: Study, tally: Tally) -> dict[str, Any]:
    return {
        "label": tally.label,
        "games": tally.games,
        "failed": tally.ends["failed"],
        "unfinished": tally.ends["unfinished"],
        "draws": tally.ends["drawn"],
        "orders": tally.orders,
        "wins_by_bot": {bot: tally.wins(BY_BOT, bot) for bot in study.bots},
        "wins_by_seat": {seat: tally.wins(BY_SEAT, seat) for seat in tally.seats},
        **_by_key(tally.estimates()),
        "change": None if tally is study.tallies[0] else _by_key(tally.changes()),
        "curves": tally.curves(),
        "stand_ins": list(tally.stand_ins),
        "typical": tally.typical(),
        "troubles": [{"end": end, "cause": cause, "seeds": seeds} for (end, cause), seeds in tally.troubles.items()],
    }


def _by_key(found: dict[Measure, Estimate]) -> dict[str, Any]:
    figures: dict[str, dict[str, Estimate]] = {}
    for measure, estimate in found.items():
        if not measure.is_rate and measure not in (TURNS, ORDERS):
            figures.setdefault(measure.group, {})[measure.name] = estimate
    return {
        "win_rate_by_seat": {each.name: found[each] for each in found if each.group == BY_SEAT},
        "win_rate_by_bot": {each.name: found[each] for each in found if each.group == BY_BOT},
        "first_player_wins": found.get(FIRST),
        "early_leader_wins": found.get(EARLY),
        "length": found.get(TURNS),
        "figures": figures,
    }


def grouped(study: Study, tally: Tally) -> dict[str, dict[Measure, Estimate]]:
    """The measures that are worth showing, in the order in which they are shown."""
    groups: dict[str, dict[Measure, Estimate]] = {group: {} for group in GROUPS}
    for measure, estimate in tally.estimates().items():
        if measure.group == NO_WINNER:
            worth_showing = any(each.ends[measure.name.lower()] for each in study.tallies)
        else:
            worth_showing = len(study.bots) > 1 if measure.group == BY_BOT else measure != TURNS or bool(estimate.value)
        if worth_showing:
            groups.setdefault(measure.group, {})[measure] = estimate
    return {group: found for group, found in groups.items() if found}


def sheet(study: Study, tally: Tally) -> Sheet:
    changes = tally.changes()
    rows = []
    for group, found in grouped(study, tally).items():
        for place, (measure, estimate) in enumerate(found.items()):
            row = ["" if place else group, wording.name_of(measure, study.period), wording.level(measure, estimate)]
            rows.append([*row, wording.change(measure, changes[measure]) if measure in changes else ""])
    columns = ["Measure", "", "Mean (95% interval)", *(["Change, seed by seed"] if changes else [])]
    return Sheet(tally.label, columns, [row[: len(columns)] for row in rows])


def figures_csv(study: Study) -> bytes:
    """A row for each setup and measure. Rates are fractions of 1."""
    heading = ["setup", "measure", "of", "turn", "games", "value", "low", "high", "change", "change_low", "change_high"]
    rows = [row for tally in study.tallies for row in _figure_rows(study, tally)]
    return write_csv([heading, *(row + [None] * (len(heading) - len(row)) for row in rows)])


def _figure_rows(study: Study, tally: Tally) -> Iterator[list[object]]:
    changes = tally.changes()
    for measure, estimate in tally.estimates().items():
        name = wording.name_of(measure, study.period)
        yield [tally.label, measure.group, name, None, estimate.games, *_cells(estimate), *_cells(changes.get(measure))]
    for turn, estimate in tally.leads().items():
        yield [tally.label, "Leader wins", None, turn, estimate.games, *_cells(estimate)]
    for title, lines in tally.curves().items():
        for seat, means in lines.items():
            for turn, mean in enumerate(means, 1):
                yield [tally.label, title, seat, turn, tally.lengths.total(), round(mean, 6)]


def _cells(estimate: Estimate | None) -> list[float | None]:
    cells = (estimate.value, estimate.low, estimate.high) if estimate else ()
    return [None if cell is None else round(cell, 6) for cell in cells]


def games_csv(study: Study, file: BinaryIO) -> Watcher:
    """Writes a row for each game as it comes in."""
    heading = ["setup", "seed", "bots", "end", "winners", "reason", "turns", "orders", "first", "leader", "game"]
    file.write(write_csv([heading]))

    def write(outcomes: list[Outcome]) -> None:
        rows = [_game_row(tally.label, outcome) for tally, outcome in zip(study.tallies, outcomes, strict=True)]
        file.write(write_csv(rows).removeprefix(BOM_UTF8))

    return write


def _game_row(label: str, game: Outcome) -> list[object]:
    bots = "; ".join(f"{seat}: {bot}" for seat, bot in game.lineup.items())
    result = [game.end, "; ".join(game.winners), game.reason]
    return [
        label,
        game.seed,
        bots,
        *result,
        game.turns,
        game.orders,
        game.first,
        game.early_leader,
        game_number(game.seed),
    ]
