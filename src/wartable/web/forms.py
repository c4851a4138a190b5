"""A posted form as nested data, so that one route can take every order of every game.

`units.A1.damage` is a path into the data, and numbered parts make a list. A name may end in one of `READINGS`.
Empty fields are left out, and so is a field that still equals its `_was.` twin. `_order` is JSON to start from,
and `_within` a path to put before every name. Other names that begin with an underscore are not data.
"""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec
from django.http import QueryDict
from msgspec import Struct

from wartable.engine.fields import Field, fields_of
from wartable.engine.refusals import Malformed

MAX_DEPTH = 8

# How to read a field whose name ends in [], [lines] and so on, from its values that aren't empty.
READINGS: dict[str, Callable[[list[str]], object]] = {
    "": list,
    "lines": lambda given: [line.strip() for text in given for line in text.splitlines() if line.strip()],
    "or null": lambda given: given[-1] if given else None,
    "or number": lambda given: int(given[-1]) if given[-1].isdecimal() else given[-1],
}


def unreadable(rule: str) -> Malformed:
    """For a form of a shape that none of our pages sends."""
    return Malformed("That form can't be read. Reload the page and try again.", rule)


def read_form(form: QueryDict) -> dict[str, Any]:
    try:
        data = msgspec.json.decode(form.get("_order") or "{}", type=dict[str, Any])
        within = form.get("_within", "")
        for name, values in form.lists():
            if name.startswith(("_", "csrf")) or form.get(f"_was.{name}") == values[-1]:
                continue
            path, _, reading = name.removesuffix("]").partition("[")
            given = [value.strip() for value in values if value.strip()]
            if name == path and given:
                _put(data, within + path, given[-1])
            elif name != path and (given or reading != "or number"):
                _put(data, within + path, READINGS[reading](given))
        return {name: _with_lists(value) for name, value in data.items()}
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError, msgspec.DecodeError):
        raise unreadable("referee.orders") from None


def _put(data: dict[str, Any], name: str, value: object) -> None:
    *path, last = name.split(".", MAX_DEPTH)
    for part in path:
        data[part] = data.get(part) or {}  # an empty `part[]` may have come first
        data = data[part]
    data[last] = value


def _with_lists(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if value and all(key.isdecimal() for key in value):
        return [_with_lists(value[key]) for key in sorted(value, key=int)]
    return {key: _with_lists(inner) for key, inner in value.items()}


def field_rows(shape: type[Struct], values: Mapping[str, Any], prefix: str = "") -> list[tuple[str, Field, Any]]:
    """For wartable/fields.html: each field of a Struct, with its name in the form and the value to show."""
    rows = []
    for field in fields_of(shape):
        value = values.get(prefix + field.name, field.example)
        if field.kind == "switch":
            value = value in (True, "true")
        elif field.item_choices:
            value = value.replace(",", " ").split() if isinstance(value, str) else list(value or ())
        elif isinstance(value, list | tuple):
            value = ", ".join(map(str, value))
        rows.append((prefix + field.name, field, "" if value is None else value))
    return rows
