"""Operators: small hand-picked teams, and their scenarios, for VOR: The Maelstrom."""

from wartable.plugin import Plugin
from wartable_games.operators.rules import RULES

PLUGIN = Plugin(
    RULES,
    playbook="wartable_games.operators.bots:PLAYBOOK",
    files="wartable_games.operators.files:FILES",
    pages="wartable_games.operators.web:PAGES",
    printer="wartable_games.operators.web.printouts:PRINTER",
)
