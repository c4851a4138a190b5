"""Which weapons bear on a target: arcs, torso twists, flipped arms, turrets, and firing from the ground."""

from collections.abc import Mapping
from typing import Literal

from wartable.engine.refusals import Refusal
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.rules.tape import Sighting
from wartable_games.battletech.rules.terms import Side
from wartable_games.battletech.rules.units import condition
from wartable_games.battletech.rules.units.designs import Design, Mount, once_for_each_design

Twist = Literal["", "left", "right", "flip"]  # a 'Mech that flips its arms can't also turn its torso

RULE = "battletech.arcs"
PRONE = "battletech.firing_prone"
ARMS = ("RA", "LA")
COVERS: dict[str, tuple[Side, ...]] = {  # other locations cover the front
    "RA": ("front", "right"),
    "LA": ("front", "left"),
    "MG": ("front", "left", "right"),
    "RS": ("right",),
    "LS": ("left",),
    "RR": ("rear",),
}
OPPOSITE: dict[Side, Side] = {"front": "rear", "rear": "front", "left": "right", "right": "left"}


def twist_of(unit: Unit) -> Twist:
    return "flip" if unit.turn.arms_flipped else unit.turn.twist


def why_cant_twist(unit: Unit, twist: Twist) -> Refusal | None:
    if twist == twist_of(unit) or twist in twists(unit):
        return None
    if unit.turn.fired:
        return Refusal(f"{unit.name} keeps its torso and arms as they were for its first target.", RULE)
    if not unit.design.can_twist:
        return Refusal(f"{unit.name} has no torso that twists.", RULE)
    if unit.prone:
        return Refusal(f"{unit.name} is prone, and can neither twist nor flip its arms.", PRONE)
    return Refusal("Only a 'Mech with no lower arm or hand actuators can flip its arms.", RULE)


def twists(unit: Unit) -> tuple[Twist, ...]:
    """Those that it may choose now."""
    if unit.turn.fired or unit.prone or not unit.design.can_twist:
        return (twist_of(unit),)
    return ("", "left", "right", "flip") if unit.design.can_flip_arms else ("", "left", "right")


def bearing(unit: Unit, sighting: Sighting, twist: Twist) -> Mapping[int, int]:
    """The weapons and anti-missile systems that bear: by mount, the furthest that each reaches."""
    design, arc = unit.design, sighting.arc
    turret = "TU" in design.structure and _turret_bears(unit, arc)
    return _bearing(design, arc, sighting.torso_arc(twist) if twist else arc, twist == "flip", turret)


def _turret_bears(unit: Unit, arc: Side) -> bool:
    if condition.turret_is_stuck(unit.fighting_sheet):
        return arc == unit.turret
    return not (unit.turn.turret_turned and arc == OPPOSITE[unit.turret])


@once_for_each_design
def _bearing(design: Design, arc: Side, torso_arc: Side, flipped: bool, turret: bool) -> Mapping[int, int]:
    def bears(mount: Mount) -> bool:
        if mount.location == "TU":
            return turret
        if design.kind == "mech" and mount.location in design.legs:
            return arc == ("rear" if mount.rear else "front")
        if flipped and mount.location in ARMS:
            return arc == ("front" if mount.rear else "rear")
        return torso_arc in (("rear",) if mount.rear else COVERS.get(mount.location, ("front",)))

    ranges = design.ranges | dict.fromkeys(design.mounts_with.get("ams", ()), -1)  # which reach no unit
    return {at: reach for at, reach in ranges.items() if design.kind == "battle_armor" or bears(design.mounts[at])}


def props_itself(unit: Unit) -> bool:
    """Whether it lies on one arm to fire. A quad with four sound legs has no need."""
    if not unit.prone:
        return False
    sheet = unit.fighting_sheet
    return unit.design.motion != "quad" or any(condition.hits(sheet, f"{leg} hip") for leg in unit.design.legs)


def why_not_from_the_ground(unit: Unit, location: str) -> Refusal | None:
    if not props_itself(unit):
        return None
    if any(map(unit.fighting_sheet.has_lost, ARMS)):
        return Refusal(f"{unit.name} is prone, and needs both arms to prop itself up and fire.", PRONE)
    if location in ("RL", "LL"):
        return Refusal(f"{unit.name} is prone, and can't fire the weapons in its legs.", PRONE)
    return None


def why_not_both_arms(unit: Unit, mounts: list[int]) -> Refusal | None:
    if props_itself(unit) and {unit.design.mounts[mount].location for mount in mounts}.issuperset(ARMS):
        return Refusal(f"{unit.name} is prone and lies on one arm, so only the other arm's weapons fire.", PRONE)
    return None
