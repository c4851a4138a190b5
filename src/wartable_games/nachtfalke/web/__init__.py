"""The pages of Operation: Nachtfalke."""

from wartable_games.nachtfalke.web.pages import CampaignPages

PAGES = CampaignPages()
