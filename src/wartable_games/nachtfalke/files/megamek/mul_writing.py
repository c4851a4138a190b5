"""Writing a unit list."""

import re
from collections.abc import Iterable, Iterator, Mapping
from xml.sax.saxutils import escape

from wartable_games.nachtfalke.files.megamek.entities import DEAD, Crew, Entity

VERSION = (0, 50, 6)

_NOT_IN_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def write_mul(entities: Iterable[Entity]) -> bytes:
    body = [f"  {line}" for entity in entities for line in _entity(entity)]
    root = '<unit version="{}.{}.{:02}">'.format(*VERSION)
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', root, *body, "</unit>", ""]
    return "\n".join(lines).encode()


def _tag(name: str, attributes: Mapping[str, object], end: str = "/>") -> str:
    given = {key: _NOT_IN_XML.sub("\ufffd", str(value)) for key, value in attributes.items() if value is not None}
    quotes = {'"': "&quot;"}
    return f"<{name}" + "".join(f' {key}="{escape(value, quotes)}"' for key, value in given.items()) + end


def _entity(entity: Entity) -> Iterator[str]:
    attributes = {"chassis": entity.chassis, "model": entity.model, "type": entity.motion}
    yield _tag("entity", attributes | {"externalId": entity.id or None}, ">")
    if entity.crew:
        yield f"  {_pilot(entity.crew)}"
    for location in dict.fromkeys(scar.location for scar in entity.scars):
        scars = [scar for scar in entity.scars if scar.location == location]
        lines = [_tag(scar.element, scar.facts) for scar in scars if scar.element != "location"]
        if location is not None:
            facts = next((scar.facts for scar in scars if scar.element == "location"), {})
            opening = _tag("location", {**facts, "index": location}, ">")
            lines = [opening, *(f"  {line}" for line in lines), "</location>"]
        yield from (f"  {line}" for line in lines)
    yield "</entity>"


def _pilot(crew: Crew) -> str:
    attributes = {
        "name": crew.name,
        "gunnery": crew.gunnery,
        "piloting": crew.piloting,
        "hits": "Dead" if crew.hits >= DEAD else crew.hits or None,
        "advantages": "::".join(crew.advantages) or None,
        "externalId": crew.id or None,
    }
    return _tag("pilot", attributes)
