"""Orders: the only way in which a game changes."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct

from wartable.engine.parsing import parse, plain
from wartable.engine.refusals import Malformed, Refusal, did_you_mean
from wartable.engine.state import State
from wartable.engine.table import Table
from wartable.engine.words import spaced

S = TypeVar("S", bound=State[Any], contravariant=True)  # an order also works on a state that extends its own


def _snake_case(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name).lower()


class Typed(Struct, tag_field="type", tag=_snake_case, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """Data with a "type", which is its class's name in snake case. So renaming a class breaks scripts."""

    @classmethod
    def type_name(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def shape_for(cls, data: dict[str, Any]) -> type[Self]:
        """What to read the data as. An order that carries another chooses here how that one is read."""
        return cls

    def as_dict(self) -> dict[str, Any]:
        return dict(plain(self))


class Order(Typed, Generic[S]):
    by_organiser: ClassVar[bool] = False

    def why_not(self, state: S, seat: str) -> Refusal | None:
        """Why `seat` may not give this order. It sees only what that seat sees, and changes nothing."""
        return None

    def carry_out(self, state: S, seat: str, table: Table) -> None:
        """Change the state. Called only when `why_not` has no objection."""
        raise NotImplementedError

    def describe(self, state: S) -> str:
        """The order as a button would put it."""
        return spaced(self.type_name()).capitalize()


def kind_of(order: Mapping[str, Any]) -> str:
    """The type of an order as data or, if it only carries another, of that one."""
    return kind_of(order["order"]) if isinstance(order.get("order"), dict) else str(order.get("type"))


T = TypeVar("T", bound=Typed)


def read_order(data: object, known: Mapping[str, type[T]], *, from_text: bool = False) -> T:
    if not isinstance(data, dict) or not isinstance(name := data.get("type"), str):
        raise Malformed('An order is an object with a "type".', "referee.orders")
    if name not in known:
        raise Malformed(f"There is no order {name[:80]!r}.{did_you_mean(name, known)}", "referee.orders")
    return parse(data, known[name].shape_for(data), f"The {spaced(name)} order", "referee.orders", from_text=from_text)
