"""A unit and its pilot, as the state holds them."""

from msgspec import Struct, field

from wartable.engine.parsing import Note
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.blueprints import Blueprint, Scars
from wartable_games.nachtfalke.rules.tables import TABLES, RatingRow
from wartable_games.nachtfalke.rules.terms import Ability, Damage, Kind, Rating, Tech

_DESTROYED = Damage.DESTROYED  # asked of every unit at every move, and slow to look up in its enum


class Talent(Struct, frozen=True, forbid_unknown_fields=True):
    """A special ability that a pilot has."""

    ability: Ability
    weapon: Note = ""

    def __str__(self) -> str:
        return TABLES.abilities[self.ability].name + (f" ({self.weapon})" if self.weapon else "")


class Career(Struct, omit_defaults=True, gc=False):
    battles: int = 0
    kills: int = 0
    wounds: int = 0  # in all, healed or not
    captures: int = 0  # the times that they were taken prisoner


class Pilot(Struct, gc=False):
    id: str
    name: str
    kind: Kind
    rating: Rating
    wounds: int = 0
    abilities: list[Talent] = []
    trained: int = 0  # the turn of the last rise in rating
    dismounted_at: str | None = None  # the node where they left a unit this turn
    career: Career = field(default_factory=Career)

    @property
    def skills(self) -> RatingRow:
        """For what the rating costs in a campaign, ask its tables."""
        return TABLES.ratings[self.rating]


class Unit(Struct, gc=False):
    id: str
    given_name: str = field(name="name")
    owner: str
    node: str
    kind: Kind
    tons: int | float | None
    tech: Tech
    price: int  # when new, to the faction that built it
    pilot: Pilot | None
    omni: bool = False
    rides: bool = False
    damage: Damage = Damage.NONE
    headless: bool = False
    ballistic: float = 0  # tons of ammunition spent
    missile: float = 0
    arrived: int = 0  # by the campaign's clock
    came_from: str | None = None
    blueprint: Blueprint | None = None
    design_key: str = ""  # under which a bridge keeps its design
    scars: Scars = ()  # what is marked on its record sheet
    unmarked: Damage = Damage.NONE  # the worst that has been reported without a record sheet
    number: int = 1  # among its owner's units of that name
    # For this turn only:
    moves: int = 0
    halted: bool = False
    fell_back: bool = False
    in_workshop: bool = False

    @property
    def name(self) -> str:
        """What players read: Atlas, Atlas #2."""
        return self.given_name if self.number == 1 else f"{self.given_name[:74]} #{self.number}"

    @name.setter
    def name(self, name: str) -> None:
        self.given_name, self.number = name, 1

    @property
    def wrecked(self) -> bool:
        return self.headless or self.damage is _DESTROYED

    @property
    def can_fight(self) -> bool:
        return self.pilot is not None and not self.headless and self.damage is not _DESTROYED

    @property
    def design(self) -> str:
        return costs.design_name(self.kind, self.tons)

    @property
    def catalogue_name(self) -> str:
        """A unit that was bought without a design can be given one by renaming it."""
        return self.blueprint.name if self.blueprint else self.given_name
