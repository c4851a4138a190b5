"""The rule that each modifier in an attack's preview, and each term on a card, opens."""

from wartable.web.citations import Terms

TERMS = Terms(
    "tcs",
    {
        "ruling.17": "Acc|Agi|Range ",
        "ruling.18": "focus|evade|lock on ",
        "cover": "cover|woods|own woods",
        "movement": "moved|Move",
        "casualties": r"half strength|no commander|\d+ casualt",
        "rebels": "hunkered",
        "stormtroopers": "charged|turret|[Ss]uppress|Plastoid|Fanatical",
        "morale": "shaken$|Morale|about to flee|no action in ",
        "broken": "[Bb]roken$",
        "stress": r"stress \d",
        "altitude": "high$|low$",
        "ruling.16": "aboard ",
        "ruling.20": "Skill|not deployed",
        "attacks": "Hit$|destroyed$",
        "ruling.19": "",  # shields, hull, and whatever a battle calls its criticals
    },
)
