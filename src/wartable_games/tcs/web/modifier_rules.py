"""The rule that each modifier in an attack's preview opens."""

from wartable.web.citations import Terms

TERMS = Terms(
    "tcs",
    {
        "ruling.17": "Accuracy|Agility|Range ",
        "ruling.18": "focus|evade",
        "cover": "cover|woods|own woods",
        "movement": "moved",
        "casualties": "half strength",
        "rebels": "hunkered",
        "stormtroopers": "charged|turret|[Ss]uppress",
    },
)
