"""Orders that wait for real dice, and which others may go on meanwhile."""

from collections import deque
from collections.abc import Sequence

from wartable.engine.dice import Call, Roll, Roller
from wartable.engine.orders import Order, read_order
from wartable.engine.refusals import Refusal, Refused
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import ORGANISER, S, copied
from wartable.engine.table import Table
from wartable.referee import orders
from wartable.referee.position import Parked, Position

RULE = "referee.dice"


class RollNeeded(Exception):
    def __init__(self, call: Call) -> None:
        self.call = call


def _stop(call: Call) -> Roll:
    raise RollNeeded(call)


def known_first(rolls: Sequence[Roll], then: Roller = _stop) -> Roller:
    """A roller that gives these rolls again, for as long as the same dice are called for."""
    unused = deque(rolls)
    return lambda call: unused.popleft() if unused and unused[0].dice == call.dice.name else then(call)


def dice_first(call: Call) -> Refusal:
    return Refusal(f"{call.seat} has to roll {call.dice.name} for {call.why} first.", RULE)


def holding_seat(waiting: Sequence[Parked[S]], seat: str | None) -> Parked[S] | None:
    """What keeps a seat from giving any order: a roll of its own, or one that the whole game waits for."""
    return next((each for each in waiting if each.call.seat == seat or each.part is None), None)


def why_wait(rules: RuleSet[S], position: Position[S], seat: str, order: Order[S]) -> Refusal | None:
    waiting = position.all_parked
    holding = holding_seat(waiting, seat)
    if waiting and not holding:
        part = rules.part_of(position.state, seat, order)
        holding = next((each for each in waiting if part in (None, each.part)), None)
    return dice_first(holding.call) if holding else None


def roll_meant(waiting: Sequence[Parked[S]], seat: str, typed: orders.Roll) -> Parked[S]:
    """The oldest that fits."""
    if not waiting:
        raise Refused("No roll is called for.", RULE)
    named = [each for each in waiting if typed.seat in (None, each.call.seat) and typed.asked in (None, each.asked)]
    if not named:
        raise Refused("That roll isn't called for now. The game may have moved on.", RULE)
    if meant := next((each for each in named if seat in (each.call.seat, ORGANISER)), None):
        return meant
    raise Refused(f"This roll is {named[0].call.seat}'s to make.", RULE)


def play_parked(rules: RuleSet[S], state: S, parked: Parked[S], table: Table) -> None:
    if parked.order:
        rules.play(state, parked.seat, read_order(parked.order, rules.order_types), table)
    else:  # the start of the game
        rules.advance(state, table)


def run_again(rules: RuleSet[S], state: S, parked: Parked[S]) -> tuple[S, list[str]] | None:
    """How far a parked order gets from `state`, and what it tells. None unless it comes to the same roll."""
    so_far, table = copied(state), Table(known_first(parked.rolls))
    try:
        play_parked(rules, so_far, parked, table)
    except RollNeeded as needed:
        if needed.call == parked.call and len(table.rolls) == len(parked.rolls):
            return so_far, [line.text for line in table.lines]
    except Refused:
        pass
    return None
