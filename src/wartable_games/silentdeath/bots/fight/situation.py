"""How a battle stands for one player: who is stronger, who is ahead, and what each ship is worth."""

from copy import copy
from functools import cached_property

from msgspec.structs import replace

from wartable.engine.dice import SeededRoller
from wartable.engine.table import QuietTable
from wartable.hexes.grid import Hex, coordinates, distance
from wartable_games.silentdeath.bots.fight.firepower import Gunfire
from wartable_games.silentdeath.bots.strength import in_battle
from wartable_games.silentdeath.rules import battle
from wartable_games.silentdeath.rules.display import Display, display_of
from wartable_games.silentdeath.rules.fight.board import TOWARDS_THE_ENEMY, hexsides
from wartable_games.silentdeath.rules.fight.checks import fight_of
from wartable_games.silentdeath.rules.fight.firing import enemies
from wartable_games.silentdeath.rules.fight.flying import handling
from wartable_games.silentdeath.rules.fight.shots import mean_damage, torpedo_shot
from wartable_games.silentdeath.rules.fight.torpedoes import weapon_of
from wartable_games.silentdeath.rules.limits import Operation
from wartable_games.silentdeath.rules.points import is_twice
from wartable_games.silentdeath.rules.reckoning import reckon
from wartable_games.silentdeath.rules.state import Campaign, Reckoning

NO_DICE = QuietTable(SeededRoller(0))  # a reckoning rolls none
LOST_ANYWAY = 0.1  # of its TPV: what is at stake in a ship that can't get home
BOLD, LEVEL, CAREFUL = 0.35, 0.5, 0.9  # what a point lost counts for, against a point inflicted


class Situation:
    """It is worked out afresh for each decision."""

    def __init__(self, state: Campaign, seat: str, *, fights_on: bool = False) -> None:
        self.fights_on = fights_on
        self.state, self.night, self.fight, self.rules = state, state.session, fight_of(state), state.tables.fight
        self.side, self.operation = self.night.side_of(seat), self.night.operations[seat]
        self.turns_left = battle.length(state) - self.night.turn  # after this one
        self.displays = {ship: display_of(state, state.ships[ship]) for ship in self.fight.places}
        self.enemies = enemies(state, seat)
        self.friends = [ship for ship in self.displays if ship not in self.enemies]
        self.torpedoes = self.fight.torpedoes
        self.gunfire = Gunfire(self.rules, self.displays)

    def as_flown(self, state: Campaign, seat: str) -> "Situation":
        """Later in the same movement, for any player of the same side. Only the places are looked at afresh."""
        later = copy(self)
        later.state, later.night, later.fight = state, state.session, fight_of(state)
        later.operation, places = self.night.operations[seat], later.fight.places
        later.enemies = [ship for ship in self.enemies if ship in places]
        later.friends = [ship for ship in self.friends if ship in places]
        return later

    @cached_property
    def reckoning(self) -> Reckoning:
        """As the rules would have it if the battle ended now."""
        night = replace(self.night)
        reckon(replace(self.state, session=night), NO_DICE)
        assert night.reckoning
        return night.reckoning

    def torpedo_damage(self, ship: str, at: Hex, slow: bool) -> float:
        """What those that chase a ship would do to it there, on average."""
        chasing = ((each, weapon_of(self.state, each)) for each in self.torpedoes if each.target == ship)
        return sum(
            float(mean_damage(torpedo_shot(self.rules, weapon, torpedo.gunnery, self.displays[ship], slow).attack))
            for torpedo, weapon in chasing
            if distance(torpedo.hex, at) <= weapon.speed
        )

    def operation_of(self, ship: str) -> Operation:
        return self.night.operations[self.state.ships[ship].owner]

    def way_out(self, side: int, start: Hex, facing: int, turn_cost: int) -> int:
        """The drive that it takes to turn to a side's own edge, and fly straight off it."""
        row = coordinates(start)[1] // 2
        rows = row if side else self.rules.rows + 1 - row
        return rows + turn_cost * hexsides(facing, TOWARDS_THE_ENEMY[1 - side])

    def _could_get_out(self, display: Display) -> bool:
        ship = display.ship
        if self.operation_of(ship.id) is not Operation.OFFENSIVE or not display.pilot:
            return False
        (drive, turn_cost), place = handling(self.state, ship.id), self.fight.places[ship.id]
        way = self.way_out(self.night.side_of(ship.owner), place.hex, place.facing, turn_cost)
        return way - turn_cost <= drive * (self.turns_left + (ship.id in self.fight.to_move))

    @cached_property
    def stranded(self) -> set[str]:
        """The ships on the map, of both sides, that won't get home."""
        lost = self.reckoning.lost
        return {ship for ship, display in self.displays.items() if ship in lost and not self._could_get_out(display)}

    @cached_property
    def prizes(self) -> list[str]:
        """Enemy ships that our side captures, if it keeps the field."""
        return [ship for ship in self.reckoning.prizes if ship in self.enemies]

    def stake(self, ship: str) -> float:
        """The TPV that is won or lost by destroying a ship."""
        if ship in self.prizes:
            return 0
        return self.night.values[ship] * (LOST_ANYWAY if ship in self.stranded else 1)

    @cached_property
    def casualties(self) -> tuple[int, int]:
        """The TPV inflicted and taken."""
        lost = [0, 0]
        for ship in self.reckoning.lost:
            if ship in self.stranded or ship not in self.displays:
                lost[self.night.side_of(self.state.ships[ship].owner)] += self.night.values[ship]
        return lost[1 - self.side], lost[self.side]

    @cached_property
    def caution(self) -> float:
        """Twice the enemy's casualties earn the most, and fewer than theirs earn nothing however few they are."""
        inflicted, taken = self.casualties
        return CAREFUL if is_twice(inflicted, taken) else BOLD if inflicted < taken else LEVEL

    @cached_property
    def share_of_strength(self) -> float:
        """Our side's, of all that is on the map."""
        ours, theirs = (
            sum(in_battle(self.rules, self.displays[ship]) for ship in side) for side in (self.friends, self.enemies)
        )
        return ours / (ours + theirs) if ours else 0
