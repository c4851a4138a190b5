"""What the lab can price. A battle is the first session of a campaign, in which both sides go Sweep."""

from collections.abc import Iterator
from functools import cached_property
from math import ceil
from random import Random

from msgspec.structs import replace

from wartable.bots.price_list import Fighter, Forces, PriceList, Thing
from wartable.engine.orders import Order
from wartable.engine.state import ORGANISER, Setup
from wartable_games.silentdeath.rules.catalogue import Category, ShipClass
from wartable_games.silentdeath.rules.limits import Operation
from wartable_games.silentdeath.rules.operations import ChooseOperation, CommitShips
from wartable_games.silentdeath.rules.position import Position, ShipRow
from wartable_games.silentdeath.rules.setup import Entrant
from wartable_games.silentdeath.rules.sides import CallSession
from wartable_games.silentdeath.rules.state import Campaign

USUAL_SKILL = 5
OTHER_SKILLS = (3, 4, 6, 7, 8)


def _ship(design: ShipClass) -> Thing:
    gunners = (USUAL_SKILL,) * design.gunners
    row = ShipRow(ship_class=design.name, piloting=USUAL_SKILL, gunnery=USUAL_SKILL, gunners=gunners)
    return Thing(design.name, "Ship classes", design.points + sum(row.skills), row)


def _row(fighter: Fighter, seat: str) -> ShipRow:
    row: ShipRow = replace(fighter.unit, player=seat, **(fighter.upgrade or {}))
    return row


class CampaignPrices(PriceList[Campaign]):
    currency = "TPV"

    @cached_property
    def _campaign(self) -> Campaign:
        """Before anything is bought."""
        return self.rules.set_up(replace(self.setup, position=None))

    def stock(self) -> list[Thing]:
        """One escort would outweigh the rest of a force."""
        classes = list(self._campaign.classes.values())
        return list(map(_ship, [each for each in classes if each.category is not Category.ESCORT] or classes))

    def things(self) -> list[Thing]:
        skills = [
            Thing(f"{skill.capitalize()} {level}", "Skills", level - USUAL_SKILL, {skill: level}, self.force_size)
            for skill in ("gunnery", "piloting")
            for level in OTHER_SKILLS
        ]
        return [*skills, *map(_ship, self._campaign.classes.values())]

    def terms(self) -> str:
        return (
            f"Forces are fighters and gunboats on a Sweep, in our stand-in for a battle. Every skill is {USUAL_SKILL}: "
            "a ship's price includes its crew, and a pilot's skill is counted from there."
        )

    def setup_for(self, forces: Forces, chance: Random) -> Setup:
        """A fleet is its force several times over, since only a part of it may fly."""
        campaign = self._campaign
        times = ceil(100 / max(min(campaign.tables.percent.values()), 1))
        ships = [_row(each, seat) for seat, force in forces.items() for each in [*force] * times]
        players = list(map(Entrant, forces, campaign.houses))
        options = replace(self.setup.options, full_house="never")
        setup: Setup = replace(self.setup, players=players, options=options, position=Position(1, ships=ships))
        return setup

    def opening(self, state: Campaign, forces: Forces, chance: Random) -> Iterator[tuple[str, Order[Campaign]]]:
        yield ORGANISER, CallSession(sides=[[seat] for seat in forces])
        for seat in forces:
            yield seat, ChooseOperation(Operation.SWEEP)
        for seat, force in forces.items():
            yield seat, CommitShips([ship.id for ship in state.ships_of(seat)[: len(force)]])

    def is_over(self, state: Campaign) -> bool:
        return state.session.reckoning is not None

    def share_left(self, state: Campaign, seat: str) -> float:
        """Of its TPV, with a damaged ship counted in part."""
        night = state.session
        force, lost = night.forces[seat], night.reckoning.lost if night.reckoning else []
        afloat = [state.ships[ship] for ship in force if ship not in lost and ship in state.ships]
        left = sum(night.values[ship.id] * (1 - ship.damage / state.design(ship).boxes) for ship in afloat)
        return left / sum(night.values[ship] for ship in force)
