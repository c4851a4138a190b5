"""The rule that each modifier in an attack's preview opens."""

from wartable.web.citations import Terms

TERMS = Terms(
    "battletech",
    {
        "by_hand": ".*by hand",
        "ruling.14": "Brawler|Sharpshooter",
        "ruling.15": "Marksman",
        "ruling.16": "Weapon Specialist",
        "melee_abilities": "Melee Specialist|target dodges",
        "electronics": ".* by C3",
        "range": "(short|medium|long|minimum) range|woods between|target in .* woods|partial cover",
        "firing_prone": "attacker prone",
        "secondary_targets": "secondary target",
        "aimed_shots": "aimed ",
        "indirect_fire": "indirect fire|spott|guided by TAG",
        "missiles": "Artemis|homing pod|haywire pod",
        "ammunition": "cluster shot|armor-piercing|precision rounds",
        "stealth": "stealth armor|mimetic armor|camo system",
        "heat": "heat$",
        "criticals": "(sensors|shoulder|head|arm|(upper|lower) arm) hit",
        "anti_mech": "\\d+ troopers?|magnetic claws|vehicle target|brushing off|base$|already on it",
        "physical": "Piloting|punch|kick|push|charge|death from above|no .* actuator|difference in Piloting|stamping"
        "|Hatchet|Sword|Retractable Blade",
        "to_hit": ".",  # all else, such as movement and a weapon's own modifier
    },
)
