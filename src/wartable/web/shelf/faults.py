"""Where in an editor's form a refusal lies, in the form's own words."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from wartable.engine.parsing import FieldError
from wartable.engine.refusals import Refused
from wartable.engine.words import listed, spaced


class Fault(Refused):
    field = ""  # a field's name in the form, or how the names of several begin


def require(form: Mapping[str, Any], labels: Mapping[str, str], rule: str) -> None:
    """Refuse a form in which any of these fields is blank, and point at the first."""
    if blank := [name for name in labels if name not in form]:
        fault = Fault(f"Fill in {listed(labels[name] for name in blank)}. Type 0 if you mean 0.", rule)
        fault.field = blank[0]
        raise fault


def pinned(refused: Refused, data: dict[str, Any], form: dict[str, Any], labels: Mapping[str, str]) -> Fault:
    """`data` is what was made of `form`, whose blank rows it lacks. `labels` are by path: "weapons.damage"."""
    if isinstance(refused, FieldError) and refused.path:
        fault = Fault(f"{_in_words(refused.path, data, labels)}: {refused.problem}", refused.rule)
        path = refused.path
    else:
        fault, path = Fault(refused.reason, refused.rule), _mentioned(refused.reason, data, labels)
    fault.field = ".".join(_in_form(path, data, form))
    return fault


def _in_words(path: Sequence[str | int], data: Any, labels: Mapping[str, str]) -> str:
    """Such as "Dart, Base points": the parts on the way, and the field."""
    names = [step for step in path if isinstance(step, str)]
    label = labels.get(".".join(map(str, path))) or labels.get(".".join(names)) or spaced(names[-1]).capitalize()
    parts = []
    for before, step in pairwise(path[:-1]):
        data = data[before]
        if isinstance(step, int):
            name = data[step].get("name") if isinstance(data[step], dict) else None
            parts.append(str(name or f"{spaced(str(before)).capitalize()} no. {step + 1}")[:80])
    return ", ".join([*parts, label])


def _mentioned(reason: str, data: dict[str, Any], labels: Mapping[str, str]) -> tuple[str | int, ...]:
    """A rule's refusal is about the part or the field that it names first."""
    paths: dict[str, tuple[str | int, ...]] = {spaced(path): (path,) for path in labels if path != "name"}
    for field, value in data.items():
        paths[spaced(field)] = (field,)
        for number, part in enumerate(value if isinstance(value, list) else ()):
            if isinstance(part, dict) and isinstance(part.get("name"), str):
                paths[part["name"]] = field, number, "name"
    rest = reason.removeprefix(str(data.get("name")))
    found = [(at.start(), -len(word), word) for word in paths if (at := re.search(rf"\b{re.escape(word)}\b", rest))]
    return paths[min(found)[2]] if found else ()


def _in_form(path: Sequence[str | int], data: Any, form: Any) -> list[str]:
    """As much of the path as the form has."""
    if not path:
        return []
    step, *rest = path
    if isinstance(step, str):
        known = isinstance(data, dict) and isinstance(form, dict)
        return [step, *_in_form(rest, data.get(step), form.get(step))] if known else []
    if not isinstance(form, list) or not isinstance(data, list):
        return []
    at = next((at for at, row in enumerate(form) if _is_row_of(row, data[step])), step)
    return [str(at), *_in_form(rest, data[step], form[at])] if at < len(form) else []


def _is_row_of(row: object, part: object) -> bool:
    if not (isinstance(row, dict) and isinstance(part, dict)):
        return False
    return row is part or ("name" in part and row.get("name") == part["name"])
