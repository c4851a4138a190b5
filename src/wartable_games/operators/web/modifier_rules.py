"""The rule that each modifier in an attack's preview opens."""

from wartable.web.citations import Terms

TERMS = Terms(
    "operators",
    {
        "ruling.14": "Ranged|Close|Armor|power",
        "cover": "cover",
        "leaders": "leader",
        "ruling.15": "into melee",
    },
)
