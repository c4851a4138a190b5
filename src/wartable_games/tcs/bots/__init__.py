"""Bots for X-Wing TCS, and what the lab measures in it."""

from wartable_games.tcs.bots.playbook import BattlePlaybook

PLAYBOOK = BattlePlaybook()
