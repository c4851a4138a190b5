"""What the campaign takes from an .mtf or .blk file."""

from wartable_games.battletech.files.catalogue import listing_fields
from wartable_games.battletech.files.unit_files import UnitFile
from wartable_games.battletech.rules.terms import MECH_LOCATIONS
from wartable_games.nachtfalke.files.megamek.ammunition import bins_among
from wartable_games.nachtfalke.files.megamek.designs import Design
from wartable_games.nachtfalke.rules.blueprints import Build, CrewType, Layout
from wartable_games.nachtfalke.rules.terms import Kind, Tech

MECH_INDEXES = (*MECH_LOCATIONS, "CL")  # of its locations, in a unit list
BODY, BODY_SLOTS = 0, 200
CREW_TYPES: dict[str, CrewType] = {"quadvee": "quadvee", "dual": "dual", "command console": "command_console"}


def design_from(file: UnitFile) -> Design:
    return Design(
        **listing_fields(file),
        kind=Kind(file.kind) if file.kind else None,
        tons=file.tons,
        tech=Tech(file.tech) if file.tech else None,
        walk=file.walk,
        jump=file.jump,
        omni=file.omni and file.kind == "mech",
        rides=file.rides,
        number=file.number,
        build=_mech_build(file) if file.kind == "mech" else _build(file),
    )


def _build(file: UnitFile) -> Build:
    body = file.equipment.get("BD", [])[:BODY_SLOTS] if file.kind in ("vehicle", "vtol") else []
    return Build(file.motion, file.troopers, bins=tuple(bins_among(BODY, body)))


def _mech_build(file: UnitFile) -> Build:
    bins = (
        each for at, location in enumerate(MECH_INDEXES) for each in bins_among(at, file.equipment.get(location, ()))
    )
    crew_type = next((each for words, each in CREW_TYPES.items() if words in file.cockpit), None)
    return Build(file.motion, layout=_layout(file), bins=tuple(bins), crew_type=crew_type)


def _layout(file: UnitFile) -> Layout | None:
    def holding(part: str, location: str) -> tuple[int, ...]:
        listed = enumerate(file.equipment.get(location, ()), 1)
        return tuple(slot for slot, line in listed if line.partition("(")[0].rstrip().lower().endswith(part))

    centre, right, left = (holding("engine", torso) for torso in ("CT", "RT", "LT"))
    in_torso = "torso" in file.cockpit or bool(holding("cockpit", "CT"))
    return Layout(holding("gyro", "CT"), centre, right, left, in_torso) if centre else None
