"""Smash and Grab: the holding area, and the prisoners who wait in it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from wartable.engine.dice import D10
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.shipped import unused_name
from wartable.engine.table import Table
from wartable.engine.words import counted
from wartable.tabletop.companion import why_not_placed
from wartable.tabletop.plane import SLACK
from wartable.tabletop.shapes import Field, Inches, Point
from wartable.tabletop.terrain import FIELDS_KEPT
from wartable_games.operators.rules import scenarios, tape
from wartable_games.operators.rules.checks import why_not_now
from wartable_games.operators.rules.forces import Profile
from wartable_games.operators.rules.options import Numbers
from wartable_games.operators.rules.state import Mission, Model, Phase, Victory

RULE = "operators.ruling.5"
MOST_PRISONERS = 5


def d5(d10: int) -> int:
    return (d10 + 1) // 2


def needed(prisoners: int) -> int:
    """Half, rounded up."""
    return (prisoners + 1) // 2


def verdict(prisoners: int, rescued: int) -> tuple[Literal["attacker", "defender"], Victory]:
    if rescued == prisoners:
        return "attacker", "major"
    return "attacker" if rescued >= needed(prisoners) else "defender", "solid"


def why_no_holding_area(field: Field, numbers: Numbers, x: float) -> Refusal | None:
    area = scenarios.holding_area(field, numbers, x)
    if area.left < -SLACK or area.right > field.width + SLACK:
        return Refusal("That would put the holding area over the table's edge.", RULE)
    if area.is_blocked(field):
        return Refusal("That would put the holding area on blocking terrain.", RULE)
    return None


@lru_cache(maxsize=FIELDS_KEPT)
def holding_places(field: Field, numbers: Numbers) -> Sequence[float]:
    """From the middle of the front line outward."""
    middle = field.width / 2
    places = (middle + side * step / 2 for step in range(int(2 * middle)) for side in ((1, -1) if step else (1,)))
    return [x for x in places if not why_no_holding_area(field, numbers, x)]


class PlaceHoldingArea(Order[Mission]):
    """Centred on `x`, at the very front of the defender's zone."""

    x: Inches | None = None

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        return (
            why_not_now(state, seat, Phase.HOLDING_AREA)
            or why_not_placed(state.on_screen, tape.COMPANION, self.x)
            or (None if self.x is None else why_no_holding_area(state.field, state.numbers, self.x))
        )

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        if self.x is not None:
            state.holding_area = scenarios.holding_area(state.field, state.numbers, self.x)
        table.say("{seat} places the holding area.", seat=seat)
        rolled = table.roll(D10, state.attacker, "the number of prisoners")
        set_prisoners(state, d5(rolled))
        if not state.on_screen:
            _note_ways_to_go(state)
        table.say(
            "{seat} rolls {rolled}, which halves to {prisoners}. A victory needs {needed} rescued.",
            seat=state.attacker,
            rolled=rolled,
            prisoners=counted(d5(rolled), "prisoner"),
            needed=needed(d5(rolled)),
        )
        state.phase = Phase.DEPLOYMENT

    def describe(self, state: Mission) -> str:
        if self.x is None:
            return "The holding area is in place"
        return f"Put the holding area {self.x:g} inches from the left edge"


def set_prisoners(state: Mission, count: int) -> None:
    profile = Profile("Prisoner", pv=0, mp=state.numbers.prisoner_mp)
    for _ in range(count):
        name = unused_name(profile.name, state.figures, numbered=True)
        state.prisoners[name] = Model(name, state.attacker, profile, profile.wounds)


def _note_ways_to_go(state: Mission) -> None:
    """From the zones, so that no call can bring a model further than it has moved."""
    front = state.field.height - state.numbers.defender_zone
    for name, model in state.figures.items():
        if model.seat == state.attacker:
            model.to_go = max(0, front if name in state.prisoners else front - state.numbers.attacker_zone)


def could_release(state: Mission, model: Model) -> bool:
    return bool(state.prisoners) and not state.released and model.seat == state.attacker


def enters_holding_area(state: Mission, model: Model, way: Sequence[Point]) -> bool:
    return bool(state.holding_area and state.holding_area.is_entered(way, model.profile.base_inches))


def release(state: Mission, table: Table, model: Model) -> None:
    state.released = True
    who = "prisoners" if len(state.prisoners) > 1 else "prisoner"
    table.say("{model} enters the holding area, and releases the {who}.", model=model.name, who=who)
