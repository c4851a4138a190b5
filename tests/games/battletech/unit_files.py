"""Unit files of designs that we made up."""

ARM = ["Shoulder", "Upper Arm Actuator", "Lower Arm Actuator", "Hand Actuator"]
LEG = ["Hip", "Upper Leg Actuator", "Lower Leg Actuator", "Foot Actuator"]
FITTED = {
    "Left Arm": ARM,
    "Right Arm": ARM,
    "Left Torso": [],
    "Right Torso": [],
    "Center Torso": [*["Fusion Engine"] * 3, *["Gyro"] * 4, *["Fusion Engine"] * 3],
    "Head": ["Life Support", "Sensors", "Cockpit", "-Empty-", "Sensors", "Life Support"],
    "Left Leg": LEG,
    "Right Leg": LEG,
}
ENTRIES = {
    "chassis": "Lurcher",
    "model": "LU-1",
    "Config": "Biped",
    "techbase": "Inner Sphere",
    "era": 3050,
    "role": "Brawler",
    "mass": 50,
    "engine": "200 Fusion Engine",
    "structure": "IS Standard",
    "heat sinks": "10 Single",
    "walk mp": 4,
    "jump mp": 0,
    "armor": "Standard(Inner Sphere)",
    "LA armor": 11,
    "RA armor": 12,
    "LT armor": 13,
    "RT armor": 14,
    "CT armor": 20,
    "HD armor": 9,
    "LL armor": 15,
    "RL armor": 16,
    "RTL armor": 3,
    "RTR armor": 4,
    "RTC armor": 5,
}


def mtf(entries=None, **carried):
    """`carried` is by location, as `right_arm`. An entry of None is left out."""
    lines = [f"{key}:{value}" for key, value in (ENTRIES | (entries or {})).items() if value is not None]
    for location, fitted in FITTED.items():
        slots = [*fitted, *carried.get(location.lower().replace(" ", "_"), ())]
        lines += ["", f"{location}:", *slots, *["-Empty-"] * (12 - len(slots))]
    return "\n".join(lines) + "\n"


def blk(unit_type="Tank", **blocks):
    """A tag's spaces are underscores, and a block of None is left out."""
    usual = {"UnitType": unit_type, "Name": "Dray", "Model": "", "type": "IS Level 2", "year": 3060, "cruiseMP": 4}
    usual |= {"motion_type": "Tracked", "tonnage": 45, "armor": [30, 21, 20, 10, 25]}
    lines = []
    for name, value in (usual | blocks).items():
        if value is not None:
            tag = name.replace("_", " ") if name.endswith(("Equipment", "Count")) else name
            lines += [f"<{tag}>", *map(str, value if isinstance(value, list) else [value]), f"</{tag}>", ""]
    return "\n".join(lines)
