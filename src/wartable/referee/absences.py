"""Seats whose players are away: bots that mind them, and deadlines. Each change returns its line for the log."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from wartable.bots.levels import bot_meant, called, one_of
from wartable.engine.refusals import Refused
from wartable.engine.state import ORGANISER
from wartable.engine.words import counted, listed, quoted
from wartable.referee.orders import StandingChoice
from wartable.referee.position import Position, Wait
from wartable.referee.seat_view import SeatView

BOTS = "referee.bots"
MISSED = "deadline"  # the topic of the line that says so
SHORTEST_HOURS = 1 / 60


def clock() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def seat_meant(position: Position[Any], giver: str, named: str | None) -> str:
    """A player speaks for their own seat, and the organiser for any."""
    seat, seats = named or giver, position.state.seats
    if seat not in seats:
        problem = f"There is no player {quoted(named)}" if named else "Say which seat"
        raise Refused(f"{problem}. The players are {listed(seats)}.", "referee.seats")
    if giver not in (seat, ORGANISER):
        raise Refused(f"Only {seat} or the organiser can do that.", "referee.seats")
    return seat


def seat_bot(position: Position[Any], giver: str, seat: str, bot: str | None, known: Sequence[str]) -> str:
    """The last of the `known` bots is the best."""
    bot = bot_meant(bot or known[-1], known)
    if bot not in known:
        raise Refused(f"This game has no bot {quoted(bot)}. Use {one_of(known)}.", BOTS)
    if position.bots.get(seat) == bot:
        raise Refused(f"The {called(bot)} bot plays {seat} already.", BOTS)
    position.bots[seat] = bot
    whose = f"The organiser gives {seat}'s" if giver == ORGANISER else f"{seat} gives the"
    return f"{whose} seat to the {called(bot)} bot."


def unseat_bot(position: Position[Any], giver: str, seat: str) -> str:
    if seat not in position.bots:
        raise Refused(f"No bot plays {seat}.", BOTS)
    position.waits.pop(seat, None)
    whose = f"The organiser takes {seat}'s" if giver == ORGANISER else f"{seat} takes the"
    return f"{whose} seat back from the {called(position.bots.pop(seat))} bot."


def span(hours: float) -> str:
    if hours % 24 == 0:
        return counted(hours / 24, "day")
    return counted(hours, "hour") if hours >= 1 else counted(round(hours * 60, 2), "minute")


def set_deadline(position: Position[Any], hours: float | None) -> str:
    if hours and round(hours * 3600) < SHORTEST_HOURS * 3600:
        raise Refused(f"A deadline must give each player at least {span(SHORTEST_HOURS)}.", "referee.deadlines")
    position.deadline_hours = hours
    position.waits.clear()
    return f"From now on, each player has {span(hours)} to act." if hours else "From now on, there is no deadline."


def set_standing_choice(position: Position[Any], giver: str, seat: str, choice: StandingChoice) -> str:
    position.standing_choices[seat] = choice
    then = "a bot will mind the seat" if choice == "bot" else "the referee will pass"
    return f"If {seat} misses a deadline, {then}{', says the organiser' if giver == ORGANISER else ''}."


def miss_deadline(position: Position[Any], seat: str, choice: StandingChoice, best_bot: str) -> str:
    if choice == "pass":
        position.waits[seat].passing = True
        return f"{seat}'s deadline has passed, so the referee passes for {seat}."
    position.bots[seat] = best_bot
    return f"{seat}'s deadline has passed. The {called(best_bot)} bot minds the seat until it is taken back."


def start_clocks(position: Position[Any], after: SeatView[Any]) -> None:
    """A seat's clock runs on for as long as it is waited for in one stage."""
    hours, stage, earlier = position.deadline_hours, after.stage, position.waits
    until = clock() + timedelta(seconds=round(max(hours, SHORTEST_HOURS) * 3600)) if hours else None
    held_up = {each.seat for each in after.parked} - set(after.rolling)  # their orders wait for others' dice
    position.waits = {
        seat: earlier[seat] if seat in earlier and earlier[seat].stage == stage else Wait(after.seq, stage, until)
        for seat in after.waiting
        if seat != ORGANISER and seat not in held_up
    }
