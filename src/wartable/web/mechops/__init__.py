"""The pages of Mech Operations."""

from wartable.web.mechops.pages import FightPages

PAGES = FightPages()
