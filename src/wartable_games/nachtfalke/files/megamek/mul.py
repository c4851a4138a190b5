"""Reading a unit list, or the record of a battle."""

import re
from collections.abc import Iterator, Sequence
from typing import get_args

from wartable.engine.words import quoted
from wartable.formats.file_positions import MAX_NAME, FilePosition
from wartable_games.nachtfalke.files.megamek.entities import DEAD, WORST_SKILL, Crew, Entity, Kill, Section, UnitList
from wartable_games.nachtfalke.files.megamek.markup import Tag, read_markup
from wartable_games.nachtfalke.rules.blueprints import Element, Scar

MAX_UNITS = 10_000
MAX_IN_ONE_GAME = 1_000
NO_ID = "-1"
OF_A_LOCATION = ("armor", "slot", "breached", "blownoff", "stabilizer")
OF_A_UNIT = ("motive", "turretlock", "tcriticals", "acriticals", "structural", "stabilizer")
FIGURES = ("shots", "damage", "penalty", "integrity")

# We read any letter case, but MegaMek doesn't, and these go back to it.
ELEMENTS: dict[str, Element] = {element.lower(): element for element in get_args(Element)}
ATTRIBUTES = {
    each.lower(): each
    for each in (
        *(*FIGURES, "index", "type", "points", "munition", "capacity", "quirks", "rfmg", "trooperMiss"),
        *("isHit", "isDestroyed", "isMissing", "isRepairable", "isRear", "isTurreted", "armorHit"),
        *("direction", "sensors", "engine", "driver", "commander"),
    )
}
WORDS = {each.lower(): each for each in ("true", "false", "Destroyed", "Internal", "Rear", "System", "Empty", "N/A")}


def read_mul(data: bytes, name: str, most_units: int = MAX_UNITS) -> UnitList:
    root = read_markup(data, name, most_units)
    if root.name not in ("unit", "record", "entity"):
        raise root.spot.wrong(f"a unit list begins with <unit> or <record>, not with <{root.name[:40]}>.")
    entities = [_entity(tag, section) for tag, section in _entity_tags(root)]
    return UnitList(
        units=[each for each in entities if not each.is_on_foot],
        on_foot=[each for each in entities if each.is_on_foot],
        kills=[_kill(kill) for kills in root.each("kills") for kill in kills.each("kill")],
        version=tuple(map(int, re.findall(r"[0-9]{1,4}", root["version"])[:3])),
    )


def _entity_tags(root: Tag) -> Iterator[tuple[Tag, Section | None]]:
    for tag in [root] if root.name == "entity" else root.children:
        if tag.name == "entity":
            yield tag, None
        elif tag.name == "unit":
            yield from ((entity, None) for entity in tag.each("entity"))
        elif tag.name in list(Section):
            yield from ((entity, Section(tag.name)) for entity in tag.each("entity"))


def _id(text: str) -> str:
    return "" if text == NO_ID else text.lower()


def _kill(tag: Tag) -> Kill:
    killer = _id(tag["killer"])
    return Kill(tag["killed"], "" if killer == "none" else killer)


def _entity(tag: Tag, section: Section | None) -> Entity:
    locations = [(each.spot.whole("a location's index", each["index"]), each) for each in tag.each("location")]
    scars = [_scar(each, None) for each in tag.each(*OF_A_UNIT)]
    for index, location in locations:
        scars.append(Scar("location", index, {"isDestroyed": "true"} if location.is_set("isDestroyed") else {}))
        scars += [_scar(each, index) for each in location.each(*OF_A_LOCATION)]
    return Entity(
        chassis=tag.spot.name("the entity's chassis", tag["chassis"], needed=True),
        model=tag.spot.name("the entity's model", tag["model"]),
        motion=tag["type"][:MAX_NAME],
        id=_id(tag["externalId"]),
        crew=next(map(_crew, tag.each("pilot", "crew")), None),
        scars=tuple(scars),
        section=section,
        picked_up_by=_id(tag["pickUpId"]),
        places={index: each.prose.lower().removesuffix(" has been blown off.") for index, each in locations},
    )


def _scar(tag: Tag, location: int | None) -> Scar:
    facts = {
        ATTRIBUTES[key]: WORDS.get(value.lower(), value[:MAX_NAME])
        for key, value in tag.attributes.items()
        if key in ATTRIBUTES
    }
    counts = {"slot": ("index", "shots"), "armor": ("points",)}.get(tag.name, FIGURES)
    for key in counts:
        if key in facts and facts[key] not in ("N/A", "Destroyed"):
            below_zero = key != "index" and re.fullmatch(r"-[0-9]+", facts[key])  # old versions' "none left"
            facts[key] = "0" if below_zero else str(tag.spot.whole(f"<{tag.name} {key}>", facts[key]))
    return Scar(ELEMENTS[tag.name], location, facts)


def _crew(tag: Tag) -> Crew:
    members = list(tag.each("crewmember"))
    pilot = next((each for each in members if each["slot"] == "0"), members[0] if members else tag)

    def skill(attribute: str) -> int | None:
        return pilot.spot.whole(attribute, pilot[attribute], WORST_SKILL) if pilot[attribute] else None

    gunnery = skill("gunnery")
    if gunnery is None and (parts := [each for part in "LMB" if (each := skill(f"gunnery{part}")) is not None]):
        gunnery = sum(parts) // len(parts)
    return Crew(
        name=pilot.spot.name("the pilot's name", pilot["name"]),
        gunnery=gunnery,
        piloting=skill("piloting"),
        hits=_hits(pilot),
        ejected=tag.is_set("ejected") or pilot.is_set("ejected"),
        id=_id(pilot["externalId"]),
        size=int(tag["size"]) if re.fullmatch(r"[0-9]{1,6}", tag["size"]) else 1,
    )


def _hits(pilot: Tag) -> int:
    hits = pilot["hits"].lower() or "0"
    if hits == "dead":
        return DEAD
    if hits not in map(str, range(DEAD + 1)):
        raise pilot.spot.wrong(f"hits must be 0 to {DEAD - 1} or Dead, not {quoted(pilot['hits'])}.")
    return int(hits)


def read_one_list(files: Sequence[tuple[str, bytes]]) -> UnitList:
    """An upload that must be one .mul file."""
    name, data = files[0]
    if files[1:] or data.startswith(b"PK"):
        raise FilePosition(name).wrong("choose one .mul file, and not in a zip.")
    listed = read_mul(data, name, MAX_IN_ONE_GAME)
    if not listed.units:
        raise FilePosition(name).wrong("it lists no units.")
    return listed
