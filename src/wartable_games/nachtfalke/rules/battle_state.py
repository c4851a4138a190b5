"""A battle, its report and its retreats, as the state holds them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable_games.nachtfalke.rules.blueprints import Scars
from wartable_games.nachtfalke.rules.geography import Edge
from wartable_games.nachtfalke.rules.tables import MOST_WOUNDS
from wartable_games.nachtfalke.rules.terms import AmmoTons, Damage, Fate


class UnitReport(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What one battle did to one unit."""

    damage: Damage = Damage.NONE
    headless: bool = False
    ballistic: AmmoTons = 0
    missile: AmmoTons = 0
    wounds: Annotated[int, Meta(ge=0, le=MOST_WOUNDS)] = 0
    left: bool = False  # on the field
    pilot: Fate = Fate.FINE
    captor: str | None = None  # by default, whoever holds the field
    scars: Scars = ()
    stranded: bool = False  # it can't walk off, so it is left unless its side holds the field


class Filing(Struct):
    """A report that waits for the other sides."""

    number: int
    by: str
    winner: str | None
    units: dict[str, UnitReport]
    unconfirmed: list[str]
    disputed_by: str | None = None
    complaint: str = ""
    kills: dict[str, str] = {}


class Side(Struct):
    seats: list[str]
    edge: Edge | None = None


class Battle(Struct):
    node: str
    units: list[str]
    sides: list[Side]  # once they are settled, the defender is first
    stage: Literal["sides", "truce", "edges", "fight", "away"] = "sides"  # away: being fought as another game
    agreed: list[str] = []  # who would fight it as another game
    game: str = "mechops"  # which one
    on_screen: bool = False  # of a game that can also be played at the table
    undecided: list[str] = []
    truce_offers: list[tuple[str, str]] = []
    filing: Filing | None = None
    delegated: list[str] = []  # those of the agreed who leave that game to a bot
    standard_cards: list[str] = []  # those of the agreed who accept no values that a player has entered
    withdrawn: list[str] = []  # who left that game before any attack, and so pays the fare

    @property
    def seats(self) -> list[str]:
        return [seat for side in self.sides for seat in side.seats]

    def side_of(self, seat: str) -> Side:
        return next(side for side in self.sides if seat in side.seats)


class Retreat(Struct):
    """Survivors who have yet to fall back."""

    seat: str
    node: str
    units: list[str]
    attacked: bool
    captor: str
    pays_fare: bool = False  # they withdrew without a fight
