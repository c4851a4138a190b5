"""The rules, in modules that follow a turn, with their tables, setups and reference as TOML."""

from wartable_games.battletech.rules.ruleset import BattleTech

RULES = BattleTech()
