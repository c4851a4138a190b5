"""What a study shows, in plain words. It claims only what the intervals bear out."""

from collections.abc import Iterator

from wartable.engine.words import counted, listed
from wartable.lab.estimates import Estimate
from wartable.lab.study import Study
from wartable.lab.tally import BY_BOT, BY_SEAT, EARLY, ENDS, FIRST, TURNS, Measure, Tally
from wartable.lab.wording import amount, percent, points, stated

FAIR_WITHIN = 0.05  # of an equal share
VAGUE_BEYOND = 0.15
RUNAWAY = 0.5  # of the way from an equal share to certainty


def verdict(study: Study) -> list[str]:
    """The answer to the question that the run asks comes first."""
    if study.plan.swept:
        ends = [(study.plan.variants[place].step, study.tallies[place]) for place in (0, -1)]
        said = [*_sweep(study), *(f"At {step}: {_fairness(tally, len(ends))}" for step, tally in ends)]
    elif len(study.tallies) > 1:
        said = [_comparison(study, tally) for tally in study.tallies[1:]]
        said += [f"{tally.label}. {_fairness(tally, len(study.tallies))}" for tally in study.tallies]
    else:
        said = list(about(study, study.tallies[0]))
    return [*said, *_cautions(study)]


def about(study: Study, tally: Tally) -> Iterator[str]:
    """One setup, by itself."""
    found, par = tally.estimates(), tally.fair_share()
    if len(study.bots) > 1:
        yield _strength(study, tally)
    yield _fairness(tally)
    if FIRST in found:
        yield _first_move(found[FIRST], par)
    if EARLY in found:
        yield _early_lead(found[EARLY], par)
    if TURNS in found and found[TURNS].value:
        length = stated(found[TURNS], amount, f" {study.period}s")
        drawn = f", and {stated(found[ENDS['drawn']])} are drawn" if tally.ends["drawn"] else ""
        yield f"On average a game lasts {length}{drawn}."


def _fairness(tally: Tally, setups: int = 1) -> str:
    """Among several `setups` that are spoken of, one may stand out by luck."""
    shares, par = tally.shares(), tally.fair_share()
    if not shares:
        return "No game had a winner, so nothing can be said about fairness."
    ranked = sorted(shares, key=lambda seat: -shares[seat].value)
    equal = f"of the decided games, where an equal share is {percent(par)}"
    for looks, verb in ((setups * _looks(tally), "is"), (1, "may be")):
        for seat, how in ((ranked[0], "favoured"), (ranked[-1], "at a disadvantage")):
            if shares[seat].differs_from(par, looks):
                return f"{seat} {verb} {how}, and wins {stated(shares[seat])} {equal}."
    edge = max(abs(bound - par) for share in shares.values() for bound in share.bounds)
    best = f"{ranked[0]} wins {stated(shares[ranked[0]])} {equal}."
    if edge <= FAIR_WITHIN:
        return f"It is fair, to within {FAIR_WITHIN * 100:.0f} points. {best}"
    if edge > VAGUE_BEYOND:
        return f"These are too few games to tell if it is fair. {best}"
    return f"No seat is shown to be favoured, though an edge of {edge * 100:.0f} points isn't ruled out. {best}"


def _looks(tally: Tally) -> int:
    """Of two seats, one's share tells the other's."""
    return len(tally.seats) if len(tally.seats) > 2 else 1


def _strength(study: Study, tally: Tally) -> str:
    found = tally.estimates()
    rates = {bot: found[measure] for bot in study.bots if (measure := Measure(BY_BOT, bot, True)) in found}
    seats = {bot: tally.seats_held[bot] / rate.games for bot, rate in rates.items()}
    best, *others = sorted(rates, key=lambda bot: -rates[bot].value / seats[bot])
    clear = others and all((rates[best].low or 0) / seats[best] > (rates[bot].high or 1) / seats[bot] for bot in others)
    uneven = max(seats.values()) > 1.2 * min(seats.values())
    each = listed(
        f"{bot} wins {stated(rates[bot])}" + (f" with {counted(round(seats[bot], 1), 'seat')}" if uneven else "")
        for bot in (best, *others)
    )
    return f"{f'The {best} bot is the strongest' if clear else 'No bot is shown to be the strongest'}: {each}."


def _first_move(rate: Estimate, par: float) -> str:
    does = "makes no clear difference" if not rate.differs_from(par) else "helps" if rate.value > par else "hurts"
    return f"Moving first {does}: the first player wins {stated(rate)} of the decided games."


def _early_lead(rate: Estimate, par: float) -> str:
    if not rate.differs_from(par):
        does = "An early lead isn't shown to matter"
    elif rate.value < par:
        does = "An early lead is a burden"
    elif (rate.low or 0) > par + RUNAWAY * (1 - par):
        does = "The early leader runs away with it"
    else:
        does = "An early lead helps"
    return f"{does}: whoever is ahead a third of the way through wins {stated(rate)}."


def _shifts(tally: Tally) -> dict[str, Estimate]:
    return {measure.name: change for measure, change in tally.changes().items() if measure.group == BY_SEAT}


def _comparison(study: Study, tally: Tally) -> str:
    first, changes = study.tallies[0], tally.changes()
    if not _shifts(tally):
        said = ["They have no seat in common, so their wins can't be compared."]
    elif tally.orders == first.orders and not any(change.value for change in changes.values()):
        said = ["Every game came out the same. These bots may never meet the difference."]
    else:
        said = [_largest_shift(_shifts(tally), len(study.tallies) - 1)]
    if (drawn := changes[ENDS["drawn"]]).differs_from(0):
        said.append(f"Draws are {'commoner' if drawn.value > 0 else 'rarer'}, by {_points_apart(drawn)}.")
    if (length := changes.get(TURNS)) and length.differs_from(0):
        longer = "longer" if length.value > 0 else "shorter"
        said.append(f"Games are {longer}, by {stated(length.size(), amount, f' {study.period}s')}.")
    return " ".join([f"{tally.label}, against {first.label}.", *said])


def _largest_shift(shifts: dict[str, Estimate], comparisons: int) -> str:
    seat = max(shifts, key=lambda seat: (shifts[seat].differs_from(0), abs(shifts[seat].value), shifts[seat].value))
    if not (shift := shifts[seat]).differs_from(0):
        return f"No clear change in who wins: the largest is {seat}'s, at {stated(shift, points, ' points')}."
    if len(shifts) > 1 and all(each.differs_from(0) and each.value < 0 for each in shifts.values()):
        return f"Every seat wins less often, {seat} by {_points_apart(shift)}."
    wins = "wins" if shift.differs_from(0, len(shifts) * comparisons) else "may win"
    return f"{seat} {wins} {'more' if shift.value > 0 else 'less'} often, by {_points_apart(shift)}."


def _points_apart(change: Estimate) -> str:
    return stated(change.size(), points, " points").replace("+", "")


def _sweep(study: Study) -> Iterator[str]:
    tallies = study.tallies
    steps = {tally: variant.step for tally, variant in zip(tallies, study.plan.variants, strict=True)}
    shifts = [(tally, seat, shift) for tally in tallies[1:] for seat, shift in _shifts(tally).items()]
    if clear := [each for each in shifts if each[2].differs_from(0, len(shifts))]:
        tally, seat, shift = max(clear, key=lambda each: (abs(each[2].value), each[2].value))
        before, after = (percent(each.wins(BY_SEAT, seat) / each.games) for each in (tallies[0], tally))
        yield (
            f"{study.plan.swept} matters: {seat} wins {before} at {steps[tallies[0]]} and {after} at {steps[tally]},"
            f" a change of {stated(shift, points, ' points')}."
        )
        if decided := [tally for tally in tallies if tally.shares()]:
            yield f"The seats come closest to equal at {steps[min(decided, key=_tilt)]}."
    else:
        yield f"{study.plan.swept} makes no clear difference to who wins, in {counted(study.plan.games, 'game')} each."


def _tilt(tally: Tally) -> float:
    return max(abs(share.value - tally.fair_share()) for share in tally.shares().values())


def _cautions(study: Study) -> Iterator[str]:
    troubles = (
        ("failed", "failed", "Replay one to see where."),
        ("unfinished", f"didn't end within {study.plan.limit:,} orders", "Shorten the game, or raise --limit."),
    )
    for end, words, advice in troubles:
        if games := sum(tally.ends[end] for tally in study.tallies):
            yield f"{counted(games, 'game')} {words}. Such games count as won by nobody. {advice}"
    if stand_ins := study.stand_ins():
        yield f"These results rest on stand-ins: {'; '.join(rule.title for rule in stand_ins)}."
