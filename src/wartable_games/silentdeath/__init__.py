"""The Silent Death campaign: the club nights around battles that are fought on the table."""

from wartable.plugin import Plugin
from wartable_games.silentdeath.rules import RULES

PLUGIN = Plugin(
    RULES,
    playbook="wartable_games.silentdeath.bots:PLAYBOOK",
    files="wartable_games.silentdeath.files:FILES",
    pages="wartable_games.silentdeath.web:PAGES",
    printer="wartable_games.silentdeath.web.printouts:PRINTER",
    chronicler="wartable_games.silentdeath.web.chronicle:CHRONICLER",
)
