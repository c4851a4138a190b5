"""A 'Mech's unit file: `key:value` lines, and a list of slots under each location's heading."""

import re
from functools import partial

from wartable.engine.words import quoted
from wartable.formats.file_positions import MAX_NAME, FilePosition
from wartable_games.battletech.files.mechs import ARMOR_KEYS, HEADINGS, mech_fields
from wartable_games.battletech.files.unit_files import (
    PROSE,
    UnitFile,
    list_number,
    role_in,
    tech_base,
    unit_file_lines,
    year_in,
)

SLOTS = 12
NEEDED = ("mass", "techbase", "walk mp")
_WORDS = r"(?!(?:.*?(?<!\S)(?-i:[a-z]{2,})\b){2}).*"  # two words in lower case make it a sentence
_MOVE = r"[0-9]+ *(?:\(.*)?"
KEYS = {  # each with the look of its values, which tells it from a line of a description
    **dict.fromkeys(("chassis", "clanname", "model"), _WORDS),
    "config": r"(?:biped|quad|tripod|lam)[a-z ]{0,30}",
    "cockpit": r"[\w -]{0,30}(?:cockpit|console)[\w ()-]{0,20}",
    "techbase": r"inner sphere|is|clan|mixed(?: *\(.*\))?",
    "mul id": r"-?[0-9]+",
    "mass": r"[0-9.,]+",
    "walk mp": _MOVE,
    "jump mp": _MOVE,
}
HEADER = {*KEYS, *PROSE, "version", "generator", "era", "source", "rules level", "role", "quirk", "engine"}
DETAILS = {  # a record sheet needs them, but a unit can be bought without
    **dict.fromkeys(("era", "role", "engine", "gyro", "structure", "armor"), _WORDS),
    **dict.fromkeys(("heat sinks", "cl armor", *(key for keys in ARMOR_KEYS.values() for key in keys)), r".*[0-9].*"),
}
_SLOT_WITH_COLON = re.compile(r":size:|:omni$|^commsgear:", re.IGNORECASE)

Lines = list[tuple[int, str, str]]  # each with its number and its key
Entries = dict[str, tuple[FilePosition, str]]


def read_mtf(data: bytes, name: str) -> UnitFile:
    lines = [(number, _key(line), line) for number, line in unit_file_lines(data, name)]
    entries = _entries(lines, name)
    for key in ("chassis", *NEEDED):
        if key not in entries:
            raise FilePosition(name).wrong(f"it has no {key} line, so it is not a whole .mtf file.")

    def entry(key: str) -> tuple[FilePosition, str]:
        return entries.get(key) or (FilePosition(name), "")

    def named(key: str) -> str:
        spot, text = entry(key)
        return spot.name(f"the {key}", text, needed=key == "chassis")

    def movement(key: str) -> int:
        spot, text = entry(key)
        return spot.whole(key, text.partition("(")[0])

    config = entry("config")[1].lower()
    details = _details(lines, name)
    file = UnitFile(
        chassis=f"{named('chassis')} ({named('clanname')})" if named("clanname") else named("chassis"),
        model=named("model"),
        kind="mech",
        tons=_mass(*entry("mass")),
        tech=tech_base(entry("techbase")[0], "techbase", entry("techbase")[1]),
        mixed_tech=entry("techbase")[1].lower().startswith("mixed"),
        walk=movement("walk mp"),
        jump=movement("jump mp") if entry("jump mp")[1] else 0,
        motion="Quad" if "quad" in config else "Tripod" if "tripod" in config else "Biped",
        omni="omni" in config,
        number=list_number(entry("mul id")[1]),
        year=year_in(details["era"][0][1]) if "era" in details else 0,
        role=role_in(details["role"][0][1]) if "role" in details else "",
        cockpit=f"{config} {entry('cockpit')[1].lower()}",
        equipment=_slots(lines),
    )

    def detail(key: str) -> tuple[FilePosition, str]:
        first, *others = details.get(key) or [entry(key)]
        for spot, value in others:
            if value.lower() != first[1].lower():
                raise spot.wrong(f"{key} is {quoted(value)} here, but {quoted(first[1])} further up.")
        return first

    without_slots = [_value(line) for _, key, line in lines if key == "nocrit"]
    return file.with_design(partial(mech_fields, file, detail, without_slots))


def _key(line: str) -> str:
    return " ".join(line.partition(":")[0].lower().split()) if ":" in line else ""


def _start_of_prose(lines: Lines) -> int:
    return next((at for at, (_, key, _) in enumerate(lines) if key in PROSE), len(lines))


def _entries(lines: Lines, name: str) -> Entries:
    """Nothing marks the end of a description, so a line after its start only supplies a value that is still missing."""
    start = _start_of_prose(lines)
    before = [each for each in lines[:start] if each[1] in KEYS]
    after = [each for each in lines[start:] if _looks_like(KEYS.get(each[1]), each[2])]
    if {key for _, key, _ in after}.issuperset(NEEDED):  # the description came first, or a second 'Mech follows
        before, after = before + after, []
    entries: Entries = {}
    for number, key, line in before:
        spot, value = FilePosition.line(name, number), _value(line)
        if entries.setdefault(key, (spot, value))[1].lower() != value.lower() and key != "mul id":
            raise spot.wrong(f"{key} is {quoted(value)} here, but {quoted(entries[key][1])} further up.")
    if "chassis" not in entries and (names := _bare_names(lines, name)):
        entries = {"model": (FilePosition(name), "")} | names | entries
    for number, key, line in after:
        entries.setdefault(key, (FilePosition.line(name, number), _value(line)))
    return entries


def _details(lines: Lines, name: str) -> dict[str, list[tuple[FilePosition, str]]]:
    """All the values of each, which are looked into only when the sheet is made."""
    start = _start_of_prose(lines)
    details: dict[str, list[tuple[FilePosition, str]]] = {}
    for at, (number, key, line) in enumerate(lines):
        if key in DETAILS and (at < start or (key not in details and _looks_like(DETAILS[key], line))):
            details.setdefault(key, []).append((FilePosition.line(name, number), _value(line)[:MAX_NAME]))
    return details


def _value(line: str) -> str:
    return line.partition(":")[2].strip()


def _looks_like(look: str | None, line: str) -> bool:
    return bool(look and len(line) <= MAX_NAME and re.fullmatch(look, _value(line), re.IGNORECASE))


def _slots(lines: Lines) -> dict[str, list[str]]:
    """What is listed under each location's first heading."""
    slots: dict[str, list[str]] = {}
    filling: list[str] = []
    for _, key, line in lines:
        if ":" not in line or _SLOT_WITH_COLON.search(line, 0, 100):
            filling.append(line)
            continue
        filling = []
        if key in HEADINGS and not _value(line):
            slots.setdefault(HEADINGS[key], filling)
    return {location: listed[:SLOTS] for location, listed in slots.items()}


def _bare_names(lines: Lines, name: str) -> Entries:
    """An old file has its chassis and model, without keys, under the version. The model's line may be blank."""
    start = next((at for at, (_, key, _) in enumerate(lines) if key == "version"), 0)
    rest = [each for each in lines[start : start + 4] if each[1] not in ("version", "generator")]
    entries: Entries = {}
    for what, (number, key, line) in zip(("chassis", "model"), rest, strict=False):
        if key in HEADER or (":" in line and number > rest[0][0] + 1):
            break
        entries[what] = FilePosition.line(name, number), line
    return entries


def _mass(spot: FilePosition, text: str) -> int | float:
    if not (tons := spot.tons("mass", text)):
        raise spot.wrong("mass must be more than 0.")
    return tons
