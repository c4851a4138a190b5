"""Bots for the Silent Death campaign, and what the lab measures in it."""

from wartable.bots.silentdeath.playbook import CampaignPlaybook

PLAYBOOK = CampaignPlaybook()
