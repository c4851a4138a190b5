"""The unit file of anything but a 'Mech."""

import re
from functools import partial

from wartable_games.battletech.files.blocks import Blocks
from wartable_games.battletech.files.other_units import battle_armor_fields, protomech_fields, vehicle_fields
from wartable_games.battletech.files.unit_files import UnitFile, list_number, role_in, tech_base, year_in
from wartable_games.battletech.rules.terms import TROOPERS, Kind

ASSAULT_SUIT = 4  # the heaviest weight class of battle armor
KINDS: dict[str, Kind] = {
    "tank": "vehicle",
    "supporttank": "vehicle",
    "largesupporttank": "vehicle",
    "naval": "vehicle",
    "vtol": "vtol",
    "supportvtol": "vtol",
    "battlearmor": "battle_armor",
    "protomech": "protomech",
    "protomek": "protomech",
}
PLACES = {  # any other is the body, or the whole squad
    "front": "FR",
    "right": "RS",
    "left": "LS",
    "rear": "RR",
    "rotor": "RO",
    "turret": "TU",
    "front turret": "TU",
    "rear turret": "TU",
    "front right": "RS",
    "rear right": "RS",
    "front left": "LS",
    "rear left": "LS",
    "head": "HD",
    "torso": "T",
    "right arm": "RA",
    "left arm": "LA",
    "legs": "L",
    "main gun": "MG",
    **{f"trooper {number}": trooper for number, trooper in enumerate(TROOPERS, 1)},
}
FIELDS = {"battle_armor": battle_armor_fields, "protomech": protomech_fields}

_JUMP_JET = re.compile(r"(?:vehicle ?)?jump ?jet", re.IGNORECASE)


def read_blk(data: bytes, name: str) -> UnitFile:
    blocks = Blocks(data, name)
    chassis = blocks.spot("Name").name("<Name>", blocks.text("Name", needed=True))
    kind = KINDS.get(blocks.text("UnitType", needed=True).lower().replace(" ", ""))
    is_vehicle, is_squad = kind in ("vehicle", "vtol"), kind == "battle_armor"
    tonnage = "" if is_squad else blocks.text("tonnage", needed=kind is not None)
    equipment: dict[str, list[str]] = {}
    for place, lines in blocks.equipment().items() if kind else ():
        if lines:
            equipment.setdefault(PLACES.get(place, "SQ" if is_squad else "BD"), []).extend(lines)
    jets = sum(bool(_JUMP_JET.match(line)) for lines in equipment.values() for line in lines)
    file = UnitFile(
        chassis=chassis,
        model=blocks.spot("Model").name("<Model>", blocks.text("Model")),
        kind=kind,
        tons=blocks.spot("tonnage").tons("<tonnage>", tonnage) if tonnage else None,
        tech=tech_base(blocks.spot("type"), "<type>", base) if (base := blocks.text("type")) else None,
        mixed_tech=base.lower().startswith("mixed"),
        walk=blocks.whole("cruiseMP"),
        jump=jets if is_vehicle else blocks.whole("jumpingMP") or 0,
        motion=blocks.spot("motion_type").name("<motion_type>", blocks.text("motion_type")),
        omni="/omni" in blocks.tags,
        number=list_number(blocks.text("mul id:")),
        year=year_in(blocks.text_if_closed("year")),
        role=role_in(blocks.text_if_closed("role")),
        troopers=blocks.whole("Trooper Count") or 0,
        rides=is_squad and _can_ride(blocks),
        equipment=equipment,
    )
    if not kind:
        file.no_sheet = "the game plays only 'Mechs, vehicles, VTOLs, battle armor and ProtoMechs."
        return file
    return file.with_design(partial(FIELDS.get(kind, vehicle_fields), file, blocks))


def _can_ride(blocks: Blocks) -> bool:
    """Four-legged and assault suits never can. The buyer has the last word on the others."""
    return blocks.text("chassis").lower() != "quad" and blocks.text("weightclass") != str(ASSAULT_SUIT)
