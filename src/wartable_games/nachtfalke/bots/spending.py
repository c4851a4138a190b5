"""Allocation. New units, repairs, training and abilities are all weighed alike: by the power that a WP buys."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from math import pow

from msgspec import Struct

from wartable.bots.bot import Decision, Ideas
from wartable.engine.orders import Order
from wartable_games.nachtfalke.bots import shopping
from wartable_games.nachtfalke.bots.front import Front
from wartable_games.nachtfalke.bots.strength import ABILITIES, main_weapons, power_if
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.abilities import BuyAbility
from wartable_games.nachtfalke.rules.pilots import Train
from wartable_games.nachtfalke.rules.shop import Sell, open_bases
from wartable_games.nachtfalke.rules.terms import Ability, Damage, Kind, Rating
from wartable_games.nachtfalke.rules.turn import Done
from wartable_games.nachtfalke.rules.units import Talent, Unit
from wartable_games.nachtfalke.rules.workshop import Repair

POOR_ROLL = 8  # a resource roll to count on
GOOD_PACE = 4  # moves
NEARLY_AS_GOOD = 0.8  # rather than buy anything worse, it saves for the best
WORTH_TEACHING = 100  # the least power at which an ability is looked at
A_SLOT = 30  # WP, since a pilot has room for few abilities
LESSONS = (*ABILITIES, Ability.SHARPSHOOTER)
CAN_COME_HOME = 0.7  # how much a unit that can reach its base counts as a guard there


class Outlay(Struct, gc=False):
    merit: float
    wp: int
    order: Order[LinkedCampaign]
    reason: str


class Quartermaster:
    def __init__(self, front: Front) -> None:
        state, seat, doctrine = front.state, front.seat, front.doctrine
        self.front, self.state, self.seat, self.doctrine = front, state, seat, doctrine
        self.force, self.units = front.forces[seat], state.units_of(seat)
        self.room = state.tables.force_limit - state.force_size(seat)
        self.income = state.taxes(seat) + POOR_ROLL * state.tables.wp_per_resource_pip * bool(front.bases[seat])
        self.reserve = max(doctrine.fares * len(self.force) - self.income, 0)
        self.budget = state.players[seat].treasury - self.reserve

    def ideas(self) -> Ideas[LinkedCampaign]:
        outlays = sorted([*self._purchases(), *self._improvements()], key=lambda outlay: -outlay.merit)
        legal = (
            outlay for outlay in outlays if outlay.wp > self.budget or not outlay.order.why_not(self.state, self.seat)
        )
        best = next((outlay.merit for outlay in legal if outlay.wp <= self.budget + self.income), 0)
        yield from self._sales(best)
        saves = self.force and self.front.turns_left > 1 and not self._base_in_danger
        for outlay in outlays:
            if outlay.wp <= self.budget and outlay.merit > (NEARLY_AS_GOOD * best if saves else 0):
                yield Decision(outlay.order, outlay.reason)
        kept = "needed for marching" if self.budget <= 0 < self.reserve else "saved for something better"
        yield Decision(Done(), f"We have bought what is worth its price, and the rest is {kept}.")

    # What a unit is good for

    @cached_property
    def _base_in_danger(self) -> str | None:
        """The last base, if more could reach it next turn than we could bring to hold it."""
        front, base = self.front, self.front.last_base
        if not base or not (threat := front.threats.get(base)):
            return None
        away = front.hops_from([base])
        near = sum(front.power[unit.id] for unit in self.force if 0 < away[unit.node] <= self.state.move_limit(unit))
        return base if front.ours.get(base, 0) + CAN_COME_HOME * near < self.doctrine.garrison * threat.power else None

    @cached_property
    def _one_more(self) -> float:
        """What a unit is worth apart from its power. It falls as units outnumber the nodes that they could take."""
        front = self.front
        near = front.hops_from(name for name, node in self.state.nodes.items() if node.owner == self.seat)
        openings = sum(1 / near.get(node, 1) ** 2 for node in front.wanted)
        return self.doctrine.numbers * min(2 * openings / (len(self.force) + 1), 2) * (1 + (front.turns_left == 1))

    def _pace(self, limit: int) -> float:
        return pow(limit / GOOD_PACE, self.doctrine.pace)

    # What the WP could buy

    def _purchases(self) -> Iterator[Outlay]:
        """The best unit that it can pay for, and the best that it could by next turn."""
        front, doctrine = self.front, self.doctrine
        if self.room < 0 or not (bases := open_bases(self.state, self.seat)):
            return
        base = self._base_in_danger or min(bases, key=lambda base: front.to_the_front.get(base, 0))
        a_place = max(self.budget, 1) / max(self.room, 1)  # the fewer are left, the more each must do
        marches = min(doctrine.marches, 2 * front.turns_left)
        fielded = Counter((unit.kind, costs.unit_class(unit.kind, unit.tons)) for unit in self.force)

        def merit(ware: shopping.Ware) -> float:
            if self._base_in_danger:
                return ware.power / (ware.wp + a_place)
            arrives = ware.moving.limit * front.turns_left >= front.to_the_front.get(base, 0)
            worth = (ware.power + self._one_more) * self._pace(ware.moving.limit) * arrives
            worth *= pow(doctrine.sameness, fielded[ware.kind, ware.unit_class])
            return worth / (ware.wp + marches * ware.moving.wp + a_place)

        on_sale = shopping.wares(self.state, self.seat, doctrine.mounted)
        wares = [ware for ware in on_sale if ware.wp <= self.budget + self.income]
        liked = [
            ware
            for ware in wares
            if ware.rating in doctrine.ratings and ware.unit_class in (doctrine.classes or (ware.unit_class,))
        ]
        ranked = sorted(liked or wares, key=merit, reverse=True)
        why = f"to hold {base} against what could reach it" if self._base_in_danger else "in power and pace"
        for ware in [*ranked[:1], *[ware for ware in ranked if ware.wp <= self.budget][:1]]:
            if not self.room:
                yield from self._making_way(ware, merit(ware))
                continue
            pilot = self.state.tables.ratings[ware.rating].name
            reason = (
                f"{costs.class_name(ware.kind, ware.tons)} with a pilot rated {pilot}: the most for its price {why}."
            )
            order = shopping.order_for(self.state, self.seat, ware, base, doctrine.mounted)
            yield Outlay(merit(ware), ware.wp, order, reason)

    def _improvements(self) -> Iterator[Outlay]:
        for unit in self.units:
            if unit.kind is Kind.MECH and unit.damage is not Damage.NONE:
                yield self._repair(unit)
        for unit in self.force if self.doctrine.schooling else ():
            yield from self._lessons(unit)

    def _repair(self, unit: Unit) -> Outlay:
        state, pilot, order = self.state, unit.pilot, Repair(unit.id)
        rating, talents = (pilot.rating, tuple(pilot.abilities)) if pilot else (Rating.ULTRA_GREEN, ())
        mended, wp = power_if(state, unit, rating, Damage.NONE, talents), order.cost(state)
        if unit.wrecked:
            gain, cost = mended + self._one_more, wp + state.sale_value(unit) + self._fares(unit)
        else:
            gain, cost = mended - power_if(state, unit, rating, unit.damage, talents), wp
        reason = f"For {wp} WP, repairing {unit.name} adds more than anything else that we could buy."
        return Outlay(gain * self._pace(state.move_limit(unit)) / max(cost, 1), wp, order, reason)

    def _fares(self, unit: Unit) -> float:
        """That are still to be paid for a unit which is at the front already."""
        return self.doctrine.marches / 2 * costs.movement(self.state.tables, unit.kind, unit.tons).wp

    def _lessons(self, unit: Unit) -> Iterator[Outlay]:
        state, pilot, power = self.state, unit.pilot, self.front.power[unit.id]
        assert pilot
        talents, liking = tuple(pilot.abilities), self.doctrine.schooling * self._pace(state.move_limit(unit))
        if (rating := pilot.rating.next) and pilot.trained != state.turn:
            wp = costs.training_costs(state.tables)[pilot.rating]
            gain = power_if(state, unit, rating, unit.damage, talents) - power
            reason = f"For {wp} WP, {unit.name} will hit more often and be hit less."
            yield Outlay(liking * gain / max(wp, 1), wp, Train(pilot.id), reason)
        if power < WORTH_TEACHING or len(talents) >= state.tables.abilities_limit:
            return
        for ability in LESSONS:
            row = state.tables.abilities[ability]
            for weapon in main_weapons(state.design_of(unit)) if ability is Ability.WEAPON_SPECIALIST else [""]:
                if (talent := Talent(ability, weapon)) not in talents:
                    gain = power_if(state, unit, pilot.rating, unit.damage, (*talents, talent)) - power
                    reason = f"{row.name} is worth its {row.wp} WP in a unit as strong as {unit.name}."
                    yield Outlay(
                        liking * gain / (row.wp + A_SLOT), row.wp, BuyAbility(pilot.id, ability, weapon or None), reason
                    )

    # What to part with

    def _sales(self, best: float) -> Ideas[LinkedCampaign]:
        """`best` is the merit of the best use for the WP."""
        state = self.state
        for unit in self.units:
            if unit.wrecked and state.sale_value(unit) and self._repair(unit).merit < NEARLY_AS_GOOD * best:
                yield Decision(Sell(unit.id), f"{unit.name} is worth more as scrap than it would be repaired.")
        for unit in self._weakest_first if self.room < 0 else ():
            yield Decision(Sell(unit.id), f"Salvage has taken us past the limit, and {unit.name} is the least loss.")

    @cached_property
    def _weakest_first(self) -> list[Unit]:
        """Of those that take up a place in the force, and that can be sold where they stand."""
        whole = [unit for unit in self.units if not unit.wrecked and not Sell(unit.id).why_not(self.state, self.seat)]
        return sorted(whole, key=lambda unit: self.front.power.get(unit.id, 0))

    def _making_way(self, ware: shopping.Ware, merit: float) -> Iterator[Outlay]:
        for unit in self._weakest_first[:1]:
            if 2 * self.front.power.get(unit.id, 0) < ware.power:
                reason = f"The force is at its limit, so {unit.name} makes way for a better unit."
                yield Outlay(merit, ware.wp, Sell(unit.id), reason)
