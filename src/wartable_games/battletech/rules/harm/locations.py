"""The hit location tables, and what locations are called."""

from functools import cache
from typing import Literal

from msgspec import Struct

from wartable.engine.dice import D6, TWO_D6, Dice
from wartable_games.battletech.rules.terms import REAR_ARMOR, TROOPERS, Side
from wartable_games.battletech.rules.units.designs import Design

HitTable = Literal["normal", "punch", "kick", "swarm"]

# Each row begins at the lowest roll. * is a chance of a critical hit, + is motive damage, and - is a near miss.
_MECH = {
    "front": "CT* RA RA RL RT CT LT LL LA LA HD",
    "rear": "CT* RA RA RL RT CT LT LL LA LA HD",
    "left": "LT* LL LA LA LL LT CT RT RA RL HD",
    "right": "RT* RL RA RA RL RT CT LT LA LL HD",
}
_PUNCH = {
    "front": "LA LT CT RT RA HD",
    "rear": "LA LT CT RT RA HD",
    "left": "LT LT CT LA LA HD",
    "right": "RT RT CT RA RA HD",
}
_KICK = {
    "front": "RL RL RL LL LL LL",
    "rear": "RL RL RL LL LL LL",
    "left": "LL LL LL LL LL LL",
    "right": "RL RL RL RL RL RL",
}
_QUAD_PUNCH = _PUNCH | {"rear": "LL LT CT RT RL HD", "left": "LT LT CT LA LL HD", "right": "RT RT CT RA RL HD"}
_QUAD_KICK = _KICK | {"front": "RA RA RA LA LA LA", "left": "LA LA LA LL LL LL", "right": "RA RA RA RL RL RL"}
_SWARM = "HD CTR RTR RT RA CT LA LT LTR CTR HD"
_VEHICLE = {
    "front": "FR* FR+ FR+ RS+ FR FR FR LS+ TU TU TU*",
    "rear": "RR* RR+ RR+ LS+ RR RR RR RS+ TU TU TU*",
    "left": "LS* LS+ LS+ FR+ LS LS LS* RR+ TU TU TU*",
    "right": "RS* RS+ RS+ FR+ RS RS RS* RR+ TU TU TU*",
}
_VTOL = {
    "front": "FR* RO TU RS FR FR FR LS RO RO RO*",
    "rear": "RR* RO TU LS RR RR RR RS RO RO RO*",
    "left": "LS* RO TU FR LS LS LS* RR RO RO RO*",
    "right": "RS* RO TU FR RS RS RS* RR RO RO RO*",
}
_PROTOMECH = "MG - RA L T T T L LA - HD"

VEHICLE_SIDES: dict[Side, str] = {"front": "FR", "rear": "RR", "left": "LS", "right": "RS"}
_TORSO_BEHIND = {rear: torso for torso, rear in REAR_ARMOR.items()}
_NAMES = {
    "HD": "head",
    "CT": "center torso",
    "RT": "right torso",
    "LT": "left torso",
    "CTR": "rear center torso",
    "RTR": "rear right torso",
    "LTR": "rear left torso",
    "RA": "right arm",
    "LA": "left arm",
    "RL": "right leg",
    "LL": "left leg",
    "FR": "front",
    "RS": "right side",
    "LS": "left side",
    "RR": "rear",
    "TU": "turret",
    "RO": "rotor",
    "BD": "body",
    "T": "torso",
    "L": "legs",
    "MG": "main gun",
    "SQ": "squad",
} | {trooper: f"trooper {number}" for number, trooper in enumerate(TROOPERS, 1)}
_QUAD_NAMES = _NAMES | {"RA": "right front leg", "LA": "left front leg", "RL": "right rear leg", "LL": "left rear leg"}


class Hit(Struct, frozen=True, gc=False):
    location: str | None  # None is a near miss
    rear: bool = False
    critical: bool = False  # a chance of one, even through armor
    motive: bool = False


def location_name(design: Design, location: str) -> str:
    return (_QUAD_NAMES if design.motion == "quad" else _NAMES).get(location, location)


def dice_for(design: Design, hit_table: HitTable) -> Dice:
    return D6 if design.kind == "mech" and hit_table in ("punch", "kick") else TWO_D6


def on_biped(side: Side, roll: int) -> Hit:
    return _row(_MECH[side], side == "rear")[roll - 2]


def locate(design: Design, side: Side, roll: int, hit_table: HitTable = "normal") -> Hit:
    """Where a roll of `dice_for` lands, on anything but battle armor."""
    if design.kind == "protomech":
        return _row(_PROTOMECH)[roll - 2]
    if design.kind != "mech":
        row = (_VTOL if design.kind == "vtol" else _VEHICLE)[side]
        if "TU" not in design.structure:
            row = row.replace("TU", "RO" if design.kind == "vtol" else VEHICLE_SIDES[side])
        hit = _row(row)[roll - 2]
        return Hit(hit.location, critical=True, motive=hit.motive) if hit_table == "swarm" else hit
    quad = design.motion == "quad"
    match hit_table:
        case "punch":
            return _row((_QUAD_PUNCH if quad else _PUNCH)[side], side == "rear")[roll - 1]
        case "kick":
            return _row((_QUAD_KICK if quad else _KICK)[side], side == "rear")[roll - 1]
        case "swarm":
            place = _SWARM.split()[roll - 2]
            return Hit(_TORSO_BEHIND.get(place, place), rear=place in _TORSO_BEHIND, critical=True)
    return on_biped(side, roll)


@cache
def _row(row: str, rear: bool = False) -> tuple[Hit, ...]:
    return tuple(Hit(entry.rstrip("*+-") or None, rear, "*" in entry, "+" in entry) for entry in row.split())
