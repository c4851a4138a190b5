"""Numbers, answers, choices and names, as people type them."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any
from unicodedata import normalize

from msgspec import inspect

from wartable.engine.words import folded, listed, spaced

YES = {"yes", "y", "true", "1", "x", "on", "✓", "ja", "wahr", "oui", "vrai", "si", "sí", "verdadero"}
NO = {"no", "n", "false", "0", "-", "off", "nein", "falsch", "non", "faux", "falso"}

_PLAIN = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d{1,3})?", re.ASCII | re.IGNORECASE)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,'’\s])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_BREAK = re.compile(r"[\t-\r\x85\u2028\u2029]")


class Misspelt(ValueError):
    """Its message goes on from the text that was typed: "isn't a number"."""


def members(info: inspect.Type) -> list[inspect.Type]:
    """The types that a value may have, without annotations and without None."""
    if isinstance(info, inspect.Metadata):
        return members(info.type)
    if isinstance(info, inspect.UnionType):
        return [member for each in info.types for member in members(each)]
    return [] if isinstance(info, inspect.NoneType) else [info]


def labels(info: inspect.Type, words: Mapping[str, str]) -> dict[Any, str]:
    """The values of a choice, each with what players call it."""
    values: Iterable[Any] = list(info.cls) if isinstance(info, inspect.EnumType) else getattr(info, "values", ())
    return {value: words.get(value) or getattr(value, "label", spaced(str(value))) for value in values}


def in_words(info: inspect.Type, words: Mapping[str, str]) -> str:
    """What a value must be: "a whole number or 0*"."""
    plain = {inspect.IntType: "a whole number", inspect.FloatType: "a number", inspect.BoolType: "yes or no"}
    kinds = [kind for each in members(info) for kind in labels(each, words).values() or [plain.get(type(each), "text")]]
    return "a number" if kinds == ["a whole number", "a number"] else listed(kinds, "or")


def read_value(text: str, info: inspect.Type, words: Mapping[str, str], decimal_mark: str = ".") -> object:
    """What `text` says, as a value of that type."""
    kinds = {type(each) for each in members(info)}
    for each in members(info):
        for value, label in labels(each, words).items():
            spellings: tuple[str, ...] = (value, label, getattr(value, "name", label)) if isinstance(value, str) else ()
            spellings += getattr(value, "other_names", ())
            if text == str(value) or folded(text) in map(folded, spellings):
                return getattr(value, "value", value)
    if inspect.BoolType in kinds and text.casefold() in YES | NO:
        return text.casefold() in YES
    if kinds & {inspect.IntType, inspect.FloatType}:
        number = read_number(text, decimal_mark if inspect.FloatType in kinds else "")
        if number is not None and number.is_integer() and abs(number) < 2**53:
            return int(number)
        if number is not None and inspect.FloatType in kinds:
            return number
    if inspect.StrType in kinds:
        return text
    raise Misspelt(f"isn't {in_words(info, words)}")


def read_number(text: str, decimal_mark: str) -> float | None:
    """Either mark may stand before decimals. Before just three digits, only `decimal_mark` may."""
    text = re.sub("[−–]", "-", normalize("NFKC", text)).strip()
    if (mark := _AMBIGUOUS.fullmatch(text)) and mark[1] != decimal_mark:
        thousands, fraction = text.replace(mark[1], ""), text.replace(mark[1], decimal_mark or ".")
        raise Misspelt(f"could be {thousands} or {fraction}. Write it without a mark for thousands")
    if not mark and (grouped := _GROUPED.fullmatch(text)):
        text = text.replace(grouped[1], "")
    return float(text.replace(",", ".")) if _PLAIN.fullmatch(text) else None


def respelt(name: str, known: Iterable[str]) -> str:
    """The one known name that differs from `name` only in case and spaces. Failing that, `name` itself."""
    return respeller(known)(name)


def respeller(known: Iterable[str]) -> Callable[[str], str]:
    """`respelt`, for many names."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for each in set(known):
        alike.setdefault(_words(each), []).append(each)
    return lambda name: found[0] if len(found := alike.get(_words(name), [])) == 1 else name


def _words(name: str) -> tuple[str, ...]:
    return tuple(normalize("NFKC", name).casefold().split())


def on_one_line(text: str) -> str:
    """With a space for each tab or line break, and each accent joined to its letter."""
    return normalize("NFC", " ".join(filter(None, map(str.strip, _BREAK.split(text)))))
