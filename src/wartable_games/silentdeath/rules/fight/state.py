"""Where things are in a battle that the referee runs. What has happened to a ship is on its display."""

from typing import Literal

from msgspec import Struct

from wartable.hexes.grid import Hex

Step = Literal["setup", "movement", "fire", "over"]


class Place(Struct, frozen=True, gc=False):
    hex: Hex
    facing: int
    came_from: Hex  # in its last move


class Torpedo(Struct, frozen=True):
    ship: str  # that launched it
    weapon: str
    gunnery: int
    target: str
    hex: Hex
    fuel: int  # turns in which it can still chase


class Fight(Struct):
    step: Step = "setup"
    places: dict[str, Place] = {}  # of the ships that are on the map
    wrecks: dict[str, Hex] = {}
    victors: dict[str, str] = {}  # by wreck: the ship that destroyed it
    torpedoes: list[Torpedo] = []
    movers: list[str] = []  # players, in the order in which they set up, or once for each ship that they have to move
    to_move: list[str] = []  # ships
    to_fire: list[str] = []  # ships, in order
    delegated: list[str] = []  # players who leave their ships to a bot

    def ship_at(self, place: Hex) -> str | None:
        for ship, each in self.places.items():
            if each.hex == place:
                return ship
        return None
