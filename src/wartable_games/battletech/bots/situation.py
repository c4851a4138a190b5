"""The battle as one seat sizes it up for one decision."""

from functools import cached_property

from wartable_games.battletech.bots import worth
from wartable_games.battletech.bots.firepower import Armoury, Guns, damage_by_range, firepower, usual_heat
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.terms import Side
from wartable_games.battletech.rules.units import condition

FIREPOWER_OF_A_TON = 0.04  # in kicks and charges
HOPELESS = 0.07  # a `share`: 1 unit against between 3 and 4 like it


class Situation:
    def __init__(self, battle: Battle, seat: str, armoury: Armoury, *, fights_on: bool = False) -> None:
        self.battle, self.seat, self.armoury, self.fights_on = battle, seat, armoury, fights_on
        self._guns: dict[str, Guns] = {}
        self._points: dict[tuple[str, Side], float] = {}

    @cached_property
    def enemies(self) -> list[Unit]:
        """With the hidden ones, and without those that this phase's hits have already destroyed."""
        hostile = (unit for unit in self.battle.fighting if self.battle.are_enemies(self.seat, unit.seat))
        return [unit for unit in hostile if not condition.is_destroyed(unit.design, unit.sheet)]

    @cached_property
    def targets(self) -> list[Unit]:
        return [unit for unit in self.enemies if unit.place and not unit.hidden]

    @cached_property
    def friends(self) -> list[Unit]:
        """With the seat's own units."""
        return [unit for unit in self.battle.fighting if not self.battle.are_enemies(self.seat, unit.seat)]

    def guns(self, unit: Unit) -> Guns:
        if unit.name not in self._guns:
            self._guns[unit.name] = self.armoury.guns_of(unit)
        return self._guns[unit.name]

    def firepower(self, unit: Unit) -> float:
        return firepower(self.guns(unit), usual_heat(unit))

    def damage_by_range(self, unit: Unit) -> dict[int, float]:
        return damage_by_range(self.guns(unit), usual_heat(unit))

    def worth_of_a_point(self, unit: Unit, side: Side) -> float:
        if not (known := self._points.get((unit.name, side))):
            known = self._points[unit.name, side] = worth.worth_of_a_point(unit, side, self.firepower(unit))
        return known

    def strength(self, units: list[Unit]) -> float:
        """The damage that they do in a turn, times what they can take: so two like units are four times one."""
        deal = sum(self.firepower(unit) + FIREPOWER_OF_A_TON * unit.design.tons for unit in units)
        return deal * sum(map(worth.toughness, units))

    @cached_property
    def opposition(self) -> float:
        """The strength of the strongest enemy, with its allies. Enemies of each other don't add up."""
        seats, hostile = {unit.seat for unit in self.enemies}, self.battle.are_enemies
        camps = ([unit for unit in self.enemies if not hostile(seat, unit.seat)] for seat in seats)
        return max(map(self.strength, camps), default=0)

    @cached_property
    def share(self) -> float:
        """The value of the position: from 0 to 1, its side's part of its own strength and the opposition's."""
        if result := self.battle.result:
            return float(self.seat in result.winners) if result.winners else 0.5
        ours = self.strength(self.friends)
        return ours / (ours + self.opposition) if ours else 0

    @property
    def is_hopeless(self) -> bool:
        """Never before the first damage: an enemy may yet go away."""
        return not self.fights_on and bool(self.battle.last_damage) and self.share < HOPELESS

    def is_needed(self, unit: Unit) -> bool:
        """Whether a battle that its side is winning would be lost without it."""
        rest = [each for each in self.friends if each is not unit and not self._why_beaten(each)]
        return self.share > 0.5 and self.strength(rest) < self.opposition

    def why_withdraw(self, unit: Unit) -> str | None:
        because = self._why_beaten(unit)
        return None if self.fights_on or not because or self.is_needed(unit) else because

    def _why_beaten(self, unit: Unit) -> str | None:
        """A 'Mech that has lost only its weapons can still kick, until its armor is breached."""
        if because := worth.why_crippled(unit):
            return because
        brawls = unit.design.kind == "mech" and unit.sheet.structure == unit.design.structure
        disarmed = not (self.guns(unit).each or unit.stunned or unit.jammed or unit.sheet.malfunctions)
        return "it has nothing left to fire" if disarmed and not brawls and self.battle.last_damage else None
