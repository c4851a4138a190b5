"""One step of a game: an order through the gate, stopping wherever real dice are needed."""

import secrets
from collections.abc import Sequence
from typing import Generic

from msgspec import Struct

from wartable.engine.dice import Call, Roll, Roller, thrown
from wartable.engine.orders import Order, read_order
from wartable.engine.parsing import plain
from wartable.engine.refusals import enforce
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import ORGANISER, S, copied
from wartable.engine.table import Line, Table
from wartable.referee import orders
from wartable.referee.parking import RollNeeded, dice_first, known_first, roll_meant, run_again, why_wait
from wartable.referee.position import Parked, Position
from wartable.referee.typed_dice import read_rolls
from wartable.registry import playbook
from wartable.store.rows import LogLine, Proxy


def system_roller(call: Call) -> Roll:
    return thrown(call.dice, secrets.randbits(128))


class Outcome(Struct):
    lines: list[LogLine]
    rolls: list[Roll]
    revealed: set[str]


class Step(Struct, Generic[S]):
    """Changes `position`, which should be a copy."""

    rules: RuleSet[S]
    position: Position[S]
    server: Roller
    seq: int  # of the row that it makes
    proxy: Proxy = ""

    def begin(self) -> Outcome:
        outcome, parked = self._run(ORGANISER, None, [], told=0)
        self.position.park([parked] if parked else [])
        return outcome

    def take(self, seat: str, order: Order[S] | orders.Roll) -> Outcome:
        if self.proxy == "bot":
            self._mark_bots_order(True)
        outcome = self._resume(seat, order) if isinstance(order, orders.Roll) else self._play(seat, order)
        self._mark_bots_order(False)
        return outcome

    def _mark_bots_order(self, under_way: bool) -> None:
        if not self.position.parked:  # an order that waits for real dice is run again, as its giver's
            playbook(self.rules.id).mark_bots_order(self.position.state, under_way)

    def _play(self, seat: str, order: Order[S]) -> Outcome:
        enforce(why_wait(self.rules, self.position, seat, order))
        others = self.position.all_parked
        told = self._told_by(others)
        outcome, parked = self._run(seat, order, [], told=0)
        if disturbed := self._catch_up(others, told) or (others if parked and parked.part is None else []):
            enforce(dice_first(disturbed[0].call))
        self.position.park([*others, parked] if parked else others)
        return outcome

    def _resume(self, seat: str, typed: orders.Roll) -> Outcome:
        resumed = roll_meant(self.position.all_parked, seat, typed)
        others = [each for each in self.position.all_parked if each is not resumed]
        if resumed.order and resumed.order["type"] not in self.rules.order_types:  # saved by an earlier release
            self.position.park(others)
            return Outcome([LogLine(f"{resumed.seat}'s order is no longer in the rules, so it lapses.")], [], set())
        call = resumed.call
        rolls = [roll or self.server(each) for roll, each in zip(read_rolls(call, typed), call.each, strict=False)]
        chosen = [] if typed.leave_follow_ups is None else [self._choose_follow_ups(call.seat, typed.leave_follow_ups)]
        left_by = [*resumed.left_by, call.seat] if typed.leave_rest else resumed.left_by
        order = read_order(resumed.order, self.rules.order_types) if resumed.order else None
        told = self._told_by(others)
        outcome, parked = self._run(resumed.seat, order, [*resumed.rolls, *rolls], resumed.told, left_by)
        outcome.rolls[:0] = rolls
        outcome.lines[:0] = chosen
        if seat == ORGANISER:
            outcome.lines.insert(0, LogLine(f"The organiser enters {call.seat}'s roll."))
        for lapsed in self._catch_up(others, told):  # to refuse the roll could leave each waiting for the other
            others.remove(lapsed)
            outcome.lines.append(LogLine(f"That changes the order that waited for {lapsed.call.why}, so it lapses."))
        self.position.park([*others, parked] if parked else others)
        return outcome

    def _choose_follow_ups(self, seat: str, leaves: bool) -> LogLine:
        others = [each for each in self.position.leaving_follow_ups if each != seat]
        self.position.leaving_follow_ups = [*others, seat] if leaves else others
        return LogLine(f"From now on, {'the referee makes' if leaves else 'real dice make'} {seat}'s follow-up rolls.")

    def _told_by(self, waiting: list[Parked[S]]) -> list[list[str] | None]:
        return [again[1] if (again := run_again(self.rules, self.position.state, each)) else None for each in waiting]

    def _catch_up(self, waiting: list[Parked[S]], told: list[list[str] | None]) -> list[Parked[S]]:
        """Move parked orders onto the present state. Returns those that no longer do what they did."""
        disturbed = []
        for parked, lines in zip(waiting, told, strict=True):
            again = run_again(self.rules, self.position.state, parked)
            if again and again[1] == lines:
                parked.so_far = again[0]
            else:
                disturbed.append(parked)
        return disturbed

    def _part_held(self, seat: str, order: Order[S] | None, so_far: S) -> str | None:
        """An order that has moved the game to another stage holds up all of it."""
        rules, state = self.rules, self.position.state
        part = rules.part_of(state, seat, order) if order else None
        return part if part is not None and not so_far.result and rules.stage(so_far) == rules.stage(state) else None

    def _run(
        self, seat: str, order: Order[S] | None, known: list[Roll], told: int, left_by: Sequence[str] = ()
    ) -> tuple[Outcome, Parked[S] | None]:
        """Run an order afresh with the rolls so far, so that rule code never knows whose dice they are."""
        position = self.position
        real_dice = position.dice == "typed" and self.proxy != "delegate"  # for whom nobody is there to roll

        def fresh_roll(call: Call) -> Roll:
            if real_dice and position.rolls_by_hand(call) and call.seat not in left_by:
                raise RollNeeded(call)
            return self.server(call)

        table, parked = Table(known_first(known, fresh_roll)), None
        state = copied(position.state) if real_dice else position.state
        try:
            if order:
                self.rules.play(state, seat, order, table)
            else:
                self.rules.advance(state, table)
        except RollNeeded as needed:
            given = order.as_dict() if order else None
            part = self._part_held(seat, order, state)
            parked = Parked(seat, given, state, table.rolls, len(table.lines), needed.call, part, self.seq, [*left_by])
        else:
            position.state = state
        lines = [written(line) for line in table.lines[told:]]
        return Outcome(lines, table.rolls[len(known) :], table.revealed), parked


def written(line: Line) -> LogLine:
    facts = plain(line.facts) if line.topic else {}
    return LogLine(line.text, None if line.audience is None else tuple(line.audience), line.topic, facts, line.thread)
