"""A 'Mech's design, from the entries and critical slots of its .mtf file."""

import re
from collections.abc import Callable
from functools import lru_cache
from math import ceil
from typing import Any

from wartable.engine.refusals import Malformed
from wartable.formats.file_positions import MAX_NAME, FilePosition
from wartable.formats.text import RULE
from wartable_games.battletech.files.outfit import Line, Outfit
from wartable_games.battletech.files.spellings import plain
from wartable_games.battletech.files.unit_files import UnitFile, lacks
from wartable_games.battletech.rules.terms import MECH_LOCATIONS, System, Tech
from wartable_games.battletech.rules.units.designs import Slot
from wartable_games.battletech.rules.units.structure import HEAVIEST_ASSAULT, MECHS, of_mech

Entry = Callable[[str], tuple[FilePosition, str]]

HEADINGS = {
    "head": "HD",
    "center torso": "CT",
    "right torso": "RT",
    "left torso": "LT",
    "right arm": "RA",
    "left arm": "LA",
    "right leg": "RL",
    "left leg": "LL",
    "center leg": "CL",
    "front right leg": "RA",
    "front left leg": "LA",
    "rear right leg": "RL",
    "rear left leg": "LL",
}
ARMOR_KEYS = {  # a biped's, and a quad's
    **{location: (f"{location.lower()} armor",) for location in MECH_LOCATIONS[:4]},
    "RA": ("ra armor", "frl armor"),
    "LA": ("la armor", "fll armor"),
    "RL": ("rl armor", "rrl armor"),
    "LL": ("ll armor", "rll armor"),
    "CTR": ("rtc armor",),
    "RTR": ("rtr armor",),
    "LTR": ("rtl armor",),
}
SYSTEMS: dict[str, System] = {
    "engine": "engine",
    "gyro": "gyro",
    "cockpit": "cockpit",
    "sensors": "sensors",
    "lifesupport": "life_support",
    "shoulder": "shoulder",
    "upperarm": "upper_arm",
    "lowerarm": "lower_arm",
    "hand": "hand",
    "hip": "hip",
    "upperleg": "upper_leg",
    "lowerleg": "lower_leg",
    "foot": "foot",
}
SPLITS_FROM = {"RT": "CT", "LT": "CT", "RA": "RT", "LA": "LT", "RL": "RT", "LL": "LT"}
ENGINES = {"xxl": "XXL", "xl": "XL", "light": "Light", "compact": "Compact", "fuel.?cell": "Fuel Cell"}
ENGINES |= {"fission": "Fission", r"i\.?c\.?e": "Combustion"}

_SYSTEM = re.compile(rf"({'|'.join(SYSTEMS)})(?:actuator)?$")
_SAYS_NOTHING = re.compile(r"\(.*|\b(?:is|clan|standard|superheavy|tripod|armor|structure|gyro|cockpit)\b", re.I)


def mech_fields(file: UnitFile, entry: Entry, without_slots: list[str]) -> dict[str, Any]:
    if file.tons not in MECHS:
        raise Malformed(f"no 'Mech weighs {file.tons} tons: they go from 10 to 200 in steps of 5.", RULE)
    outfit, is_quad = Outfit(file), file.motion == "Quad"
    armor = {location: _armor(entry, keys) for location, keys in ARMOR_KEYS.items()}
    spot, sinks = entry("heat sinks")
    if not sinks:
        raise lacks("heat sinks line")
    _build(outfit, file, entry)
    slots = _Slots(outfit, file).by_location
    for text in without_slots:
        name, _, place = text.rpartition(":")
        if _SAYS_NOTHING.sub("", name).strip():
            outfit.add(outfit.read(name), place.upper() if place.upper() in MECH_LOCATIONS else "CT")
    return outfit.fields() | {
        "motion": "quad" if is_quad else "biped",
        "armor": armor,
        "structure": of_mech(file.tons or 0, is_quad),
        "heat_sinks": spot.whole("heat sinks", re.split(r"[ (]", sinks)[0]),
        "double_heat_sinks": bool(re.search("double|laser", sinks, re.IGNORECASE)),
        "slots": slots,
    }


def _armor(entry: Entry, keys: tuple[str, ...]) -> int:
    """Patchwork armor has its kind before each figure."""
    for key in keys:
        spot, text = entry(key)
        if text:
            return spot.whole(key, text.rpartition(":")[2].strip())
    raise lacks(f"{keys[0].partition(' ')[0].upper()} armor line")


def _build(outfit: Outfit, file: UnitFile, entry: Entry) -> None:
    engine = entry("engine")[1]
    kind = next((name for word, name in ENGINES.items() if re.search(rf"\b{word}\b", engine, re.IGNORECASE)), "")
    in_side_torso = sum(_system(line) == "engine" for line in file.equipment.get("RT", ()))
    outfit.build_with(kind, "Engine", "clan" if in_side_torso == 2 else "is")
    for part in ("Gyro", "Cockpit", "Structure", "Armor"):
        text = entry(part.lower())[1]
        tech: Tech | None = "clan" if "clan" in text.lower() else "is" if re.match("IS |.*Inner", text) else None
        outfit.build_with(" ".join(_SAYS_NOTHING.sub("", text).split()), part, tech)
    if file.motion == "Tripod":
        carried = dict.fromkeys(outfit.read(text) for text in file.equipment.get("CL", ()) if _is_equipment(text))
        outfit.built_with.append(f"Center leg, with {_armor(entry, ('cl armor',))} armor")
        outfit.built_with += [f"{line.item.name if line.item else line.name} in the center leg" for line in carried]


@lru_cache(maxsize=4096)
def _system(text: str) -> System | None:
    found = _SYSTEM.search(plain(text[:MAX_NAME].partition("(")[0]))
    return SYSTEMS[found[1]] if found else None


def _is_equipment(text: str) -> bool:
    return text.strip("- ").lower() not in ("empty", "") and not _system(text)


class _Slots:
    """An item has a line for each of its slots, and a large weapon's may run on into the next location."""

    def __init__(self, outfit: Outfit, file: UnitFile) -> None:
        self._outfit = outfit
        self._slots_a_line = 2 if (file.tons or 0) > HEAVIEST_ASSAULT else 1
        self._unfinished: dict[tuple[str, str], tuple[int | None, int]] = {}  # each mount, and its lines to come
        self.by_location = {location: self._location(file, location) for location in MECH_LOCATIONS}

    def _location(self, file: UnitFile, location: str) -> list[Slot]:
        is_small = location in ("HD", "RL", "LL") or (file.motion == "Quad" and location in ("RA", "LA"))
        size, texts = 6 if is_small else 12, file.equipment.get(location, [])
        if not texts or (len(texts) < size and location == list(file.equipment)[-1]):
            raise lacks(f"whole list of slots for the {next(key for key in HEADINGS if HEADINGS[key] == location)}")
        slots = [self._slot(text, location, texts) if _is_equipment(text) else _system(text) for text in texts[:size]]
        return slots + [None] * (size - len(slots))

    def _slot(self, text: str, location: str, beside: list[str]) -> int | None:
        """A superheavy's slot can hold two items. CASE can't be hit."""
        line, *others = map(self._outfit.read, text.split("|", 1))
        mount, to_come = self._unfinished.pop((location, line.name), (None, 0))
        if not to_come:
            begun = (SPLITS_FROM.get(location, ""), line.name)
            if begun in self._unfinished and self._unfinished[begun][1] == beside.count(text) < self._size(line):
                mount, to_come = self._unfinished.pop(begun)
            else:
                mount, to_come = self._outfit.add(line, location), self._size(line)
        if to_come > 1:
            self._unfinished[location, line.name] = mount, to_come - 1
        for other in others:
            self._outfit.add(other, location)
        return None if line.item and line.item.traits & {"case", "case_ii"} else mount

    def _size(self, line: Line) -> int:
        """What has no fixed size takes all its lines in the location."""
        if line.item and (line.item.slots or line.item.carried_by):
            return ceil(line.item.slots / self._slots_a_line) or 1
        return 1 if "ammo" in line.name.lower() else 12
