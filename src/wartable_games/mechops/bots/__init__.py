"""Bots for Mech Operations, and what the lab measures in it."""

from wartable_games.mechops.bots.playbook import FightPlaybook

PLAYBOOK = FightPlaybook()
