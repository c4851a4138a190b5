"""The pages of X-Wing TCS."""

from wartable.web.tcs.pages import BattlePages

PAGES = BattlePages()
