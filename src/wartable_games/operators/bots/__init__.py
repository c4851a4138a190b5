"""Bots for VOR Operators, and what the lab measures in it."""

from wartable_games.operators.bots.playbook import MissionPlaybook

PLAYBOOK = MissionPlaybook()
