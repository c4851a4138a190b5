"""A 'Mech's unit file: `key:value` lines, and a list of slots under each location's heading."""

import re

from wartable.engine.words import quoted
from wartable_games.nachtfalke.files.megamek.ammunition import bins_among
from wartable_games.nachtfalke.files.megamek.designs import PROSE, Design, list_number, tech_base, unit_file_lines
from wartable_games.nachtfalke.files.megamek.entities import MECH_LOCATIONS
from wartable_games.nachtfalke.files.megamek.file_positions import MAX_NAME, FilePosition
from wartable_games.nachtfalke.rules.blueprints import Build, CrewType, Layout
from wartable_games.nachtfalke.rules.terms import Kind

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
CREW_TYPES: dict[str, CrewType] = {"quadvee": "quadvee", "dual": "dual", "command console": "command_console"}

Lines = list[tuple[int, str]]
Entries = dict[str, tuple[FilePosition, str]]


def read_mtf(data: bytes, name: str) -> Design:
    lines = unit_file_lines(data, name)
    entries, slots = _entries(lines, name), _slots(lines)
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
    motion = "Quad" if "quad" in config else "Tripod" if "tripod" in config else "Biped"
    cockpit = f"{config} {entry('cockpit')[1].lower()}"
    crew_type = next((each for words, each in CREW_TYPES.items() if words in cockpit), None)
    bins = (each for location in sorted(slots) for each in bins_among(location, slots[location]))
    return Design(
        chassis=f"{named('chassis')} ({named('clanname')})" if named("clanname") else named("chassis"),
        model=named("model"),
        kind=Kind.MECH,
        tons=_mass(*entry("mass")),
        tech=tech_base(entry("techbase")[0], "techbase", entry("techbase")[1]),
        walk=movement("walk mp"),
        jump=movement("jump mp") if entry("jump mp")[1] else 0,
        omni="omni" in config,
        number=list_number(entry("mul id")[1]),
        build=Build(motion, layout=_layout(slots, "torso" in cockpit), bins=tuple(bins), crew_type=crew_type),
    )


def _key(line: str) -> str:
    return " ".join(line.partition(":")[0].lower().split()) if ":" in line else ""


def _entries(lines: Lines, name: str) -> Entries:
    """Nothing marks the end of a description, so a line after its start only supplies a value that is still missing."""
    start = next((at for at, (_, line) in enumerate(lines) if _key(line) in PROSE), len(lines))
    before = [each for each in lines[:start] if _key(each[1]) in KEYS]
    after = [each for each in lines[start:] if _looks_like_an_entry(each[1])]
    if {_key(line) for _, line in after}.issuperset(NEEDED):  # the description came first, or a second 'Mech follows
        before, after = before + after, []
    entries: Entries = {}
    for number, line in before:
        key, spot, value = _key(line), FilePosition.line(name, number), _value(line)
        if entries.setdefault(key, (spot, value))[1].lower() != value.lower() and key != "mul id":
            raise spot.wrong(f"{key} is {quoted(value)} here, but {quoted(entries[key][1])} further up.")
    if "chassis" not in entries and (names := _bare_names(lines, name)):
        entries = {"model": (FilePosition(name), "")} | names | entries
    for number, line in after:
        entries.setdefault(_key(line), (FilePosition.line(name, number), _value(line)))
    return entries


def _value(line: str) -> str:
    return line.partition(":")[2].strip()


def _looks_like_an_entry(line: str) -> bool:
    look = KEYS.get(_key(line))
    return bool(look and len(line) <= MAX_NAME and re.fullmatch(look, _value(line), re.IGNORECASE))


def _slots(lines: Lines) -> dict[int, list[str]]:
    """What is listed under each location's first heading."""
    slots: dict[int, list[str]] = {}
    filling: list[str] = []
    for _, line in lines:
        if ":" not in line or ":size:" in line[:100].lower():
            filling.append(line)
            continue
        filling = []
        if _key(line) in MECH_LOCATIONS and not _value(line):
            slots.setdefault(MECH_LOCATIONS[_key(line)], filling)
    return {location: listed[:SLOTS] for location, listed in slots.items()}


def _bare_names(lines: Lines, name: str) -> Entries:
    """An old file has its chassis and model, without keys, under the version. The model's line may be blank."""
    start = next((at for at, (_, line) in enumerate(lines) if _key(line) == "version"), 0)
    rest = [each for each in lines[start : start + 4] if _key(each[1]) not in ("version", "generator")]
    entries: Entries = {}
    for key, (number, line) in zip(("chassis", "model"), rest, strict=False):
        if _key(line) in HEADER or (":" in line and number > rest[0][0] + 1):
            break
        entries[key] = FilePosition.line(name, number), line
    return entries


def _mass(spot: FilePosition, text: str) -> int | float:
    if not (tons := spot.tons("mass", text)):
        raise spot.wrong("mass must be more than 0.")
    return tons


def _layout(slots: dict[int, list[str]], torso_cockpit: bool) -> Layout | None:
    def holding(part: str, location: str) -> tuple[int, ...]:
        listed = enumerate(slots.get(MECH_LOCATIONS[location], ()), 1)
        return tuple(slot for slot, line in listed if line.partition("(")[0].rstrip().lower().endswith(part))

    centre, right, left = (holding("engine", torso) for torso in ("center torso", "right torso", "left torso"))
    in_torso = torso_cockpit or bool(holding("cockpit", "center torso"))
    return Layout(holding("gyro", "center torso"), centre, right, left, in_torso) if centre else None
