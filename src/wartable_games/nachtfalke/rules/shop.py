"""Buying and selling units."""

from wartable.engine.orders import Order
from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import listed, quoted
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.blueprints import Blueprint, Design
from wartable_games.nachtfalke.rules.checks import (
    why_besieged,
    why_cant_pay,
    why_no_base,
    why_no_income,
    why_no_room,
    why_not_allocating,
    why_not_own,
    why_not_sold,
)
from wartable_games.nachtfalke.rules.control import dismount, tell_apart
from wartable_games.nachtfalke.rules.pilots import hire
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Damage, Faction, Kind, Rating, Tons
from wartable_games.nachtfalke.rules.treasury import book
from wartable_games.nachtfalke.rules.units import Unit

RULE = "nachtfalke.construction"
INNER_SPHERE_SQUAD = 4  # troopers


def open_bases(state: Campaign, seat: str) -> list[str]:
    """The player's bases that no enemy stands on."""
    return [base for base in state.bases_of(seat) if not why_besieged(state, seat, base, "buy units")]


def why_nowhere_to_buy(state: Campaign, seat: str) -> Refusal | None:
    if open_bases(state, seat):
        return None
    return why_no_base(state, seat, "buy units") or why_besieged(state, seat, state.bases_of(seat)[0], "buy units")


class NewUnit(Order[Campaign]):
    """A unit and its pilot, as ordered. Names that are left out are made up."""

    kind: Kind
    tons: Tons | None = None
    name: Name | None = None
    pilot: Name | None = None
    rating: Rating = Rating.ULTRA_GREEN
    omni: bool = False
    rides: bool = True  # for battle armor: it can ride an OmniMech
    blueprint: Blueprint | None = None
    design: Design | None = None

    @property
    def given_name(self) -> str | None:
        return self.name or (self.design if isinstance(self.design, str) else None)

    def why_not_design(self, state: Campaign, faction: Faction) -> Refusal | None:
        if self.design is None:
            return None
        if refusal := state.why_not_design(self.design, self.kind, self.tons, faction.tech):
            return refusal
        is_shipped_squad = self.kind is Kind.BATTLE_ARMOR and isinstance(self.design, str)
        if is_shipped_squad and faction is Faction.IS and state.troopers_in(self.design) > INNER_SPHERE_SQUAD:
            return Refusal("Only ComStar and the Word of Blake buy the larger squads.", "nachtfalke.ruling.5")
        return None

    def why_not_omni(self) -> Refusal | None:
        if self.omni and self.kind is not Kind.MECH:
            return Refusal("Only a 'Mech can be an OmniMech.", "nachtfalke.ruling.12")
        return None

    def build(self, state: Campaign, seat: str, node: str, faction: Faction) -> Unit:
        player = state.players[seat]
        player.units_built += 1
        state.clock += 1
        unit = Unit(
            id=f"{player.letter}{player.units_built}",
            given_name=self.given_name or f"{costs.class_name(self.kind, self.tons)} {player.units_built}",
            owner=seat,
            node=node,
            kind=self.kind,
            tons=self.tons,
            tech=faction.tech,
            price=costs.price(state.tables, self.kind, self.tons, faction),
            pilot=hire(state, seat, self.kind, self.rating, self.pilot),
            omni=self.omni,
            rides=self.rides and self.kind is Kind.BATTLE_ARMOR,
            arrived=state.clock,
            blueprint=self.blueprint,
            design_key=state.keep_design(self.design) if self.design else "",
        )
        tell_apart(state, unit)
        state.units[unit.id] = unit
        return unit


class Buy(NewUnit):
    node: str | None = None  # by default, the buyer's first open base

    def price(self, state: Campaign, faction: Faction) -> int:
        return costs.price(state.tables, self.kind, self.tons, faction) + state.tables.ratings[self.rating].wp

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return why_not_allocating(state, seat) or self.why_not_for_sale(state, seat)

    def why_not_for_sale(self, state: Campaign, seat: str) -> Refusal | None:
        faction = state.players[seat].faction
        return (
            why_not_sold(state, seat, self.kind, self.tons)
            or self.why_not_omni()
            or self.why_not_design(state, faction)
            or self._why_not_there(state, seat)
            or why_no_room(state, seat)
            or why_cant_pay(state, seat, self.price(state, faction), RULE)
        )

    def _why_not_there(self, state: Campaign, seat: str) -> Refusal | None:
        if self.node in state.nodes and state.nodes[self.node].is_base_for(seat):
            return why_besieged(state, seat, self.node, "buy units")
        if (refusal := why_nowhere_to_buy(state, seat)) or self.node is None:
            return refusal
        bases = listed(open_bases(state, seat), "or")
        return Refusal(f"New units appear at a base of yours: {bases}.", "nachtfalke.ruling.21")

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        faction = state.players[seat].faction
        unit = self.build(state, seat, self.node or open_bases(state, seat)[0], faction)
        assert unit.pilot
        facts = {"unit": unit.name, "design": unit.design, "node": unit.node, "pilot": unit.pilot.name}
        template = "{seat} buys {unit} ({design}) at {node}, with {pilot}, {skills}"
        book(state, table, seat, -self.price(state, faction), template, skills=str(unit.pilot.skills), **facts)

    def describe(self, state: Campaign) -> str:
        what = f"Buy {self.given_name or costs.design_name(self.kind, self.tons)}"
        buyer = state.nodes[self.node].owner if self.node else None
        return f"{what} at {self.node} ({self.price(state, state.players[buyer].faction)} WP)" if buyer else what


class Sell(Order[Campaign]):
    unit: str

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_allocating(state, seat) or why_not_own(state, seat, self.unit):
            return refusal
        if refusal := why_no_income(state, seat):
            return refusal
        unit = state.units[self.unit]
        fit = unit.damage in (Damage.NONE, Damage.DAMAGED)
        if state.options.sell_at == "base" and fit and not state.nodes[unit.node].is_base_for(seat):
            reason = f"{unit.name} is neither crippled nor destroyed, so it sells only at a base of yours."
            return Refusal(reason, "nachtfalke.ruling.23")
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        unit = state.units.pop(self.unit)
        dismount(state, unit)
        book(state, table, seat, state.sale_value(unit), "{seat} sells {unit}", unit=unit.name)

    def describe(self, state: Campaign) -> str:
        unit = state.units[self.unit]
        return f"Sell {unit.name} (+{state.sale_value(unit)} WP)"


class Rename(Order[Campaign]):
    unit: str
    name: Name | None = None
    pilot: Name | None = None

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_own(state, seat, self.unit):
            return refusal
        if self.pilot and not state.units[self.unit].pilot:
            return Refusal(f"{state.units[self.unit].name} has no pilot.", "nachtfalke.ruling.24")
        return None if self.name or self.pilot else Refusal("Give a new name.", "referee.orders")

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        for named, name in ((unit, self.name), (unit.pilot, self.pilot)):
            if named and name and name != named.name:
                old, named.name = named.name, name
                tell_apart(state, unit)
                if named.name != old:
                    table.say("{seat} renames {old} to {new}.", seat=seat, old=old, new=named.name)


class RenamePilot(Order[Campaign]):
    """In a unit, or among the spares."""

    pilot: str
    name: Name

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if any(pilot.id == self.pilot for pilot in state.pilots_of(seat)):
            return None
        return Refusal(f"You have no pilot {quoted(self.pilot)}.", "referee.orders")

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        pilot = next(pilot for pilot in state.pilots_of(seat) if pilot.id == self.pilot)
        table.say("{seat} renames {old} to {new}.", seat=seat, old=pilot.name, new=self.name)
        pilot.name = self.name
