"""A 'Mech's unit file: `key:value` lines, and a list of slots under each location's heading."""

from wartable.engine.words import quoted
from wartable_games.nachtfalke.files.megamek.ammunition import bins_among
from wartable_games.nachtfalke.files.megamek.designs import Design, list_number, tech_base, unit_file_lines
from wartable_games.nachtfalke.files.megamek.entities import MECH_LOCATIONS
from wartable_games.nachtfalke.files.megamek.file_positions import FilePosition
from wartable_games.nachtfalke.rules.blueprints import Build, Layout
from wartable_games.nachtfalke.rules.terms import Kind

SLOTS = 12
KEYS = {"chassis", "clanname", "model", "mul id", "config", "techbase", "mass", "walk mp", "jump mp"}
HEADER = KEYS | {"version", "generator", "era", "source", "rules level", "role", "quirk", "engine"}

Lines = list[tuple[int, str]]
Entries = dict[str, tuple[FilePosition, str]]


def read_mtf(data: bytes, name: str) -> Design:
    lines = unit_file_lines(data, name)
    entries, slots = _sort(lines, name)
    if "chassis" not in entries:
        entries = _bare_names(lines, name) | entries
    for key in ("chassis", "mass", "techbase", "walk mp"):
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
        build=Build(motion, layout=_layout(slots), bins=tuple(bins)),
    )


def _key(line: str) -> str:
    return " ".join(line.partition(":")[0].lower().split()) if ":" in line else ""


def _sort(lines: Lines, name: str) -> tuple[Entries, dict[int, list[str]]]:
    """The values that we read, and each location's slots."""
    entries: Entries = {}
    slots: dict[int, list[str]] = {}
    filling: list[str] = []
    for number, line in lines:
        if ":" not in line or ":size:" in line[:100].lower():
            filling.append(line)
            continue
        key, value, filling = _key(line), line.partition(":")[2].strip(), []
        if key in MECH_LOCATIONS and not value:
            slots.setdefault(MECH_LOCATIONS[key], filling)
        elif key in KEYS:
            spot = FilePosition.line(name, number)
            if entries.setdefault(key, (spot, value))[1].lower() != value.lower() and key != "mul id":
                raise spot.wrong(f"{key} is {quoted(value)} here, but {quoted(entries[key][1])} further up.")
    return entries, {location: listed[:SLOTS] for location, listed in slots.items()}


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


def _layout(slots: dict[int, list[str]]) -> Layout | None:
    def holding(part: str, location: str) -> tuple[int, ...]:
        listed = enumerate(slots.get(MECH_LOCATIONS[location], ()), 1)
        return tuple(slot for slot, line in listed if line.partition("(")[0].rstrip().lower().endswith(part))

    engine = [holding("engine", torso) for torso in ("center torso", "right torso", "left torso")]
    return Layout(holding("gyro", "center torso"), *engine) if engine[0] else None
