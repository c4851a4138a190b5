"""What people call a value in a setup: "Ferret's armor (Red)" for sides.Red.units.Ferret.card.armor."""

from collections.abc import Iterator, Mapping
from typing import Any

from wartable.engine.words import spaced
from wartable.lab.changes import EVERY, first_step, parts


def _steps(node: Any, path: str, previous: str = "") -> Iterator[tuple[str, bool]]:
    """Each step of a path, and whether it is an entry of a list. An entry's name stands for its list's too."""
    name, keys = first_step(node, path, previous) if isinstance(node, dict | list) else (path, [])
    rest, is_entry = path[len(name) + 1 :], isinstance(node, list)
    inner = node[keys[0]] if keys and (is_entry or keys[0] in node) else None
    if is_entry:
        noun = spaced(previous).removesuffix("s")
        known = next(each for each, key in parts(node).items() if key == keys[0])
        yield f"every {noun}" if name == EVERY else f"{noun} {known}" if known == str(keys[0] + 1) else known, True
    elif not (rest and isinstance(inner, list)):
        yield "all" if name == EVERY else name, False
    if rest:
        yield from _steps(inner, rest, name)


def titles(setup: dict[str, Any], path: str, glossary: Mapping[str, str]) -> tuple[str, str]:
    """A heading to list the value under, and its own title."""
    *way, (last, _) = _steps(setup, path)
    entries = [name for name, is_entry in way if is_entry]
    heading = ": ".join(entries[:2]) or (spaced(way[:2][-1][0]) if way else "setup")
    side = way.pop(0)[0] if len(entries) > 1 and way[0][1] else ""
    words = [name if is_entry else _term(name, glossary) for name, is_entry in way]
    if entries:
        owner = [is_entry for _, is_entry in way].index(True)
        words[owner] += "'" if words[owner].endswith("s") else "'s"
    title = " ".join([*filter(None, words), _term(last, glossary) or last])
    return _capitalised(heading), _capitalised(f"{title} ({side})" if side else title)


def _term(key: str, glossary: Mapping[str, str]) -> str:
    return glossary.get(key, " ".join(glossary.get(word) or word for word in key.split("_")))


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
