"""Operation: Nachtfalke, a planetary campaign."""

from wartable.plugin import Plugin
from wartable_games.nachtfalke.bridges.ruleset import RULES

PLUGIN = Plugin(
    RULES,
    playbook="wartable_games.nachtfalke.bots:PLAYBOOK",
    files="wartable_games.nachtfalke.files:FILES",
    pages="wartable_games.nachtfalke.web:PAGES",
    printer="wartable_games.nachtfalke.web.printouts:PRINTER",
    chronicler="wartable_games.nachtfalke.web.chronicle:CHRONICLER",
)
