"""Writing a unit list."""

import re
from collections.abc import Iterable, Iterator, Mapping
from xml.sax.saxutils import escape

from wartable_games.nachtfalke.files.megamek.entities import DEAD, Crew, Entity
from wartable_games.nachtfalke.rules.blueprints import CrewType

VERSION = (0, 50, 6)
BESIDE_THE_PILOT: dict[CrewType, tuple[str, ...]] = {
    "tripod": ("gunner",),
    "superheavy_tripod": ("gunner", "tech officer"),
    "quadvee": ("gunner",),
    "dual": ("gunner",),
    "command_console": ("commander",),
}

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
        yield from (f"  {line}" for line in _crew(entity.crew))
    for location in dict.fromkeys(scar.location for scar in entity.scars):
        scars = [scar for scar in entity.scars if scar.location == location]
        lines = [_tag(scar.element, scar.facts) for scar in scars if scar.element != "location"]
        if location is not None:
            facts = next((scar.facts for scar in scars if scar.element == "location"), {})
            opening = _tag("location", {**facts, "index": location}, ">")
            lines = [opening, *(f"  {line}" for line in lines), "</location>"]
        yield from (f"  {line}" for line in lines)
    yield "</entity>"


def _crew(crew: Crew) -> list[str]:
    """Every seat of a cockpit gets the pilot's skills. A vehicle's crew is one <pilot>, with its size."""
    skills = {"gunnery": crew.gunnery, "piloting": crew.piloting}
    pilot = {"name": crew.name, **skills, "hits": "Dead" if crew.hits >= DEAD else crew.hits or None}
    options, identity = {"advantages": "::".join(crew.advantages) or None}, {"externalId": crew.id or None}
    if not crew.type:
        size = {} if crew.size == 1 else dict.fromkeys(("size", "currentsize"), crew.size or "")
        return [_tag("pilot", pilot | size | options | identity)]
    others = [{"name": f"{crew.name}'s {role}", **skills} for role in BESIDE_THE_PILOT[crew.type]]
    members = [_tag("crewMember", {"slot": slot, **each}) for slot, each in enumerate([pilot | identity, *others])]
    return [_tag("crew", {"crewType": crew.type, **options}, ">"), *(f"  {line}" for line in members), "</crew>"]
