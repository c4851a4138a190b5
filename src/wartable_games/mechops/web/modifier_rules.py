"""The rule that each modifier in an attack's preview opens."""

from wartable.web.citations import Terms

TERMS = Terms(
    "mechops",
    {
        "aspects": "“",
        "abilities": "(Melee|Weapon) Specialist|Dodge|Maneuvering Ace|Marksman|Brawler|Sharpshooter",
        "block": "Block",
        "maneuver": "Flanked|Outmaneuvered|Speed|Jump",
        "attack": "Gunnery|jumped",
        "damage": "(?i).*(base|range|melee weapon|death from above)",
    },
)
