"""The rules, in modules that follow the rulebook, with their tables, setups and reference as TOML."""

from wartable_games.operators.rules.ruleset import Operators

RULES = Operators()
