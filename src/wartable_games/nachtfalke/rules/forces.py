"""Several units at once, all or none: a force that is bought, or one that has been fighting on paper."""

from collections import Counter
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted
from wartable_games.nachtfalke.rules.abilities import why_not_together
from wartable_games.nachtfalke.rules.blueprints import Scars
from wartable_games.nachtfalke.rules.checks import why_cant_pay, why_no_room
from wartable_games.nachtfalke.rules.reconciling import take_stock
from wartable_games.nachtfalke.rules.shop import RULE, Buy
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.tables import MOST_WOUNDS
from wartable_games.nachtfalke.rules.terms import AmmoTons, Damage, Kind
from wartable_games.nachtfalke.rules.unit_corrections import AddUnit
from wartable_games.nachtfalke.rules.units import Talent

SOME = Meta(min_length=1, max_length=200)


def _why_too_many_fighters(state: Campaign, seat: str, more: int) -> Refusal | None:
    room = max(state.tables.force_limit - len(state.force(seat)), 0)
    if more <= room:
        return None
    return Refusal(f"That is {counted(more, 'unit')}, and {seat} has room for {room}.", "nachtfalke.force_size")


class BuyForce(Order[Campaign]):
    units: Annotated[list[Buy], SOME]

    def price(self, state: Campaign, seat: str) -> int:
        return sum(unit.price(state, state.players[seat].faction) for unit in self.units)

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        for unit in self.units:
            if refusal := unit.why_not(state, seat):
                return Refusal(f"{unit.name}: {refusal.reason}", refusal.rule) if unit.name else refusal
        return why_no_room(state, seat, len(self.units)) or why_cant_pay(state, seat, self.price(state, seat), RULE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        for unit in self.units:
            unit.carry_out(state, seat, table)

    def describe(self, state: Campaign) -> str:
        return f"Buy {counted(len(self.units), 'unit')}"


class Veteran(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A unit in the state that earlier battles have left it in."""

    unit: AddUnit
    damage: Damage = Damage.NONE
    headless: bool = False
    ballistic: AmmoTons = 0
    missile: AmmoTons = 0
    wounds: Annotated[int, Meta(ge=0, le=MOST_WOUNDS)] = 0  # with enough to kill, it has no pilot
    scars: Scars = ()
    abilities: list[Talent] = []

    def why_not(self, state: Campaign) -> Refusal | None:
        if self.unit.kind is not Kind.MECH and (self.headless or self.damage in (Damage.CRIPPLED, Damage.DESTROYED)):
            return Refusal("Only a 'Mech can be headless or crippled, or be kept as a wreck.", "nachtfalke.repairs")
        if self.headless and self.damage in (Damage.NONE, Damage.DAMAGED):
            return Refusal("A headless 'Mech is crippled or destroyed.", "nachtfalke.ruling.19")
        return why_not_together(state, self.abilities)

    def has_pilot(self, state: Campaign) -> bool:
        return not self.unit.empty and self.wounds < state.tables.lethal_wounds

    def can_fight(self, state: Campaign) -> bool:
        return not self.headless and self.damage is not Damage.DESTROYED and self.has_pilot(state)


class AddForce(Order[Campaign]):
    by_organiser = True
    units: Annotated[list[Veteran], SOME]

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        for each in self.units:
            if refusal := each.unit.why_impossible(state) or each.why_not(state):
                return Refusal(f"{each.unit.name}: {refusal.reason}", refusal.rule) if each.unit.name else refusal
        fighters = Counter(each.unit.owner for each in self.units if each.can_fight(state))
        refusals = (_why_too_many_fighters(state, owner, more) for owner, more in fighters.items())
        return next(filter(None, refusals), None)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        for each in self.units:
            unit = each.unit.place(state, table)
            unit.damage, unit.headless, unit.scars = each.damage, each.headless, each.scars
            unit.ballistic, unit.missile = each.ballistic, each.missile
            if unit.pilot and each.has_pilot(state):
                unit.pilot.wounds, unit.pilot.abilities = each.wounds, list(each.abilities)
            else:
                unit.pilot = None
        take_stock(state, table, list(dict.fromkeys(each.unit.node for each in self.units)))

    def describe(self, state: Campaign) -> str:
        return f"Add {counted(len(self.units), 'unit')}"
