"""What people type on a command line, as plain data."""

import json
import re
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from wartable.engine.fields import Field, fields_of
from wartable.engine.refusals import Malformed, Refused
from wartable.engine.ruleset import Calculator

if TYPE_CHECKING:
    from wartable.referee.seat_view import SeatView


def order_number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"\s*[0-9]{1,18}\s*", text) else None


def numbered_choice(seat_view: "SeatView[Any]", number: int) -> dict[str, Any]:
    choices = seat_view.choices
    if not choices:
        raise Refused(f"{seat_view.seat} has no orders to choose from. {seat_view.prompt}", "referee.orders")
    if not 1 <= number <= len(choices):
        raise Refused(f"There is no order {number}: the list runs from 1 to {len(choices)}.", "referee.orders")
    return choices[number - 1].as_dict()


def order_json(text: str) -> object:
    if text == "-":
        from wartable.formats.text import decode

        text = decode(sys.stdin.buffer.read(), "Standard input")
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        advice = 'Give its number in `wartable orders`, or JSON such as \'{"type": "done"}\'.'
        raise Malformed(f"The order is not valid JSON: {error}. {advice}", "referee.orders") from None


def calculator_arguments(pairs: Iterable[str], shape: type[Calculator] | None) -> dict[str, object]:
    """`key=value` pairs. Numbers and booleans stay text, for the calculator's own parser to judge."""
    fields = {field.name: field for field in fields_of(shape)} if shape else {}
    arguments: dict[str, object] = {}
    for pair in pairs:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not (key and equals):
            raise Malformed(f"An argument is key=value, without spaces, not {pair!r}.", "referee.calc")
        if key in arguments:
            raise Malformed(f"{key} is given twice.", "referee.calc")
        arguments[key] = _value(fields[key], value) if key in fields else value
    return arguments


def _value(field: Field, text: str) -> object:
    if field.kind == "switch":
        return text.lower()
    if field.kind == "choice":
        return next((choice for choice in field.choices if choice.lower() == text.lower()), text)
    if field.kind not in ("list", "table"):
        return text
    if field.kind == "list" and not text.startswith("["):
        return [item.strip() for item in text.split(",")] if text else []
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        wanted = "neither a,b,c nor a JSON list" if field.kind == "list" else "not a JSON object"
        raise Malformed(f"{field.name} is {wanted}: {error}.", "referee.calc") from None
