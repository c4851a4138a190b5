"""X-Wing TCS: maneuvers by tape measure, and ground combat."""

from wartable.rulesets.tcs.rules import XWingTCS

RULES = XWingTCS()
