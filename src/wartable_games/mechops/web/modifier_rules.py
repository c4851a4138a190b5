"""The rule that each modifier in an action's preview, and each condition, opens."""

from wartable.web.citations import Terms

TERMS = Terms(
    "mechops",
    {
        "aspects": "“",
        "abilities": "(Melee|Weapon) Specialist|Dodge|Maneuvering Ace|Marksman|Brawler|Sharpshooter",
        "block": "Block",
        "maneuver": "Flanked|Outmaneuvered|Speed|Jump|defending",
        "attack": "Gunnery|Piloting|jumped",
        "ruling.13": "Prone",
        "ruling.4": "half way",
        "ruling.8": "margin",
        "taken_out": "taken out|heavily|engine|gyro|pilot",
        "damage": "(?i).*(base|range|melee weapon|death from above)",
    },
)
