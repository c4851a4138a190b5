"""The rules, in modules that follow the rulebook, with their tables, setups and reference as TOML."""

from wartable_games.tcs.rules.ruleset import XWingTCS

RULES = XWingTCS()
