"""Who hears a remark, and how it is shown to them."""

from typing import Any

from wartable.engine.refusals import Refused
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import ORGANISER, S, seen_by
from wartable.referee.orders import TableTalk
from wartable.referee.position import position_after
from wartable.referee.row_builder import now
from wartable.store.journal import Journal
from wartable.store.rows import Remark

RULE = "referee.talk"
MAX_REMARKS = 5_000  # by each seat, so that nobody can use up another's


def teammates(rules: RuleSet[S], state: S, seat: str) -> list[str]:
    """The others on a seat's side, in the order of the seats."""
    side = () if seat == ORGANISER else rules.teammates(seen_by(state, seat), seat)
    return [other for other in state.seats if other in side and other != seat]


def say(journal: Journal, rules: RuleSet[Any], seat: str, order: TableTalk, key: str | None, seen: int | None) -> None:
    """`seen` is the row at which the speaker saw who is on their side."""

    def side_at(seq: int) -> list[str]:
        return teammates(rules, position_after(seq, journal, rules).state, seat)

    if key and any(remark.key == key for remark in journal.talk.all()):
        return
    if not order.text.strip():
        raise Refused("Type something to say.", RULE)
    if sum(remark.seat == seat for remark in journal.talk.all()) >= MAX_REMARKS:
        raise Refused(f"Nothing was said: a game keeps {MAX_REMARKS:,} remarks from a seat, and no more.", RULE)
    audience = None
    if order.to == "side":
        if not (others := side_at(journal.seq)):
            raise Refused("Nothing was said: nobody else is on your side.", RULE)
        if seen is not None and side_at(min(seen, journal.seq)) != others:
            raise Refused("Nothing was said: your side has changed. Look who is on it now.", RULE)
        audience = (seat, *others)
    journal.talk.add(Remark(journal.seq, now(), seat, order.text.strip(), audience, key))


def shown(remark: Remark) -> dict[str, Any]:
    to = None if remark.audience is None else [seat for seat in remark.audience if seat != remark.seat]
    return {"seq": remark.seq, "at": remark.at, "seat": remark.seat, "to": to, "text": remark.text}
