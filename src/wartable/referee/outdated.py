"""Whether an order from a page that was drawn at an earlier row still means what its player meant."""

from typing import Any

from wartable.engine.orders import Order, Typed
from wartable.engine.refusals import Refusal
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import ORGANISER, S, seen_by
from wartable.referee import orders
from wartable.referee.position import position_after
from wartable.store.journal import Journal
from wartable.store.rows import Entry

TAKING_BACK_ONE = (orders.Undo.type_name(), orders.RetypeRoll.type_name())


def why_outdated(journal: Journal, rules: RuleSet[Any], seat: str, order: Typed, seen: int) -> Refusal | None:
    """Other players' orders don't count, unless they have changed what the seat is asked."""
    if seen == journal.seq or not isinstance(order, Order | orders.Undo):  # the rest name what they mean
        return None
    now = position_after(journal.seq, journal, rules).state
    in_a_part = isinstance(order, Order) and rules.part_of(now, seat, order) is not None
    since = map(journal.entry, range(seen + 1, journal.seq + 1))
    causes = (_overtaken(journal, entry, seat, order, in_a_part) for entry in since)
    cause = next(filter(None, causes), "")
    if not cause and (seen > journal.seq or _asks_otherwise(journal, rules, now, seat, order, seen)):
        cause = "the game had moved on"
    if not cause:
        return None
    return Refusal(f"Nothing was done: your page was out of date, and {cause}. Look again.", "referee.orders")


def _overtaken(journal: Journal, entry: Entry, seat: str, order: Typed, in_a_part: bool) -> str:
    """A part of the game, such as one battle, may go by turns even while all play at once."""
    undoing = isinstance(order, orders.Undo)
    if entry.rewound:
        own = any(journal.entry(seq).seat == seat for seq in entry.rewound.undone)
        if own or (undoing and seat == ORGANISER) or entry.order.get("type") not in TAKING_BACK_ONE:
            return "the game had been turned back"
    elif entry.kind == "order" and entry.seat == seat and entry.proxy != "delegate":
        if entry.order == order.as_dict():
            return "that order had been given already"
        if undoing or in_a_part or not entry.at_once:
            return "an order had been given for this seat meanwhile"
    elif entry.kind == "order" and undoing and seat == ORGANISER:
        return "another order had been given"
    return ""


def _asks_otherwise(journal: Journal, rules: RuleSet[S], now: S, seat: str, order: Typed, seen: int) -> bool:
    if not isinstance(order, Order):
        return False
    then = position_after(seen, journal, rules).state
    if then.result or now.result:
        return False
    if rules.stage(then) != rules.stage(now):
        return True
    side_by_side = rules.all_at_once(now) or rules.part_of(now, seat, order) is not None
    if side_by_side or not all(seat in rules.waiting(state) for state in (then, now)):
        return False
    return rules.prompt(seen_by(then, seat), seat) != rules.prompt(seen_by(now, seat), seat)
