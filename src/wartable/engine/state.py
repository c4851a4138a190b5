"""What every game's setup and state have in common."""

from collections.abc import Sequence
from typing import Any, Generic, Literal, TypeVar
from unicodedata import normalize

from msgspec import Struct, msgpack
from msgspec.structs import replace

from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal

ORGANISER = "organiser"  # gives orders like a seat, but is no player

DiceMode = Literal["server", "typed"]
Secrets = TypeVar("Secrets")


class Setup(Struct, kw_only=True, forbid_unknown_fields=True):
    name: Name | None = None
    dice: DiceMode = "server"
    bots: dict[Name, Name] = {}  # by seat; only a live game heeds it
    picture: bytes = b""  # to lie under a map. It is saved once, beside the journal, and is no part of the state.


class Result(Struct, frozen=True):
    winners: list[str]
    reason: str


class State(Struct, Generic[Secrets], kw_only=True):
    seats: list[str]
    sealed: dict[str, Secrets]  # by seat: the only place where a secret may live
    result: Result | None = None


S = TypeVar("S", bound=State[Any])


def seen_by(state: S, seat: str | None) -> S:
    """The state without other seats' secrets. It shares its parts with `state`: read it, don't change it."""
    if not state.sealed:
        return state
    return replace(state, sealed={seat: state.sealed[seat]} if seat in state.sealed else {})


def copied(state: S) -> S:
    copy: S = msgpack.decode(msgpack.encode(state), type=type(state))
    return copy


def why_not_seats(names: Sequence[str]) -> Refusal | None:
    taken = set()
    for name in names:
        plain = " ".join(normalize("NFKC", name).casefold().split())  # names that look alike
        if plain == ORGANISER:
            return Refusal(f"A player can't be called {name}: that name is reserved.", "referee.setup")
        if plain in taken:
            return Refusal(f"Two players are called {name}.", "referee.setup")
        taken.add(plain)
    return None
