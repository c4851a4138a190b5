"""The organiser's corrections. With them, a group can also type in a game that it began on paper."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from wartable.engine.corrections import RULE, Correction, changes_nothing
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.tabletop.companion import why_no_call, why_not_placed
from wartable.tabletop.inches import in_inches
from wartable.tabletop.shapes import Inches, Point
from wartable_games.operators.rules import ransom, tape, turn
from wartable_games.operators.rules.checks import why_no_model
from wartable_games.operators.rules.movement import Called
from wartable_games.operators.rules.state import Mission, Phase

Turn = Annotated[int, Meta(ge=1, le=100)]


def why_too_soon(state: Mission) -> Refusal | None:
    return None if state.turn else Refusal("Wait until both forces are deployed.", RULE)


class CorrectModel(Correction[Mission]):
    """With no wounds left it is killed, and with some it is back. `done` is whether it has activated this turn."""

    model: str
    wounds: Annotated[int, Meta(ge=0, le=1000)] | UnsetType = UNSET
    done: bool | UnsetType = UNSET

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        if refusal := why_too_soon(state) or why_no_model(state.models, self.model):
            return refusal
        model = state.models[self.model]
        if not (changes := self.changes(model)):
            return changes_nothing(model.name)
        if "done" in changes and (state.activation or state.phase is Phase.PRISONERS):
            return Refusal("Wait until the move or activation that is under way is over.", RULE)
        if self.wounds is UNSET:
            return None
        if self.wounds > model.profile.wounds:
            return Refusal(f"That is more wounds than {model.name} starts with.", RULE)
        if model.name == state.hostage and not self.wounds:
            return Refusal("The hostage's death decides the game, so it has to come from a side's attack.", RULE)
        if self.wounds and model.status == "destroyed" and state.on_screen:
            never = Refusal(f"{model.name} has never been on the table. Put it in a place first.", RULE)
            return tape.why_no_room(state, model.name, model.base) if model.base else never
        return None

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        model = state.models[self.model]
        self.amend(table, model, model.name)
        if not model.wounds:
            state.destroy(model)
        elif model.status == "destroyed":
            state.deploy(model, model.base)
            state.engage(model, tape.enemies_touching(state, model, model.base) if model.base else [])


class PlaceModel(Correction[Mission]):
    """A model or a prisoner. The hostage comes along with the Hostage Taker."""

    model: str
    x: Inches
    y: Inches

    def _way(self, state: Mission) -> tuple[Point, Point]:
        base = state.figures[self.model].base
        return base.centre if base else (self.x, self.y), (self.x, self.y)

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        if refusal := (
            why_not_placed(state.on_screen, tape.COMPANION, self.x, self.y)
            or why_too_soon(state)
            or why_no_model(state.figures, self.model)
        ):
            return refusal
        if self.model == state.hostage:
            return Refusal(f"The hostage goes wherever {state.taker} does.", "operators.ruling.11")
        base = state.figures[self.model].base_at(self.x, self.y)
        if self.model != state.taker:
            return tape.why_no_room(state, self.model, base)
        return tape.why_no_room(state, self.model, base, state.hostage) or ransom.why_cant_drag(state, self._way(state))

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        model, way = state.figures[self.model], self._way(state)
        base = model.base_at(self.x, self.y)
        state.place(model, base)
        if model.name == state.taker:
            ransom.drag(state, way)
        if model.name in state.models and model.status == "active" and model.name != state.hostage:
            state.engage(model, tape.enemies_touching(state, model, base))
        self.announce(table, f"{model.name} is put in another place")


class CorrectTaker(Correction[Mission]):
    """Beside real miniatures: the Hostage Taker's inches from a short edge."""

    to_edge: Called

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        if not state.taker:
            return Refusal("This game has no Hostage Taker.", RULE)
        if self.to_edge == state.to_edge:
            return changes_nothing(state.taker)
        return why_no_call(state.on_screen, tape.COMPANION, True)

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        state.to_edge = self.to_edge
        self.announce(table, f"{state.taker} is {in_inches(self.to_edge)} from a short edge")


class CorrectPrisoners(Correction[Mission]):
    """`rescued` names all who are off the table."""

    released: bool
    rescued: Annotated[list[str], Meta(max_length=10)] = []

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        if not state.prisoners:
            return Refusal("This game has no prisoners.", RULE)
        if self.rescued and not self.released:
            return Refusal("Nobody is rescued before the release.", RULE)
        off = {prisoner.name for prisoner in state.prisoners.values() if prisoner.status == "rescued"}
        if (self.released, {*self.rescued}) == (state.released, off):
            return changes_nothing("the prisoners")
        unknown = (why_no_model(state.prisoners, name, "prisoner") for name in self.rescued)
        return why_too_soon(state) or next(filter(None, unknown), None)

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        state.released = self.released
        for prisoner in state.prisoners.values():
            prisoner.status = "rescued" if prisoner.name in self.rescued else "active"
            prisoner.to_go = 0
        where = f"released, and {state.rescued} rescued" if self.released else "still held"
        self.announce(table, f"the prisoners are {where}")


class CorrectTurn(Correction[Mission]):
    """Start `turn` afresh from its initiative, or change how many `turns` the game lasts."""

    turn: Turn | None = None
    turns: Turn | None = None

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        if not self.turn and self.turns in (None, state.turns):
            return Refusal("That changes nothing.", RULE)
        if (self.turn or state.turn) > (self.turns or state.turns):
            return Refusal(f"The game would be past its last turn, which is {self.turns or state.turns}.", RULE)
        return why_too_soon(state)

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        state.turns = self.turns or state.turns
        restart = f"play goes on from the start of turn {self.turn}, and " if self.turn else ""
        self.announce(table, f"{restart}the game ends with turn {state.turns}")
        if self.turn:
            for model in state.figures.values():
                model.to_go = 0
            turn.begin_turn(state, table, self.turn)
