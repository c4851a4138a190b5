"""The pages of Mech Operations."""

from wartable_games.mechops.web.pages import FightPages

PAGES = FightPages()
