"""Bots for BattleTech, and what the lab measures in it."""

from wartable_games.battletech.bots.playbook import BattlePlaybook

PLAYBOOK = BattlePlaybook()
