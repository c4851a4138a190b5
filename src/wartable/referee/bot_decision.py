"""One decision by a bot. Question and answer are plain data, so that another process can do the thinking."""

import secrets
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from random import Random
from traceback import extract_tb
from typing import Any

import msgspec
from msgspec import Struct

from wartable.bots.bot import Choices, Decision
from wartable.bots.own import BotMaker
from wartable.engine.refusals import enforce
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import S
from wartable.registry import installed_bot, playbook, rule_set
from wartable.store.rows import Header

UNSEEDED = secrets.token_hex(16)


class Question(Struct, frozen=True):
    game: str
    bot: str
    seat: str
    view: bytes  # the state without other seats' secrets, as MessagePack
    chance: str  # seeds the bot's
    seated: bool = False  # the bot holds the seat, and isn't just advising a person


class Answer(Struct, frozen=True):
    order: dict[str, Any]
    reason: str


class Failure(Struct, frozen=True):
    kind: str  # for everybody
    detail: str = ""  # it may hold a secret of the seat's

    @staticmethod
    def of(error: Exception) -> "Failure":
        place = extract_tb(error.__traceback__)[-1]
        detail = f"{str(error)[:300]} ({Path(place.filename).name}, line {place.lineno})"
        return Failure(type(error).__name__, detail.encode(errors="replace").decode())


Think = Callable[[Question], Answer | Failure]


def chance_for(header: Header, seq: int, seat: str) -> str:
    return sha256(ascii((header.seed or UNSEEDED, seq, seat)).encode()).hexdigest()


def decide(rules: RuleSet[S], view: S, seat: str, maker: BotMaker, chance: str, *, seated: bool) -> Decision[S]:
    playbook(rules.id).mark_bots_order(view, seated)
    bot = maker(Random(chance))
    if not bot.has_own_routine and (routine := playbook(rules.id).routine(view, seat)):
        return Decision(routine, "Bots always do this here, since they can't play on a real table.")
    return bot.decide(view, Choices(rules, view, seat))


def think(question: Question, maker: BotMaker | None = None) -> Answer | Failure:
    """With a `maker`, the bot needn't be an installed one."""
    rules, seat = rule_set(question.game), question.seat
    view = msgspec.msgpack.decode(question.view, type=rules.state_type)
    try:
        maker = maker or installed_bot(rules.id, question.bot)
        decision = decide(rules, view, seat, maker, question.chance, seated=question.seated)
        enforce(rules.why_not(view, seat, decision.order))
        return Answer(decision.order.as_dict(), decision.reason)
    except Exception as error:
        return Failure.of(error)
