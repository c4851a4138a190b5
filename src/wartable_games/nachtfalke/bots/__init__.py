"""Bots for Operation: Nachtfalke, and what the lab measures in it."""

from wartable_games.nachtfalke.bots.playbook import CampaignPlaybook

PLAYBOOK = CampaignPlaybook()
