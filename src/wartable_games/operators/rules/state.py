"""A game of Operators as it stands. It has no secrets."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from itertools import filterfalse
from operator import attrgetter
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.engine.attacks import Combatant
from wartable.engine.state import State
from wartable.tabletop import terrain
from wartable.tabletop.bases import MM
from wartable.tabletop.shapes import Base, Field, Point
from wartable.tabletop.zones import Zone
from wartable_games.operators.rules.forces import Profile
from wartable_games.operators.rules.options import Numbers, Options

Victory = Literal["solid", "major"]
_is_done = attrgetter("done")


class Scenario(StrEnum):
    SMASH_AND_GRAB = "smash_and_grab"
    RANSOM = "ransom"
    CONFRONTATION = "confrontation"

    @property
    def label(self) -> str:
        return "Smash and Grab" if self is Scenario.SMASH_AND_GRAB else self.capitalize()


class Phase(StrEnum):
    OPENING = "opening"
    HOLDING_AREA = "holding_area"
    HOSTAGE = "hostage"
    DEPLOYMENT = "deployment"
    ACTIVATIONS = "activations"
    PRISONERS = "prisoners"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


class Model(Struct):
    name: str
    seat: str
    profile: Profile
    wounds: int  # left
    status: Literal["reserve", "active", "destroyed", "rescued"] = "reserve"
    base: Base | None = None  # on screen
    engaged: list[str] = []  # the enemy models in base contact, other than a hostage
    done: bool = False  # this turn
    to_go: float = 0  # beside real miniatures, the least inches to the holding area, or a prisoner's to safety

    @property
    def combatant(self) -> Combatant:
        return Combatant(self.seat, self.name, self.name)

    def base_at(self, x: float, y: float) -> Base:
        return Base(x, y, 0, self.profile.base_mm * MM)


class Roster(Struct, frozen=True):
    """A seat's models, sorted out for the questions that every order asks."""

    models: Sequence[Model]
    fighters: Sequence[Model]  # those on the table, other than a hostage
    bases: tuple[Base, ...]  # of all on the table


class Team(Struct):
    name: str
    race: str
    models_per_independent: int = 3


class Activation(Struct):
    model: str
    mp: float  # left
    used: list[str] = []  # a weapon for each attack so far
    lost_by_moving: int = 0  # of those MP: a Hostage Taker's, until it moves


class Mission(State[None], kw_only=True, dict=True):
    scenario: Scenario
    options: Options
    numbers: Numbers
    field: Field
    teams: dict[str, Team]
    models: dict[str, Model]  # none joins or leaves after the setup
    attacker: str = ""  # none in a Confrontation
    phase: Phase = Phase.OPENING
    turn: int = 0
    turns: Annotated[int, Meta(le=1_000)] = 0  # pages draw each, and an imported game may claim any number
    to_play: str = ""
    initiative: str = ""
    may_name: bool = False  # the initiative's winner has yet to use it
    activation: Activation | None = None
    advancing: list[str] = []  # models that advance by themselves when their side's go comes, this turn
    trail: tuple[Point, ...] = ()  # the way of the latest move
    victory: Victory | None = None
    by_bot: bool = False  # the order under way is a bot's, and a bot has no book
    bot_seats: list[str] = []
    quick_against_bots: bool = False  # nobody chose the book, and both forces have weapons
    # Smash and Grab
    holding_area: Zone | None = None
    prisoners: dict[str, Model] = {}
    released: bool = False
    called_pins: dict[str, list[str]] = {}  # beside real miniatures: by prisoner, as last called
    # Ransom
    hostage: str = ""
    taker: str = ""
    to_edge: float | None = None  # inches from the Hostage Taker to a short edge, once known

    @cached_property
    def on_screen(self) -> bool:
        return self.options.play == "screen"

    @property
    def is_quick(self) -> bool:
        return self.options.combat == "quick" or self.by_bot or (self.quick_against_bots and bool(self.bot_seats))

    @property
    def defender(self) -> str:
        return self.opponent(self.attacker) if self.attacker else ""

    @cached_property
    def layout(self) -> terrain.Layout:
        return terrain.layout(self.field)

    @cached_property
    def rosters(self) -> dict[str, Roster]:
        """Never saved. To keep these true, only `deploy`, `place` and `destroy` set a model's base or status."""
        return {seat: self._roster([m for m in self.models.values() if m.seat == seat]) for seat in self.seats}

    def _roster(self, models: Sequence[Model]) -> Roster:
        fighters, bases = [], []
        for model in models:
            if model.status == "active":
                if model.name != self.hostage:
                    fighters.append(model)
                if model.base:
                    bases.append(model.base)
        return Roster(models, fighters, tuple(bases))

    @property
    def figures(self) -> dict[str, Model]:
        """The models and the prisoners."""
        return self.models | self.prisoners

    @property
    def rescued(self) -> int:
        return [prisoner.status for prisoner in self.prisoners.values()].count("rescued")

    def copy(self) -> "Mission":
        """One that orders may change. It shares what never changes."""
        acting = self.activation
        return replace(
            self,
            models={name: replace(model, engaged=model.engaged.copy()) for name, model in self.models.items()},
            prisoners={name: replace(prisoner) for name, prisoner in self.prisoners.items()},
            activation=acting and replace(acting, used=acting.used.copy()),
            advancing=self.advancing.copy(),
            called_pins=self.called_pins.copy(),
        )

    def opponent(self, seat: str) -> str:
        first, second = self.seats
        return second if seat == first else first

    def fighters(self, seat: str) -> Sequence[Model]:
        return self.rosters[seat].fighters

    def enemies_of(self, model: Model) -> Roster:
        first, second = self.seats
        return self.rosters[second if model.seat == first else first]

    def obstacles_to(self, model: Model) -> tuple[Base, ...]:
        """The enemy's bases, but for a hostage that it drags."""
        enemy = self.enemies_of(model)
        return tuple(each.base for each in enemy.fighters if each.base) if model.name == self.taker else enemy.bases

    def yet_to_activate(self, seat: str) -> list[Model]:
        return list(filterfalse(_is_done, self.rosters[seat].fighters))

    def has_one_to_activate(self, seat: str) -> bool:
        return not all(map(_is_done, self.rosters[seat].fighters))

    def may_act(self, seat: str) -> list[Model]:
        """For the side whose go it is: the model that has begun, or else all that have yet to."""
        return [self.models[self.activation.model]] if self.activation else self.yet_to_activate(seat)

    def pv_destroyed(self, by: str) -> int:
        return sum([m.profile.pv for m in self.rosters[self.opponent(by)].models if m.status == "destroyed"])

    def mp_left(self, model: Model) -> float:
        if self.activation and self.activation.model == model.name:
            return self.activation.mp
        return 0 if model.done else model.profile.mp

    def lost_by_moving(self, model: Model) -> int:
        """The MP that a Hostage Taker gives up with the first move of its activation."""
        if self.activation and self.activation.model == model.name:
            return self.activation.lost_by_moving
        return model.profile.mp - model.profile.mp_as_taker if model.name == self.taker else 0

    def mp_if_moving(self, model: Model) -> float:
        acting = self.activation
        if acting and acting.model == model.name:
            return acting.mp - acting.lost_by_moving if acting.mp > acting.lost_by_moving else 0
        return 0 if model.done else model.profile.mp_as_taker if model.name == self.taker else model.profile.mp

    def engage(self, model: Model, enemies: list[str]) -> None:
        """From now on the model is in base contact with these, and no others."""
        for name in model.engaged:
            self.models[name].engaged.remove(model.name)
        model.engaged = list(enemies)
        for name in enemies:
            self.models[name].engaged.append(model.name)

    def deploy(self, model: Model, base: Base | None) -> None:
        """Beside real miniatures it has no base."""
        model.status = "active"
        self.place(model, base)

    def place(self, model: Model, base: Base | None) -> None:
        model.base = base
        self.rosters[model.seat] = self._roster(self.rosters[model.seat].models)

    def destroy(self, model: Model) -> None:
        self.engage(model, [])
        model.status, model.wounds = "destroyed", 0
        self.rosters[model.seat] = self._roster(self.rosters[model.seat].models)
