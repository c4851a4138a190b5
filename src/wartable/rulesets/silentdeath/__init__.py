"""The Silent Death campaign: the club nights around battles that are fought on the table."""

from wartable.rulesets.silentdeath.rules import SilentDeath

RULES = SilentDeath()
