"""The pages of BattleTech."""

from wartable_games.battletech.web.pages import BattlePages

PAGES = BattlePages()
