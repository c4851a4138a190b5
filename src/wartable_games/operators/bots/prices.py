"""What the lab can price: the models of the setup's forces, in a Confrontation."""

from random import Random

from msgspec.structs import replace

from wartable.bots.price_list import Forces, PriceList, Thing
from wartable.engine.state import Setup
from wartable_games.operators.rules.forces import Force
from wartable_games.operators.rules.setup import Side
from wartable_games.operators.rules.state import Mission, Scenario


class MissionPrices(PriceList[Mission]):
    currency = "PV"
    force_size = 6

    def stock(self) -> list[Thing]:
        profiles = dict.fromkeys(model.profile for model in self.rules.set_up(self.setup).models.values())
        names = [each.name for each in profiles]
        return [
            Thing(each.name if names.count(each.name) == 1 else f"{each.name} {place}", "Models", each.pv, each)
            for place, each in enumerate(profiles, 1)
        ]

    def terms(self) -> str:
        return "Models are drawn from both of the setup's forces, and meet in a Confrontation, by quick combat."

    def setup_for(self, forces: Forces, chance: Random) -> Setup:
        mixed = [Force(seat, "Mixed", tuple(each.unit for each in force), 0) for seat, force in forces.items()]
        sides = [Side(force.name, force, agrees_to_vehicles=True) for force in mixed]
        numbers = replace(self.setup.numbers, pv_limit=max(force.pv for force in mixed))
        setup: Setup = replace(self.setup, sides=sides, scenario=Scenario.CONFRONTATION, attacker=None, numbers=numbers)
        return setup

    def share_left(self, state: Mission, seat: str) -> float:
        models = [model for model in state.models.values() if model.seat == seat]
        left = sum(model.profile.pv for model in models if model.status != "destroyed")
        return left / sum(model.profile.pv for model in models)
