"""Bots for the Silent Death campaign, and what the lab measures in it."""

from wartable_games.silentdeath.bots.playbook import CampaignPlaybook

PLAYBOOK = CampaignPlaybook()
