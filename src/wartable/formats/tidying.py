"""Data from a file, spelt as its type wants it. What can't be made out is left for `parse` to refuse."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import repeat
from typing import Any

from msgspec import inspect

from wartable.engine.refusals import Malformed
from wartable.engine.words import folded
from wartable.formats.spelling import members, read_value, respeller

Change = Callable[[Any, inspect.Type], Any]  # of a single value, given its type


def _changed(data: Any, info: inspect.Type, change: Change) -> Any:
    """A copy of `data` with its keys spelt as the fields are, and `change` made to each single value."""
    for each in members(info):
        if isinstance(data, dict) and isinstance(each, inspect.StructType):
            return _changed_fields(data, each, change)
        if isinstance(data, dict) and isinstance(each, inspect.DictType):
            key_type, value_type = _referring(each.key_type), _referring(each.value_type)
            return _as_dict((change(key, key_type), _changed(v, value_type, change)) for key, v in data.items())
        if isinstance(data, list | tuple) and isinstance(each, inspect.CollectionType | inspect.TupleType):
            types = [*getattr(each, "item_types", ()), *repeat(getattr(each, "item_type", info), len(data))]
            return [_changed(item, item_type, change) for item, item_type in zip(data, types, strict=False)]
    return change(data, info)


def _changed_fields(data: dict[Any, Any], info: inspect.StructType, change: Change) -> dict[Any, Any]:
    fields = {folded(field.encode_name): field for field in info.fields}
    return _as_dict(
        (field.encode_name, _changed(value, field.type, change)) if (field := fields.get(folded(key))) else (key, value)
        for key, value in data.items()
    )


def _referring(info: inspect.Type) -> inspect.Type:
    """A table of names, such as bots by seat, gives nothing its name."""
    return inspect.StrType() if isinstance(info, inspect.StrType) else info


def _as_dict(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    table = {}
    for key, value in pairs:
        if key in table:
            raise Malformed(f"The field {key} is given twice, in two spellings.", "referee.setup")
        table[key] = value
    return table


def with_values_tidied(data: Any, info: inspect.Type) -> Any:
    """Without stray spaces or quotes round numbers, and with choices in any letter case."""
    return _changed(data, info, _tidied)


def _tidied(value: object, info: inspect.Type) -> object:
    if isinstance(value, str) or type(value) in (int, float):
        with suppress(ValueError):  # Misspelt, or a number with too many digits to print
            return read_value(str(value).strip(), info, {})
    return value.strip() if isinstance(value, str) else value


def with_figures_tidied(data: Any, shipped: Any) -> Any:
    """A group's own figures, which have no type but the shipped tables that they amend."""
    if isinstance(data, dict) and isinstance(shipped, dict):
        keys = {folded(key): key for key in shipped}
        pairs = ((keys.get(folded(key), key), value) for key, value in data.items())
        return _as_dict((key, with_figures_tidied(value, shipped.get(key))) for key, value in pairs)
    if isinstance(data, list):
        return [with_figures_tidied(each, None) if isinstance(each, str) else each for each in data]
    return _tidied(data, inspect.FloatType()) if isinstance(data, str) else data


def with_names_respelt(data: Any, info: inspect.Type, shipped: Iterable[str] = ()) -> Any:
    """A `Name` gives something its name, and a plain `str` refers to one: here, in any letter case."""
    known = set(shipped)

    def note(value: object, info: inspect.Type) -> object:
        if isinstance(value, str) and any(getattr(each, "pattern", None) for each in members(info)):
            known.add(value)
        return value

    def refer(value: object, info: inspect.Type) -> object:
        refers = isinstance(value, str) and value not in known and inspect.StrType() in members(info)
        return respelt(str(value)) if refers else value

    noted = _changed(data, info, note)
    respelt = respeller(known)
    return _changed(noted, info, refer)
