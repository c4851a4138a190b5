"""One step of a game: an order through the gate, stopping wherever real dice are needed."""

import secrets
from collections import deque
from typing import Generic

from msgspec import Struct

from wartable.engine.dice import Call, Dice, Roll, Roller, thrown
from wartable.engine.orders import Order, read_order
from wartable.engine.parsing import plain
from wartable.engine.refusals import Refusal, Refused, enforce
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import ORGANISER, S
from wartable.engine.table import Line, Table
from wartable.engine.words import counted, listed
from wartable.referee import orders
from wartable.referee.position import Parked, Position, copied
from wartable.store.rows import LogLine


def system_roller(call: Call) -> Roll:
    return thrown(call.dice, secrets.randbits(128))


def dice_first(call: Call) -> Refusal:
    return Refusal(f"{call.seat} has to roll {call.dice.name} for {call.why} first.", "referee.dice")


class RollNeeded(Exception):
    def __init__(self, call: Call) -> None:
        self.call = call


class Outcome(Struct):
    lines: list[LogLine]
    rolls: list[Roll]
    revealed: set[str]


class Step(Struct, Generic[S]):
    """Changes `position`, which should be a copy."""

    rules: RuleSet[S]
    position: Position[S]
    server: Roller
    unattended: bool = False  # nobody is there to roll real dice

    def begin(self) -> Outcome:
        return self._run(ORGANISER, None, [], told=0)

    def take(self, seat: str, order: Order[S] | orders.Roll) -> Outcome:
        parked = self.position.parked
        if isinstance(order, orders.Roll):
            if not parked:
                raise Refused("No roll is called for.", "referee.dice")
            return self._resume(parked, seat, order)
        if parked:
            enforce(dice_first(parked.call))
        return self._run(seat, order, [], told=0)

    def _resume(self, parked: Parked[S], seat: str, typed: orders.Roll) -> Outcome:
        if seat not in (parked.call.seat, ORGANISER):
            raise Refused(f"This roll is {parked.call.seat}'s to make.", "referee.dice")
        roll = read_dice(parked.call.dice, typed) or self.server(parked.call)
        order = read_order(parked.order, self.rules.order_types) if parked.order else None
        outcome = self._run(parked.seat, order, [*parked.rolls, roll], parked.told)
        outcome.rolls.insert(0, roll)
        if seat == ORGANISER:
            outcome.lines.insert(0, LogLine(f"The organiser enters {parked.call.seat}'s roll."))
        return outcome

    def _run(self, seat: str, order: Order[S] | None, known: list[Roll], told: int) -> Outcome:
        """Run an order afresh with the rolls so far, so that rule code never knows whose dice they are."""
        position, unused = self.position, deque(known)
        real_dice = position.dice == "typed" and not self.unattended

        def roller(call: Call) -> Roll:
            if unused and unused[0].dice == call.dice.name:
                return unused.popleft()
            if real_dice and call.seat not in position.bots:
                raise RollNeeded(call)
            return self.server(call)

        table = Table(roller)
        state = copied(position.state) if real_dice else position.state
        try:
            if order:
                self.rules.play(state, seat, order, table)
            else:
                self.rules.advance(state, table)
        except RollNeeded as needed:
            given = order.as_dict() if order else None
            position.parked = Parked(seat, given, state, table.rolls, len(table.lines), needed.call)
        else:
            position.state, position.parked = state, None
        return Outcome([written(line) for line in table.lines[told:]], table.rolls[len(known) :], table.revealed)


def written(line: Line) -> LogLine:
    facts = plain(line.facts) if line.topic else {}
    return LogLine(line.text, None if line.audience is None else tuple(line.audience), line.topic, facts, line.thread)


def read_dice(dice: Dice, typed: orders.Roll) -> Roll | None:
    """The roll that a player typed in, or None if they left it to the referee."""
    if typed.faces is None:
        return None if typed.total is None else _read_total(dice, typed.total)
    faces = tuple(_read_face(dice, face) for face in typed.faces)
    if len(faces) != dice.count:
        raise Refused(f"{dice.name} is {counted(dice.count, 'die', 'dice')}, not {len(faces)}.", "referee.dice")
    if typed.total is not None and typed.total != sum(faces):
        raise Refused(f"Those dice add up to {sum(faces)}, not {typed.total}.", "referee.dice")
    return Roll(dice.name, sum(faces), faces)


def _read_face(dice: Dice, face: int) -> int:
    if face == 0 and dice.faces == tuple(range(1, 11)):
        return 10
    if face not in dice.faces:
        raise Refused(f"These dice show {listed(dice.faces, 'or')}, never {face}.", "referee.dice")
    return face


def _read_total(dice: Dice, total: int) -> Roll:
    if dice.count == 1:
        total = _read_face(dice, total)
    if total not in dice.totals:
        raise Refused(f"{dice.name} gives {dice.totals[0]} to {dice.totals[-1]}, never {total}.", "referee.dice")
    return Roll(dice.name, total)
