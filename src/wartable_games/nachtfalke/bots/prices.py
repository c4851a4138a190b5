"""What the lab can price. A battle is laid out in a campaign, and fought across its bridge."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial
from random import Random
from typing import Any, ClassVar

from msgspec.structs import replace

from wartable.bots.bot import Bot, Choices, Decision
from wartable.bots.price_list import Bots, Fighter, Forces, PriceList, Thing
from wartable.engine.orders import Order
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import Setup
from wartable_games.battletech.bots import PLAYBOOK as BATTLETECH
from wartable_games.battletech.bots.worth import points_left
from wartable_games.battletech.rules.units.equipment import Weapon
from wartable_games.battletech.rules.units.stand_ins import shipped_designs
from wartable_games.mechops.bots import PLAYBOOK as MECHOPS
from wartable_games.nachtfalke.bridges.agreeing import bots_agreement
from wartable_games.nachtfalke.bridges.battletech.designs import stand_in
from wartable_games.nachtfalke.bridges.battletech.shipped import order_for
from wartable_games.nachtfalke.bridges.fighting import InFight
from wartable_games.nachtfalke.bridges.games import fights
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.geography import Edge
from wartable_games.nachtfalke.rules.position import Position
from wartable_games.nachtfalke.rules.roster import UnitRow
from wartable_games.nachtfalke.rules.setup import Entrant
from wartable_games.nachtfalke.rules.sides import ChooseEdge
from wartable_games.nachtfalke.rules.terms import Ability, Kind, Rating

USUAL_PILOT = Rating.REGULAR
RATED_PILOTS = 2  # of a force; with all four, the best ratings would lie beyond the budgets


class Fighting(Bot[LinkedCampaign]):
    """A battle game's own bot, which never concedes to save its units for a later turn."""

    def __init__(self, bot: type[Bot[Any]], chance: Random) -> None:
        self.bot = bot(chance)

    def decide(self, view: LinkedCampaign, choices: Choices[LinkedCampaign]) -> Decision[LinkedCampaign]:
        [(node, (bridge, _))] = fights(view).items()
        fight = bridge.as_known(view, node, choices.seat)
        move = self.bot.decide(fight, Choices(bridge.rules, fight, choices.seat, fights_on=True))
        return Decision(InFight(node, move.order))


class CampaignPrices(PriceList[LinkedCampaign]):
    currency = "WP"
    ways: ClassVar = {"mechops": "Mech Operations (quick)", "battletech": "BattleTech (slow)"}

    def __init__(self, rules: RuleSet[LinkedCampaign], bots: Bots[LinkedCampaign], setup: Any, way: str) -> None:
        playbook = MECHOPS if way == "mechops" else BATTLETECH
        fighting = {name: partial(Fighting, bot) for name, bot in playbook.bots.items()}
        super().__init__(rules, fighting, replace(setup, options=replace(setup.options, battles=way)), way)
        self.faction = setup.players[0].faction

    @cached_property
    def _campaign(self) -> LinkedCampaign:
        """Before anything is bought."""
        return self.rules.set_up(replace(self.setup, players=self.setup.players[:2], position=None))

    def _unit(self, name: str, group: str, kind: Kind, tons: float | None, design: str | None = None) -> Thing:
        tables = self._campaign.tables
        price = costs.price(tables, kind, tons, self.faction) + tables.ratings[USUAL_PILOT].wp
        return Thing(name, group, price, UnitRow(kind=kind, tons=tons, name=design, rating=USUAL_PILOT))

    def _units(self) -> list[Thing]:
        sold = (row for row in costs.CATALOGUE if not costs.why_not_sold_to(self.faction, *row, starred_for_all=True))
        return [self._unit(costs.design_name(*row), "Units", *row) for row in sold]

    def _designs(self) -> list[Thing]:
        orders = {name: order_for(design) for name, design in shipped_designs().items()}
        return [
            self._unit(name, "Designs", order.kind, order.tons, name)
            for name, order in orders.items()
            if not order.why_not_design(self._campaign, self.faction)
        ]

    def stock(self) -> list[Thing]:
        mechs = (unit for unit in self._units() if unit.what.kind is Kind.MECH)
        return [unit for unit in mechs if unit.what.tons <= costs.HEAVIEST_ASSAULT_MECH]

    def things(self) -> list[Thing]:
        tables = self._campaign.tables
        abilities = [
            Thing(row.name, "Abilities", row.wp, ability, 1 if ability is Ability.TACTICAL_GENIUS else self.force_size)
            for ability, row in tables.abilities.items()
        ]
        ratings = [
            Thing(row.name, "Ratings", row.wp - tables.ratings[USUAL_PILOT].wp, rating, RATED_PILOTS)
            for rating, row in tables.ratings.items()
            if rating is not USUAL_PILOT
        ]
        return [*abilities, *ratings, *self._units(), *(self._designs() if self.way == "battletech" else ())]

    def terms(self) -> str:
        game = "Mech Operations, with our stand-ins for cards and abilities" if self.way == "mechops" else "BattleTech"
        return (
            f"Forces are {self.faction.label} 'Mechs, and fight as {game}. "
            "Pilots are Regular: a unit's price includes one, and a rating's is counted from there."
        )

    def _row(self, fighter: Fighter) -> UnitRow:
        row: UnitRow = fighter.unit
        if not isinstance(fighter.upgrade, Ability):
            return replace(row, rating=fighter.upgrade or row.rating)
        weapon = f" ({self._main_weapon(row)})" if fighter.upgrade is Ability.WEAPON_SPECIALIST else ""
        return replace(row, abilities=(fighter.upgrade.value.replace("_", " ") + weapon,))

    def _main_weapon(self, row: UnitRow) -> str:
        """The kind that does most of its damage."""
        damage: Counter[str] = Counter()
        for item in stand_in(row.kind, row.tons, self.faction.tech).equipment.values():
            if isinstance(item, Weapon):
                damage[item.name] += item.damage * item.rack
        return damage.most_common(1)[0][0]

    def setup_for(self, forces: Forces, chance: Random) -> Setup:
        node = chance.choice(list(self._campaign.nodes))
        units = [replace(self._row(each), player=seat, node=node) for seat, force in forces.items() for each in force]
        players = [Entrant(seat, self.faction) for seat in forces]
        setup: Setup = replace(self.setup, players=players, position=Position(1, "combat", units=units))
        return setup

    def opening(
        self, state: LinkedCampaign, forces: Forces, chance: Random
    ) -> Iterator[tuple[str, Order[LinkedCampaign]]]:
        [node], [_, attacker] = state.battles, forces
        yield attacker, ChooseEdge(node, chance.choice(list(Edge)))
        for seat in forces:
            yield seat, bots_agreement(state, state.battles[node])

    def is_over(self, state: LinkedCampaign) -> bool:
        return any(battle.filing for battle in state.battles.values())

    def share_left(self, state: LinkedCampaign, seat: str) -> float:
        """Of its armor and structure."""
        [(_, link)] = fights(state).values()
        units = [unit for unit in link.fight.units.values() if unit.seat == seat]
        if self.way == "mechops":
            left = sum(unit.health for unit in units if unit.status == "fighting")
            return float(left / sum(unit.card.armor + unit.card.structure for unit in units))
        whole = sum(sum(unit.design.armor.values()) + sum(unit.design.structure.values()) for unit in units)
        return float(sum(map(points_left, units)) / whole)
