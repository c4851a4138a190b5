"""The pages of the Silent Death campaign."""

from wartable_games.silentdeath.web.pages import CampaignPages

PAGES = CampaignPages()
