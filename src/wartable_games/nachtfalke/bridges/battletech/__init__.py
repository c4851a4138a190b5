"""A campaign's battle as BattleTech."""
