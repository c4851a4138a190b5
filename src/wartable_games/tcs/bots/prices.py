"""What the lab can price: the shipped profiles, and those of the setup."""

from random import Random

from msgspec.structs import replace

from wartable.bots.price_list import Forces, PriceList, Thing
from wartable.engine.state import Setup
from wartable_games.tcs.bots.worth import points_left
from wartable_games.tcs.rules.profiles import shipped
from wartable_games.tcs.rules.setup import Entrant, Force
from wartable_games.tcs.rules.state import Battle
from wartable_games.tcs.rules.tables import fielded

GROUPS = {"infantry": "Squads", "aerial": "Ships", "vehicle": "Vehicles"}


class BattlePrices(PriceList[Battle]):
    def stock(self) -> list[Thing]:
        state = self.rules.set_up(self.setup)
        others = {name: fielded(profile, state.tables) for name, profile in shipped().profiles.items()}
        own = {unit.profile.name: unit.profile for unit in state.units.values()}
        return [
            Thing(name, GROUPS[profile.kind], profile.points, profile)
            for name, profile in (others | own).items()
            if self.setup.mode != "space" or profile.kind == "aerial"
        ]

    def terms(self) -> str:
        return "Forces are drawn from the shipped profiles and the setup's, and fight on its table."

    def setup_for(self, forces: Forces, chance: Random) -> Setup:
        both = [Force(seat, [Entrant(each.unit) for each in force]) for seat, force in forces.items()]
        setup: Setup = replace(self.setup, forces=both)
        return setup

    def share_left(self, state: Battle, seat: str) -> float:
        units = [unit for unit in state.units.values() if unit.seat == seat]
        return sum(map(points_left, units)) / sum(unit.profile.points for unit in units)
