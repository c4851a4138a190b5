"""X-Wing TCS: maneuvers by tape measure, and ground combat."""

from wartable.plugin import Plugin
from wartable_games.tcs.rules import RULES

PLUGIN = Plugin(
    RULES,
    playbook="wartable_games.tcs.bots:PLAYBOOK",
    files="wartable_games.tcs.files:FILES",
    pages="wartable_games.tcs.web:PAGES",
    printer="wartable_games.tcs.web.printouts:PRINTER",
)
