"""The rules, in modules that follow the rulebook, with their tables, setups and reference as TOML."""

from wartable_games.mechops.rules.ruleset import MechOperations

RULES = MechOperations()
