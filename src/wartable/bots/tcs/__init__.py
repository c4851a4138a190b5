"""Bots for X-Wing TCS, and what the lab measures in it."""

from wartable.bots.tcs.playbook import BattlePlaybook

PLAYBOOK = BattlePlaybook()
