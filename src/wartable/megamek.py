"""The public name of Nachtfalke's library for BattleTech files. Nothing in the referee imports it."""

from wartable_games.nachtfalke.megamek import Catalogue, read_report, unit_list

__all__ = ["Catalogue", "read_report", "unit_list"]
