"""Bots for Mech Operations, and what the lab measures in it."""

from wartable.bots.mechops.playbook import FightPlaybook

PLAYBOOK = FightPlaybook()
