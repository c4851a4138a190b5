"""What a bot prefers, beyond what it reckons to be strongest."""

from msgspec import Struct

from wartable_games.silentdeath.rules.catalogue import Category, ShipClass

FAVOUR = 4  # what a favourite category's strength is multiplied by


class Doctrine(Struct, frozen=True):
    keeps_up: bool = True  # it repairs and reloads
    favourite: Category | None = None
    size: float = 0  # the power of a class's points by which it likes it more: under 0 for small ships
    attack: float = 0  # points that going Offensive is worth to it, beyond what that earns

    def liking(self, design: ShipClass) -> float:
        by_size: float = design.points**self.size
        return by_size * (FAVOUR if design.category is self.favourite else 1)
