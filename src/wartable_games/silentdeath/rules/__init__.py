"""The rules, in modules that follow the rulebook, with their tables, setups and reference as TOML."""

from wartable_games.silentdeath.rules.ruleset import SilentDeath

RULES = SilentDeath()
