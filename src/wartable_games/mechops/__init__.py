"""Mech Operations: cinematic BattleTech, fought with Fate dice."""

from wartable.plugin import Plugin
from wartable_games.mechops.rules import RULES

PLUGIN = Plugin(
    RULES,
    playbook="wartable_games.mechops.bots:PLAYBOOK",
    files="wartable_games.mechops.files:FILES",
    pages="wartable_games.mechops.web:PAGES",
    printer="wartable_games.mechops.web.printouts:PRINTER",
)
