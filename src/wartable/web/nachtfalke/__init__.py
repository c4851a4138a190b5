"""The pages of Operation: Nachtfalke."""

from wartable.web.nachtfalke.pages import CampaignPages

PAGES = CampaignPages()
