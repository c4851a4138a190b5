"""Data from a file, spelt as its type wants it. What can't be made out is left for `parse` to refuse."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import repeat
from typing import Any

from msgspec import inspect

from wartable.engine.refusals import Malformed
from wartable.formats.spelling import Misspelt, members, read_value, respelt
from wartable.formats.tables import folded

Change = Callable[[Any, inspect.Type], Any]  # of a single value, given its type


def _changed(data: Any, info: inspect.Type, change: Change) -> Any:
    """A copy of `data` with its keys spelt as the fields are, and `change` made to each single value."""
    for each in members(info):
        if isinstance(data, dict) and isinstance(each, inspect.StructType):
            return _changed_fields(data, each, change)
        if isinstance(data, dict) and isinstance(each, inspect.DictType):
            keys = (change(key, each.key_type) for key in data)
            return dict(zip(keys, (_changed(v, each.value_type, change) for v in data.values()), strict=True))
        if isinstance(data, list | tuple) and isinstance(each, inspect.CollectionType | inspect.TupleType):
            types = [*getattr(each, "item_types", ()), *repeat(getattr(each, "item_type", info), len(data))]
            return [_changed(item, item_type, change) for item, item_type in zip(data, types, strict=False)]
    return change(data, info)


def _changed_fields(data: dict[Any, Any], info: inspect.StructType, change: Change) -> dict[Any, Any]:
    fields, tidied = {folded(field.encode_name): field for field in info.fields}, {}
    for key, value in data.items():
        field = fields.get(folded(str(key)))
        name = field.encode_name if field else key
        if name in tidied:
            raise Malformed(f"The field {name} is given twice, once as {key!r}.", "referee.setup")
        tidied[name] = _changed(value, field.type, change) if field else value
    return tidied


def with_values_tidied(data: Any, info: inspect.Type) -> Any:
    """Without stray spaces or quotes round numbers, and with choices in any letter case."""
    return _changed(data, info, _tidied)


def _tidied(value: object, info: inspect.Type) -> object:
    if isinstance(value, str) or type(value) in (int, float):
        with suppress(Misspelt):
            return read_value(str(value).strip(), info, {})
    return value.strip() if isinstance(value, str) else value


def with_names_respelt(data: Any, info: inspect.Type, shipped: Iterable[str] = ()) -> Any:
    """A `Name` gives something its name, and a plain `str` refers to one: here, in any letter case."""
    known = set(shipped)

    def note(value: object, info: inspect.Type) -> object:
        if isinstance(value, str) and any(getattr(each, "pattern", None) for each in members(info)):
            known.add(value)
        return value

    def refer(value: object, info: inspect.Type) -> object:
        refers = isinstance(value, str) and value not in known and inspect.StrType() in members(info)
        return respelt(str(value), known) if refers else value

    return _changed(_changed(data, info, note), info, refer)
