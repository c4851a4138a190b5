"""The pages of VOR Operators."""

from wartable.web.operators.pages import MissionPages

PAGES = MissionPages()
