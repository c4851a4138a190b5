"""Operation: Nachtfalke, a planetary campaign."""

from wartable.rulesets.nachtfalke.rules import Nachtfalke
from wartable.rulesets.nachtfalke.state import Campaign

RULES: Nachtfalke[Campaign] = Nachtfalke()
