"""The pages of the Silent Death campaign."""

from wartable.web.silentdeath.pages import CampaignPages

PAGES = CampaignPages()
