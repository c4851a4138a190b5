"""The organiser's corrections."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict, replace

from wartable.engine.corrections import Correction
from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import spaced
from wartable.rulesets.nachtfalke import costs, turn
from wartable.rulesets.nachtfalke.alliances import part, unite
from wartable.rulesets.nachtfalke.checks import why_no_node, why_no_player, why_no_room, why_no_unit
from wartable.rulesets.nachtfalke.control import unseat
from wartable.rulesets.nachtfalke.options import Options
from wartable.rulesets.nachtfalke.pilots import hire, why_not_together
from wartable.rulesets.nachtfalke.shop import NewUnit
from wartable.rulesets.nachtfalke.state import Campaign, Pilot, Prisoner, Talent, Unit
from wartable.rulesets.nachtfalke.terms import WP, AmmoTons, Damage, Faction, Kind, Phase, Rating
from wartable.rulesets.nachtfalke.treasury import book
from wartable.rulesets.nachtfalke.upheaval import take_stock

RULE = "referee.organiser"

Turn = Annotated[int, Meta(ge=1, le=10_000)]
PhaseOfTurn = Literal["resources", "movement", "combat", "allocation"]


class CorrectTreasury(Correction[Campaign]):
    player: str
    change: Annotated[int, Meta(ge=-1_000_000_000, le=1_000_000_000)] | None = None
    wp: WP | None = None  # or set it outright

    def amount(self, state: Campaign) -> int:
        return self.change or 0 if self.wp is None else self.wp - state.players[self.player].treasury

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if (self.change is None) == (self.wp is None):
            return Refusal("Give either a change or a new amount.", RULE)
        if refusal := why_no_player(state, self.player):
            return refusal
        if (treasury := state.players[self.player].treasury) + self.amount(state) < 0:
            return Refusal(f"{self.player} has only {treasury} WP.", RULE)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        template = "Correction: {seat}'s treasury" + (", “{note}”" if self.note else "")
        book(state, table, self.player, self.amount(state), template, note=self.note)


class CorrectOwner(Correction[Campaign]):
    node: str
    owner: str | None = None

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if state.phase is Phase.BASES:
            return Refusal("Wait until every player has chosen a base.", "nachtfalke.setup")
        return why_no_node(state, self.node) or (None if self.owner is None else why_no_player(state, self.owner))

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        state.nodes[self.node].owner = self.owner
        self.announce(table, f"{self.node} is {f'held by {self.owner}' if self.owner else 'neutral'}")
        take_stock(state, table, {self.node} & set(state.battles))


class AddUnit(NewUnit, kw_only=True):
    by_organiser = True
    owner: str
    node: str
    built_by: Faction | None = None  # by default, the owner's faction
    empty: bool = False  # it has no pilot

    def _faction(self, state: Campaign) -> Faction:
        return self.built_by or state.players[self.owner].faction

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return self.why_impossible(state) or (None if self.empty else why_no_room(state, self.owner))

    def why_impossible(self, state: Campaign) -> Refusal | None:
        return (
            why_no_player(state, self.owner)
            or why_no_node(state, self.node)
            or costs.why_not_sold_to(self._faction(state), self.kind, self.tons, starred_for_all=True)
            or self.why_not_omni()
        )

    def place(self, state: Campaign, table: Table) -> Unit:
        unit = self.build(state, self.owner, self.node, self._faction(state))
        if self.empty:
            unit.pilot = None
        template = "Correction: {owner} has {unit} ({design}) at {node}" + (", without a pilot." if self.empty else ".")
        table.say(template, owner=self.owner, unit=unit.name, design=unit.design, node=self.node)
        return unit

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        self.place(state, table)
        take_stock(state, table, [self.node])


class RemoveUnit(Correction[Campaign]):
    """Take a unit out of the game. Its pilot becomes a spare."""

    unit: str

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return why_no_unit(state, self.unit)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        unit = state.units.pop(self.unit)
        fought = [unit.node] if unit.can_fight and unit.node in state.battles else []
        unseat(state, unit)
        self.announce(table, f"{unit.owner}'s {unit.name} is out of the game")
        take_stock(state, table, fought)


class CorrectUnit(Correction[Campaign]):
    """A unit that changes owner leaves its pilot behind, as a spare."""

    unit: str
    name: Name | UnsetType = UNSET
    owner: str | UnsetType = UNSET
    node: str | UnsetType = UNSET
    damage: Damage | UnsetType = UNSET
    headless: bool | UnsetType = UNSET
    ballistic: AmmoTons | UnsetType = UNSET
    missile: AmmoTons | UnsetType = UNSET
    omni: bool | UnsetType = UNSET
    rides: bool | UnsetType = UNSET
    moves: Annotated[int, Meta(ge=0, le=100)] | UnsetType = UNSET

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_no_unit(state, self.unit):
            return refusal
        old = state.units[self.unit]
        new = replace(old, **self.changes(old))
        if new == old:
            return Refusal(f"That changes nothing about {old.name}.", RULE)
        if new.kind is not Kind.MECH and (new.omni or new.headless or new.damage is Damage.CRIPPLED):
            return Refusal("Only a 'Mech can be an OmniMech, headless or crippled.", "nachtfalke.repairs")
        if new.headless and new.damage in (Damage.NONE, Damage.DAMAGED):
            return Refusal("A headless 'Mech is crippled or destroyed.", "nachtfalke.ruling.19")
        revived = new.can_fight and not old.can_fight and new.owner == old.owner
        return (
            why_no_player(state, new.owner)
            or why_no_node(state, new.node)
            or (why_no_room(state, new.owner) if revived else None)
        )

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        old, changes = replace(unit), self.changes(unit)
        if "owner" in changes:
            unseat(state, unit)
        if "node" in changes:
            state.clock += 1
            unit.came_from, unit.arrived = None, state.clock
        if changes.keys() & {"node", "moves"}:
            unit.halted = False
        self.amend(table, unit, unit.name)
        moved = old.can_fight != unit.can_fight or (unit.can_fight and old.node != unit.node)
        take_stock(state, table, [old.node, unit.node] if moved else [])


def every_pilot(state: Campaign) -> Iterator[tuple[str, Pilot]]:
    """Each pilot with their player, prisoners too."""
    yield from ((seat, pilot) for seat in state.seats for pilot in state.pilots_of(seat))
    yield from ((prisoner.owner, prisoner.pilot) for prisoner in state.prisoners.values())


class AddPilot(Correction[Campaign]):
    """A new spare, or one who was wrongly reported killed."""

    owner: str
    kind: Kind = Kind.MECH
    rating: Rating = Rating.ULTRA_GREEN
    name: Name | None = None

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return why_no_player(state, self.owner)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        pilot = hire(state, self.owner, self.kind, self.rating, self.name)
        state.players[self.owner].spares.append(pilot)
        self.announce(table, f"{self.owner} has a spare pilot, {pilot.name}, {pilot.skills}")


class PilotCorrection(Correction[Campaign]):
    pilot: str

    def find(self, state: Campaign) -> tuple[str, Pilot]:
        return next(found for found in every_pilot(state) if found[1].id == self.pilot)

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if any(pilot.id == self.pilot for _, pilot in every_pilot(state)):
            return None
        return Refusal(f"There is no pilot {self.pilot[:80]!r}.", RULE)


class CorrectPilot(PilotCorrection):
    name: Name | UnsetType = UNSET
    rating: Rating | UnsetType = UNSET
    wounds: Annotated[int, Meta(ge=0, le=5)] | UnsetType = UNSET
    abilities: list[Talent] | UnsetType = UNSET

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := super().why_not(state, seat) or why_not_together(state, self.abilities or []):
            return refusal
        _, pilot = self.find(state)
        return None if self.changes(pilot) else Refusal(f"That changes nothing about {pilot.name}.", RULE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        _, pilot = self.find(state)
        self.amend(table, pilot, pilot.name)


class PlacePilot(PilotCorrection):
    """Put a pilot in a `unit`, in the hands of a `captor`, among the spares, or among the dead."""

    unit: str | None = None
    captor: str | None = None
    dead: bool = False

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := super().why_not(state, seat):
            return refusal
        owner, pilot = self.find(state)
        if (self.unit is not None) + (self.captor is not None) + self.dead > 1:
            return Refusal("A pilot can be in one place only.", RULE)
        if self.captor is not None:
            return (
                Refusal(f"{pilot.name} is {owner}'s own pilot.", RULE)
                if self.captor == owner
                else why_no_player(state, self.captor)
            )
        if self.unit is None:
            return None
        unit = state.units.get(self.unit)
        if not unit or unit.pilot or (unit.owner, unit.kind) != (owner, pilot.kind):
            return Refusal(f"{pilot.name} needs an empty {pilot.kind.label} of {owner}'s.", "nachtfalke.ruling.24")
        adds_one = not unit.wrecked and all(each.pilot is not pilot for each in state.force(owner))
        return why_no_room(state, owner) if adds_one else None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        owner, pilot = self.find(state)
        player = state.players[owner]
        touched = [unit for unit in state.units_of(owner) if unit.pilot is pilot or unit.id == self.unit]
        for unit in touched:
            unit.pilot = pilot if unit.id == self.unit else None
        player.spares = [spare for spare in player.spares if spare is not pilot]
        state.prisoners.pop(pilot.id, None)
        if self.unit:
            place = f"in {state.units[self.unit].name}"
        elif self.captor:
            state.prisoners[pilot.id] = Prisoner(pilot, owner, self.captor)
            place = f"a prisoner of {self.captor}"
        elif self.dead:
            place = "dead"
        else:
            player.spares.append(pilot)
            place = "a spare"
        self.announce(table, f"{owner}'s pilot {pilot.name} is {place}")
        take_stock(state, table, [unit.node for unit in touched if not unit.wrecked])


class CorrectAlliance(Correction[Campaign]):
    first: str
    second: str
    allied: bool

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_no_player(state, self.first) or why_no_player(state, self.second):
            return refusal
        if self.first == self.second or state.allied(self.first, self.second) == self.allied:
            return Refusal(f"That changes nothing between {self.first} and {self.second}.", RULE)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        (unite if self.allied else part)(state, self.first, self.second)
        self.announce(table, f"{self.first} and {self.second} are {'allies' if self.allied else 'not allies'}")
        both = {self.first, self.second}
        take_stock(state, table, [node for node, battle in state.battles.items() if both <= set(battle.seats)])


def why_incomplete(state: Campaign) -> Refusal | None:
    """Has somebody been left out of a position from paper?"""
    for seat in state.playing:
        if not state.nodes_of(seat) and not state.units_of(seat):
            return Refusal(f"{seat} has neither a node nor a unit so far.", RULE)
    return None


class CorrectPhase(Correction[Campaign]):
    """Start a phase from its beginning, with its rolls."""

    turn: Turn
    phase: PhaseOfTurn

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if state.phase is Phase.BASES:
            return Refusal("Wait until every player has chosen a base.", "nachtfalke.setup")
        return why_incomplete(state) if state.phase is Phase.POSITION else None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        self.announce(table, f"play goes on from turn {self.turn}'s {self.phase} phase")
        if self.turn != state.turn:
            turn.rest_units(state)
        state.turn = self.turn
        turn.begin(state, table, Phase(self.phase))


class CorrectOptions(Correction[Campaign]):
    """Replace the whole set of house rules: one that is left out goes back to its default."""

    options: Options = Options()

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return Refusal("Those are the house rules already.", RULE) if self.options == state.options else None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        changed = {name: value for name, value in asdict(self.options).items() if value != getattr(state.options, name)}
        state.options = self.options
        self.announce(table, ", ".join(f"{spaced(name)} now {value or 'none'}" for name, value in changed.items()))
