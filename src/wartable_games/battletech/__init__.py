"""Classic BattleTech, beside miniatures."""

from wartable.plugin import Plugin
from wartable_games.battletech.rules import RULES

PLUGIN = Plugin(
    RULES,
    playbook="wartable_games.battletech.bots:PLAYBOOK",
    files="wartable_games.battletech.files:FILES",
    pages="wartable_games.battletech.web:PAGES",
    printer="wartable_games.battletech.web.printouts:PRINTER",
)
