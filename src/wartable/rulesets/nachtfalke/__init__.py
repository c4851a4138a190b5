"""Operation: Nachtfalke, a planetary campaign."""

from wartable.rulesets.nachtfalke.rules import Nachtfalke

RULES = Nachtfalke()
