"""The designs of vehicles, ProtoMechs and battle armor, from the blocks of their .blk files."""

import re
from typing import Any

from wartable.engine.refusals import Malformed
from wartable.engine.words import listed, quoted
from wartable.formats.text import RULE
from wartable_games.battletech.files.blocks import Blocks
from wartable_games.battletech.files.outfit import Outfit
from wartable_games.battletech.files.unit_files import UnitFile, lacks
from wartable_games.battletech.rules.terms import TROOPERS, Motion
from wartable_games.battletech.rules.units.structure import of_protomech, of_vehicle
from wartable_games.battletech.rules.units.validation import SIDES

# MegaMek's numbers for them. The standard kinds have no name.
ENGINES = {0: "", 1: "Combustion", 2: "XL", 3: "XXL", 4: "Light", 5: "Compact", 6: "Fuel Cell", 7: "Fission", 8: ""}
ENGINES |= {9: "Maglev", 10: "Steam", 11: "Battery", 12: "Solar"}
ARMOR = {
    0: "", 1: "Ferro-Fibrous", 2: "Reactive", 3: "Reflective", 4: "Hardened", 5: "Light Ferro-Fibrous",
    6: "Heavy Ferro-Fibrous", 7: "Patchwork", 8: "Stealth", 9: "Ferro-Fibrous", 10: "Commercial", 14: "Industrial",
    15: "Heavy Industrial", 16: "Ferro-Lamellor", 17: "Primitive", 18: "Electric Discharge", 22: "Stealth",
    23: "Anti-Penetrative Ablation", 24: "Heat-Dissipating", 25: "Impact-Resistant", 26: "Ballistic-Reinforced",
    28: "", 29: "", 30: "Advanced", 31: "Basic Stealth", 32: "Standard Stealth", 33: "Improved Stealth",
    34: "Prototype Stealth", 35: "Fire-Resistant", 36: "Mimetic", 37: "Reflective", 38: "Reactive",
}  # fmt: skip
FULL_BARRIER = 10  # the rating of armor that is as good as a combat vehicle's
MOTIONS: dict[str, Motion] = {"tracked": "tracked", "wheeled": "wheeled", "hover": "hover", "wige": "wige"}
MOTIONS |= {"naval": "naval", "hydrofoil": "naval", "submarine": "naval", "vtol": "vtol"}
SUIT_TONS = (0.4, 0.75, 1, 1.5, 2)  # by weight class
SUPPORT_WEAPON = ":SSWM"  # the squad has only one
PROTOMECH_TONS = range(2, 16)

_ATTACK = re.compile(r"swarm\w*|stopswarm|legattack", re.IGNORECASE)  # MegaMek lists them among a suit's weapons


def vehicle_fields(file: UnitFile, blocks: Blocks) -> dict[str, Any]:
    motion = "vtol" if file.kind == "vtol" else MOTIONS.get(blocks.text("motion_type").lower())
    if not motion:
        raise Malformed(f"its <motion_type> is {quoted(file.motion)}, and not {listed(MOTIONS, 'or')}.", RULE)
    outfit, points = _outfit(file, blocks), _armor(blocks, 5 if motion == "vtol" else 4)
    outfit.build_with(ENGINES.get(blocks.code("engine_type"), "Unknown"), "Engine")
    if 0 < (rating := blocks.code("barrating")) < FULL_BARRIER:
        outfit.build_with(f"BAR {rating}", "Armor")
    has_six_sides = motion != "vtol" and (len(points) > 6 or (len(points) == 6 and "TU" not in file.equipment))
    if has_six_sides:
        outfit.built_with.append(f"Rear sides, with {points.pop(3)} and {points.pop(3)} armor")
    locations = (*SIDES, "RO", "TU") if motion == "vtol" else (*SIDES, "TU")
    outfit.built_with += [f"Second turret, with {more} armor" for more in points[len(locations) :]]
    armor = dict(zip(locations, points, strict=False))
    structure = of_vehicle(file.tons or 0, armor)
    return outfit.fields() | {"kind": "vtol" if motion == "vtol" else "vehicle"} | _body(motion, armor, structure)


def protomech_fields(file: UnitFile, blocks: Blocks) -> dict[str, Any]:
    if file.tons not in PROTOMECH_TONS:
        raise Malformed(f"no ProtoMech weighs {file.tons} tons: they go from 2 to 15.", RULE)
    is_quad, outfit = file.motion.lower() == "quad", _outfit(file, blocks)
    if file.motion.lower() == "wige":
        outfit.built_with.append("Glider")
    full = of_protomech(file.tons or 0, main_gun=True, quad=is_quad)
    points = _armor(blocks, len(full) - 1)
    if is_quad and len(points) > len(full):
        del points[2:4]  # arms that it lacks
    armor = dict(zip(full, points, strict=False))
    structure = {location: full[location] for location in armor}
    return outfit.fields() | _body("quad" if is_quad else "biped", armor, structure)


def battle_armor_fields(file: UnitFile, blocks: Blocks) -> dict[str, Any]:
    if not 0 < file.troopers <= len(TROOPERS):
        raise lacks(f"<Trooper Count> from 1 to {len(TROOPERS)}")
    outfit, troopers, motion = _outfit(file, blocks), TROOPERS[: file.troopers], file.motion.upper()
    if motion in ("VTOL", "UMU"):
        outfit.built_with.append(f"{motion} movement")
    suit = dict(enumerate(SUIT_TONS)).get(blocks.code("weightclass"), 1)
    armor = dict.fromkeys(troopers, _armor(blocks, 1)[0])
    figures = {"tons": suit, "jump": 0 if motion == "UMU" else file.jump}
    return outfit.fields() | figures | _body("leg", armor, dict.fromkeys(troopers, 1))


def _body(motion: Motion, armor: dict[str, int], structure: dict[str, int]) -> dict[str, Any]:
    return {"motion": motion, "armor": armor, "structure": structure}


def _armor(blocks: Blocks, fewest: int) -> list[int]:
    if len(lines := blocks.lines("armor")) < fewest:
        raise lacks(f"<armor> block with at least {fewest} figures" if lines else "<armor> block")
    return [blocks.spot("armor").whole("<armor>", line) for line in lines[:10]]


def _outfit(file: UnitFile, blocks: Blocks) -> Outfit:
    if file.walk is None:
        raise lacks("<cruiseMP>")
    blocks.check_equipment()
    outfit = Outfit(file)
    outfit.build_with(ARMOR.get(blocks.code("armor_type"), ""), "Armor")
    for location, texts in file.equipment.items():
        for text in texts:
            if not _ATTACK.fullmatch(text.partition(":")[0]):
                is_small_arm = file.kind == "battle_armor" and text.lower().startswith("infantry")
                line = outfit.read("Anti-Personnel Weapon" if is_small_arm else text)
                outfit.add(line, TROOPERS[0] if SUPPORT_WEAPON in text.upper() else location)
    return outfit
