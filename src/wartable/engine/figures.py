"""The figures in a game's tables: what players call them, and how a rule's text quotes them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct, convert

from wartable.engine.words import counted, spaced

_QUOTED = re.compile(r"\{([\w.]+)(?::([^}]+))?\}")


class Figure(Struct, frozen=True):
    path: str  # such as "prices.mech_50.is"
    group: str
    label: str
    usual: float
    source: str  # whose the usual value is


class _Group(Struct, forbid_unknown_fields=True):
    title: str
    labels: dict[str, str]  # by path. A * fits any key, whose words take the place of a {} in the label
    stand_in: bool = False
    source: str = ""  # if not the game's
    first: int = 1  # the number that a label gives to a list's first place


class _Labels(Struct, forbid_unknown_fields=True):
    """A game's figures.toml."""

    source: str = "The author’s"
    group: list[_Group] = []
    words: dict[str, str] = {}  # for keys, but those of rows that have a `name`


def cells(tables: Any, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Each value's path, the table or list that holds it, and its key there. A list's places count from 0."""
    for key in tables if isinstance(tables, Mapping) else range(len(tables)):
        if isinstance(tables[key], Mapping | list):
            yield from cells(tables[key], f"{path}{key}.")
        else:
            yield f"{path}{key}", tables, key


def labelled(usual: Mapping[str, float], shipped: Mapping[str, Any], labels: Mapping[str, Any]) -> dict[str, Figure]:
    """By path, in the order of the labels. Those without one come last, and go by their keys."""
    known, figures = convert(labels, _Labels), dict[str, Figure]()
    places = {path: key for path, row, key in cells(shipped) if isinstance(row, list)}
    words = {path.split(".")[-2]: row[key] for path, row, key in cells(shipped) if path.endswith(".name")} | known.words
    for group in known.group:
        source = "Our stand-in" if group.stand_in else group.source or known.source
        for pattern, label in group.labels.items():
            fits = re.compile(re.escape(pattern).replace(r"\*", "([^.]+)")).fullmatch
            for found in filter(None, map(fits, usual)):
                path, keys = found.string, [words.get(key, spaced(key)) for key in found.groups()]
                text = label.format(*keys[:-1], group.first + places[path]) if path in places else label.format(*keys)
                figures.setdefault(path, Figure(path, group.title, _capitalised(text), usual[path], source))
    for path, value in usual.items():
        label = _capitalised(spaced(path).replace(".", ", "))
        figures.setdefault(path, Figure(path, "Other", label, value, known.source))
    return figures


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def filled(text: str, figures: Mapping[str, float]) -> str:
    """With the figure for each {path}. {path:+} has its sign, and {path:point} or {path:inch/inches} its noun."""

    def written(quoted: re.Match[str]) -> str:
        path, form = quoted.groups()
        if path not in figures:
            entries = [f"{value:g}" for each, value in figures.items() if each.rpartition(".")[0] == path]
            return ", ".join(entries) or quoted[0]
        if form == "+":
            return f"{figures[path]:+g}"
        return counted(figures[path], *form.split("/")) if form else f"{figures[path]:,g}"

    return _QUOTED.sub(written, text)
