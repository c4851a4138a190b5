"""Crew after a battle: the crew sequence, transfers and names."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.campaigns import tell_apart
from wartable.engine.orders import Order
from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import listed, quoted
from wartable_games.silentdeath.rules.catalogue import ShipClass
from wartable_games.silentdeath.rules.checks import why_cant_pay, why_not_own, why_not_refitting
from wartable_games.silentdeath.rules.purse import book
from wartable_games.silentdeath.rules.state import Campaign, Crew, Ship

RULE = "silentdeath.crew"
BEST = 10


class Sequence(Struct):
    """A House's place in the crew sequence. Drawing from it changes only this copy."""

    numbers: list[int]
    taken: int
    pilots_take_one: bool

    @staticmethod
    def of(state: Campaign, seat: str) -> "Sequence":
        return Sequence(
            state.tables.crew_sequence, state.players[seat].crew_numbers, state.options.pilot_sequence == "one"
        )

    def number(self) -> int:
        self.taken += 1
        return self.numbers[(self.taken - 1) % len(self.numbers)]

    def for_post(self, post: int) -> list[int]:
        """A gunner's skill, or for post 0 the pilot's two."""
        first = self.number()
        return [first] if post else [first, first if self.pilots_take_one else self.number()]

    def for_ship(self, design: ShipClass) -> list[int]:
        skills = self.for_post(0)
        return skills + [self.number() for _ in range(design.gunners)] if design.gunners else skills


def enlist(state: Campaign, seat: str, gunnery: int, piloting: int = 0, frame: str = "") -> Crew:
    player = state.players[seat]
    player.crew_named += 1
    name = f"{'Pilot' if piloting else 'Gunner'} {player.crew_named}"
    return Crew(f"c{player.letter}{player.crew_named}", name, gunnery, piloting, frame if piloting else "")


def _fill(state: Campaign, ship: Ship, post: int, skills: list[int]) -> None:
    ship.crew[post] = enlist(state, ship.owner, skills[-1], 0 if post else skills[0], state.design(ship).frame_name)


def man(state: Campaign, ship: Ship, skills: list[int]) -> None:
    """Fill every seat: Piloting, Gunnery, then each gunner's."""
    ship.crew = [enlist(state, ship.owner, skills[1], skills[0], state.classes[ship.ship_class].frame_name)]
    for gunnery in skills[2:]:
        ship.crew.append(enlist(state, ship.owner, gunnery))


def hire_for(state: Campaign, ship: Ship, posts: Iterable[int]) -> None:
    numbers = Sequence.of(state, ship.owner)
    for post in posts:
        _fill(state, ship, post, numbers.for_post(post))
    state.players[ship.owner].crew_numbers = numbers.taken


def release(state: Campaign, seat: str, member: Crew) -> None:
    """Take somebody out of their seat, or off the list of spares."""
    for ship in state.ships_of(seat):
        ship.crew = [None if each is member else each for each in ship.crew]
    state.players[seat].spares = [each for each in state.players[seat].spares if each is not member]


class Hire(Order[Campaign]):
    """New crew for a ship's empty `post`, where 0 is the pilot's. By default, for all its empty ones."""

    ship: str
    post: Annotated[int, Meta(ge=0)] | None = None

    def posts(self, state: Campaign) -> list[int]:
        return [post for post, held in enumerate(state.ships[self.ship].crew) if not held and self.post in (None, post)]

    def skills(self, state: Campaign) -> list[int]:
        numbers = Sequence.of(state, state.ships[self.ship].owner)
        return [skill for post in self.posts(state) for skill in numbers.for_post(post)]

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_refitting(state, seat, self.ship):
            return refusal
        if not self.posts(state):
            return Refusal(f"{state.ships[self.ship].name} has no such empty seat.", RULE)
        return why_cant_pay(state, seat, sum(self.skills(state)), RULE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        ship, posts, price = state.ships[self.ship], self.posts(state), sum(self.skills(state))
        hire_for(state, ship, posts)
        crew = listed(f"{member.name} ({member.skills})" for post in posts if (member := ship.crew[post]))
        book(state, table, seat, -price, "{seat} hires {crew} for {ship}", crew=crew, ship=ship.name)

    def describe(self, state: Campaign) -> str:
        return f"Hire crew for {state.ships[self.ship].name} ({sum(self.skills(state))})"


class AboutCrew(Order[Campaign]):
    crew: str

    def member(self, state: Campaign, seat: str | None = None) -> Crew:
        for owner in [seat] if seat else state.seats:
            if member := state.member_of(owner, self.crew):
                return member
        raise LookupError(self.crew)

    def why_not_own(self, state: Campaign, seat: str) -> Refusal | None:
        return None if state.member_of(seat, self.crew) else self.stranger()

    def stranger(self) -> Refusal:
        return Refusal(f"You have no crew member {quoted(self.crew)}.", RULE)


class Transfer(AboutCrew):
    """Move somebody to an empty seat of a `ship` or, with none named, to the spares."""

    ship: str | None = None

    def post(self, state: Campaign, ship: Ship) -> int | None:
        pilot = self.member(state).is_pilot
        return next((post for post, held in enumerate(ship.crew) if not held and pilot == (post == 0)), None)

    def changes_frame(self, state: Campaign) -> bool:
        member = self.member(state)
        return self.ship is not None and member.frame not in ("", state.design(state.ships[self.ship]).frame_name)

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_refitting(state, seat, self.ship) or self.why_not_own(state, seat):
            return refusal
        member = self.member(state)
        if self.ship is None:
            return Refusal(f"{member.name} is a spare already.", RULE) if member in state.players[seat].spares else None
        ship = state.ships[self.ship]
        if member in ship.crew or self.post(state, ship) is None:
            return Refusal(f"{ship.name} has no empty seat for {member.name}.", RULE)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        member = self.member(state)
        if self.ship is None:
            release(state, seat, member)
            state.players[seat].spares.append(member)
            table.say("{seat} keeps {crew} as a spare.", seat=seat, crew=member.name)
            return
        ship, retrains = state.ships[self.ship], self.changes_frame(state)
        post = self.post(state, ship) or 0
        release(state, seat, member)
        ship.crew[post] = member
        if member.is_pilot:
            member.piloting, member.frame = max(member.piloting - retrains, 1), state.design(ship).frame_name
        template = "{seat} moves {crew} to {ship}" + (": a new frame, so Piloting is {piloting}." if retrains else ".")
        table.say(template, seat=seat, crew=member.name, ship=ship.name, piloting=member.piloting)

    def describe(self, state: Campaign) -> str:
        where = state.ships[self.ship].name if self.ship else "the spares"
        return f"Move {self.member(state).name} to {where}{' (-1 Piloting)' * self.changes_frame(state)}"


class RenameCrew(AboutCrew):
    name: Name

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return self.why_not_own(state, seat)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        table.say("{seat} renames {old} to {new}.", seat=seat, old=self.member(state).name, new=self.name)
        self.member(state).name = self.name


class RenameShip(Order[Campaign]):
    ship: str
    name: Name

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return why_not_own(state, seat, self.ship)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        ship = state.ships[self.ship]
        old, ship.name = ship.name, self.name
        tell_apart(ship, state.ships_of(seat))
        table.say("{seat} renames {old} to {new}.", seat=seat, old=old, new=ship.name)
