"""The pages of VOR Operators."""

from wartable_games.operators.web.pages import MissionPages

PAGES = MissionPages()
