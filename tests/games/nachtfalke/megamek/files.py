"""Invented designs, written as MegaMek and the Master Unit List would write them."""

import io
import json
import zipfile
from xml.sax.saxutils import quoteattr

HEAD, CENTRE, RIGHT_TORSO, LEFT_TORSO, RIGHT_ARM, LEFT_ARM, RIGHT_LEG, LEFT_LEG = range(8)

MEKBAY_CLASSIC = """\
group,chassis,model,pilot,gunnery,piloting,wounds,armorDamage,internalDamage,destroyed,tonnage,techBase,type,subtype,\
omni,armor,structure,walk,jump
One,Mastiff,MSF-2,Ada,3,4,2,9,0,FALSE,50,Inner Sphere,Mek,BattleMek,0,150,83,4,3
One,Flea Suit,(Sqd5),,4,5,0,0,0,FALSE,5,Clan,Infantry,Battle Armor,0,50,5,1,3
"""
MEKBAY_STRIKE = """\
group,chassis,model,pilot,skill,destroyed,techBase,SZ,MV,Str,TP,Arm,dmgS,dmgM,dmgL,dmgE,specials,usesArcs
One,Mastiff,MSF-2,Ada,2,FALSE,Inner Sphere,2,"8""/6""j",3,BM,7,4,2,0*,0,"IF0*, MEL",FALSE
"""


def mtf(chassis="Mastiff", model="MSF-2", *, old=False, side_engine=0, gyro=4, **values):
    """A 'Mech with a ton for an AC/10 and a ton for an LRM 10 in its left torso, in slots 4 and 5."""
    values = {"Config": "Biped", "TechBase": "Inner Sphere", "Mass": 50, "Walk_MP": 4, "Jump_MP": 0} | values
    side = ["Fusion Engine"] * side_engine + ["Heat Sink"] * (3 - side_engine)
    locations = {
        "Left Arm": ["Shoulder", "Upper Arm Actuator"],
        "Left Torso": [*side, "IS Ammo AC/10", "IS Ammo LRM-10 (omnipod)"],
        "Right Torso": side,
        "Center Torso": ["Fusion Engine"] * 3 + ["Gyro"] * gyro + ["Fusion Engine"] * 3,
        "Head": ["Life Support", "Sensors", "Cockpit"],
    }
    lines = (
        ["Version:1.1", chassis, model] if old else ["# Drawn up for a test", f"chassis:{chassis}", f"model:{model}"]
    )
    lines += ["", *(f"{key.replace('_', ' ')}:{value}" for key, value in values.items()), "Engine:200 XL (Clan) Engine"]
    for heading, slots in locations.items():
        lines += ["", f"{heading}:", *slots, *["-Empty-"] * (12 - len(slots))]
    return "\n".join([*lines, "", "overview:It carries little ammo. Mass: never enough.", ""])


def blk(name="Mule Carrier", model="(LRM)", **blocks):
    blocks = {
        "UnitType": "Tank",
        "Name": name,
        "Model": model,
        "mul id:": 77,
        "type": "IS Level 2",
        "motion_type": "Wheeled",
        "cruiseMP": 5,
        "Body_Equipment": "IS Ammo LRM-5\nIS Machine Gun Ammo - Half",
        "tonnage": "40.0",
    } | blocks
    given = {tag if tag == "motion_type" else tag.replace("_", " "): value for tag, value in blocks.items()}
    return "#A test\n" + "".join(f"<{tag}>\n{value}\n</{tag}>\n\n" for tag, value in given.items() if value is not None)


def rated(chassis="Mastiff", model="MSF-2", **fields):
    return {
        "Class": chassis,
        "Variant": model,
        "Tonnage": 50,
        "Technology": {"Name": "Inner Sphere"},
        "Type": {"Name": "BattleMech"},
        "BFType": "BM",
        "BFSize": 2,
        "BFMove": '8"/6"j',
        "BFArmor": 7,
        "BFStructure": 3,
        "BFDamageShort": 4,
        "BFDamageMedium": 2,
        "BFDamageLong": 0,
        "BFDamageLongMin": True,
        "BFAbilities": "IF0*,MEL",
    } | fields


def master_list(*units):
    return json.dumps({"Units": units or [rated()]}, indent=1, ensure_ascii=False)


def table(*rows, header="MUL ID|Chassis|Model|Type|Size|Movement|Armor|Structure|S|S*|M|M*|L|L*|Abilities|Front Arc"):
    rows = rows or ['-1|Mastiff|MSF-2|BM|2|8\\"/6\\"j|7|3|4|FALSE|2|FALSE|0|TRUE|MEL']
    return "\n".join([header, *rows, ""]).replace("|", "\t")


def element(tag, *inside, **attributes):
    given = "".join(f" {key}={quoteattr(str(value))}" for key, value in attributes.items() if value is not None)
    return f"<{tag}{given}>{''.join(inside)}</{tag}>\n"


def pilot(name="Ada", **attributes):
    return element("pilot", **{"name": name, "gunnery": 4, "piloting": 5} | attributes)


def entity(*inside, chassis="Mastiff", model="MSF-2", type="Biped", crew=None, **attributes):
    prose = 'The first slot in a location is at index="1".\n'
    return element("entity", crew or pilot(), prose, *inside, chassis=chassis, model=model, type=type, **attributes)


def at(index, *inside):
    return element("location", *inside, index=index)


def lost(*indexes, prose=""):
    return "".join(f'<location index="{index}" isDestroyed="true" /> {prose}\n' for index in indexes)


def armor(points=3, **attributes):
    return element("armor", points=points, **attributes)


def hit(*slots):
    return "".join(element("slot", index=slot, type="System", isHit="true", isDestroyed="false") for slot in slots)


def ammo(slot, name, shots):
    return element("slot", index=slot, type=name, shots=shots)


def mul(*entities, version="0.50.06"):
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + element("unit", "\n", *entities, version=version)


def record(kills=(), killer="None", **sections):
    killed = element("kills", *(element("kill", killed=name, killer=killer) for name in kills))
    return element("record", *(element(name, *each) for name, each in sections.items()), killed, version="0.50.06")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()
