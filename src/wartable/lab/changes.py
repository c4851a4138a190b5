"""Reaching any value in a setup by a dotted path, such as sides.Red.units.Ferret.gunnery."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import msgspec
from msgspec import Struct

from wartable.engine.refusals import WartableError, did_you_mean
from wartable.engine.words import listed, quoted
from wartable.formats import toml

MAX_STEPS = 50
EVERY = "*"
_NUMBER = r"\s*(-?\d{1,15}(?:\.\d{1,9})?)\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?")


def in_full(value: object) -> Any:
    """Typed data as plain data, with every default written in."""
    if isinstance(value, Struct):
        config = value.__struct_config__
        fields = {field.encode_name: in_full(getattr(value, field.name)) for field in msgspec.structs.fields(value)}
        return fields | ({config.tag_field: config.tag} if config.tag_field else {})
    if isinstance(value, dict):
        return {msgspec.to_builtins(key): in_full(each) for key, each in value.items()}
    return [in_full(each) for each in value] if isinstance(value, list | tuple) else msgspec.to_builtins(value)


def parts(node: dict[Any, Any] | list[Any]) -> dict[str, Any]:
    """The keys of a table or a list, by what a path calls them. A list's entries go by name, if all have their own."""
    if isinstance(node, dict):
        return {str(key): key for key in node}
    named = {_name_of(entry): place for place, entry in enumerate(node)}
    return named if len(named) == len(node) and all(named) else _numbered(node)


def _name_of(entry: object) -> str:
    if not isinstance(entry, dict):
        return ""
    return str(entry.get("name") or entry.get("seat") or next(iter(entry.get("seats") or ()), ""))


def _numbered(entries: list[Any]) -> dict[str, int]:
    return {str(place + 1): place for place in range(len(entries))}


def places(setup: dict[str, Any], path: str) -> list[tuple[Any, Any]]:
    """Each table or list that a path ends in, and the key there."""
    if not isinstance(path, str) or not all(path.split(".")):
        raise WartableError(f"{quoted(path)} is not a path. One looks like options.turn_limit.")
    if path.count(".") >= toml.MAX_DEPTH:
        raise WartableError(f"{quoted(path)} has more than the limit of {toml.MAX_DEPTH} parts. Shorten it.")
    return list(_follow(setup, path, "The setup"))


def _follow(node: object, path: str, where: str) -> Iterator[tuple[Any, Any]]:
    if not isinstance(node, dict | list):
        raise WartableError(f"{where} is the single value {node!r}, so it has no {quoted(path)}. End the path there.")
    name, keys = first_step(node, path, where)
    rest = path[len(name) + 1 :]
    for key in keys:
        if not rest:
            yield node, key
            continue
        if isinstance(node, dict) and node.get(key) is None:
            node[key] = {}
        yield from _follow(node[key], rest, name if where == "The setup" else f"{where}.{name}")


def first_step(node: dict[Any, Any] | list[Any], path: str, where: str) -> tuple[str, list[Any]]:
    """A name may hold dots itself, so the longest that fits is taken."""
    first, known = path.partition(".")[0], parts(node)
    if first == EVERY and known:
        return first, list(known.values())
    accepted = _numbered(node) | known if isinstance(node, list) else known
    for name in sorted(accepted, key=len, reverse=True):
        if f"{path[: len(name) + 1]}.".lower().startswith(f"{name}.".lower()):
            return name, [accepted[name]]
    if isinstance(node, dict) and where != "The setup" and not did_you_mean(first, known):
        return first, [first]  # a table may be partial, and the game will refuse what it doesn't know
    options = node.get("options") or () if isinstance(node, dict) else ()
    hint = did_you_mean(first, [*known, *options]) or f" It has {listed(list(known)[:30]) or 'nothing'}."
    raise WartableError(f"{where} has no {quoted(first)}.{hint}")


def read_change(text: str) -> tuple[str, object]:
    """From PATH=VALUE."""
    path, value = _split(text, "PATH=VALUE, such as options.turn_limit=8")
    return path, read_value(value)


def read_sweep(text: str) -> tuple[str, list[object]]:
    """From PATH=FROM..TO, PATH=FROM..TO:STEP or PATH=A,B,C."""
    path, values = _split(text, "PATH=1..5, PATH=0..100:20 or PATH=A,B,C")
    if ".." not in values:
        if "," not in values:
            raise WartableError(f"A sweep needs more than the value {quoted(values)}. Give 1..5, 0..100:20 or A,B,C.")
        return path, [read_value(value) for value in values.split(",")]
    if not (bounds := _RANGE.fullmatch(values)):
        raise WartableError(f"{quoted(values)} is not a range of numbers, such as 1..5 or 0..100:20.")
    first, last, step = (Decimal(number or 1) for number in bounds.groups())
    if step <= 0 or last < first:
        raise WartableError("A range goes from a lower number to a higher one, in steps above 0.")
    check_steps(steps := int((last - first) / step) + 1)
    return path, [read_value(f"{first + step * number:f}") for number in range(steps)]


def check_steps(steps: int) -> None:
    if not 2 <= steps <= MAX_STEPS:
        raise WartableError(f"A sweep takes 2 to {MAX_STEPS} values, not {steps:,}.")


def _split(text: str, shape: str) -> tuple[str, str]:
    path, equals, value = text.partition("=")
    if not equals:
        raise WartableError(f"{quoted(text)} should look like {shape}.")
    return path.strip(), value.strip()


def read_value(text: str) -> object:
    """As in TOML, but text needs no quotes, and null is no value."""
    try:
        return toml.loads(f"value = {text}")["value"]
    except ValueError:
        return None if text.strip() == "null" else text.strip()


def written(value: object) -> str:
    """A value as `read_value` would take it."""
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()
