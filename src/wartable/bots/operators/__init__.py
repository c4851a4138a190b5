"""Bots for VOR Operators, and what the lab measures in it."""

from wartable.bots.operators.playbook import MissionPlaybook

PLAYBOOK = MissionPlaybook()
