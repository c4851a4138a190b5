"""The rules, in modules that follow the rulebook, with their tables, setups and reference as TOML."""

from wartable_games.nachtfalke.rules.ruleset import Nachtfalke
from wartable_games.nachtfalke.rules.state import Campaign

RULES: Nachtfalke[Campaign] = Nachtfalke()
