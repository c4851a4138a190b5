"""The Ridge, as wartable finds it. Only the rules are needed; each other part is imported when it is used."""

from ridge.rules import RULES
from wartable.plugin import Plugin

PLUGIN = Plugin(
    RULES,
    playbook="ridge.bots:PLAYBOOK",
    files="ridge.files:FILES",
    pages="ridge.web:PAGES",
    printer="ridge.web.printouts:PRINTER",
)
