"""Bots for Operation: Nachtfalke, and what the lab measures in it."""

from wartable.bots.nachtfalke.playbook import CampaignPlaybook

PLAYBOOK = CampaignPlaybook()
