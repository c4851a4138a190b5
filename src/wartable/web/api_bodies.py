"""What the JSON API takes and answers. Its OpenAPI schemas are derived from these."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from wartable.engine.state import Result
from wartable.referee.bot_driver import Suggestion

Seq = Annotated[int, Meta(description="Grows with every accepted order but table talk, and every undo.")]
OrderData = Annotated[dict[str, Any], Meta(extra_json_schema={"$ref": "#/components/schemas/Order"})]


class Submission(Struct):
    order: OrderData
    key: Annotated[str | None, Meta(description="Sending it again repeats the answer and changes nothing.")] = None
    seq: Annotated[int | None, Meta(description="Take the order only if the game is still at this point.")] = None


class Accepted(Struct):
    seq: Seq


class Shown(Struct):
    seq: Seq
    waiting: list[str]
    result: Result | None
    view: dict[str, Any]


class Choices(Struct):
    seq: Seq
    choices: list[OrderData]


class LogLine(Struct):
    seq: Seq
    at: str
    kind: str
    text: str
    private: bool
    undone: bool
    topic: str
    facts: dict[str, Any]
    thread: str


class Remark(Struct):
    seq: Seq
    at: str
    seat: str
    to: Annotated[list[str] | None, Meta(description="The others on the speaker's side, or null if it is to all.")]
    text: str


class Suggested(Suggestion, frozen=True):
    seq: Seq
    order: OrderData


class Error(Struct):
    error: str
    rule: Annotated[str, Meta(description="Of a refusal: a key in the rule reference.")] | UnsetType = UNSET
