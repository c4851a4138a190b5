"""The pages of X-Wing TCS."""

from wartable_games.tcs.web.pages import BattlePages

PAGES = BattlePages()
