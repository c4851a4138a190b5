"""What all actions have in common. They are always taken by the unit whose turn it is."""

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal, why_unknown
from wartable.engine.table import Table
from wartable_games.mechops.rules.state import Fight, Unit

RULE = "mechops.actions"


def why_not_acting(fight: Fight, seat: str) -> Refusal | None:
    unit = fight.actor
    return None if unit.seat == seat else Refusal(f"It is the turn of {unit.seat}'s {unit.name}.", "mechops.initiative")


def why_not_yet(fight: Fight) -> Refusal | None:
    return Refusal(f"The hit on {fight.hit.target} has to be settled first.", "mechops.damage") if fight.hit else None


def why_no_unit(fight: Fight, name: str) -> Refusal | None:
    return why_unknown(name, fight.units, "unit", RULE)


def why_no_zone(fight: Fight, name: str) -> Refusal | None:
    return why_unknown(name, fight.zones, "zone", "mechops.setup")


def why_not_a_target(fight: Fight, unit: Unit, name: str, friend: bool = False) -> Refusal | None:
    target = fight.units.get(name)
    if not target:
        return why_no_unit(fight, name)
    if target.status != "fighting":
        return Refusal(f"{name} is out of the fight.", "mechops.umpire.targets")
    if target.hidden and target is not unit:
        return Refusal(f"{name} is hidden.", "mechops.umpire.targets")
    if (target.side != unit.side and (not fight.allies or fight.are_enemies(unit, target))) is friend:
        what = "an enemy" if friend else "on your own side" if target.side == unit.side else "an ally"
        return Refusal(f"{name} is {what}.", "mechops.umpire.targets")
    return None


def why_not_upright(unit: Unit) -> Refusal | None:
    return Refusal(f"{unit.name} is Prone, and has to stand up first.", "mechops.ruling.13") if unit.prone else None


def why_cant_jump(unit: Unit, jump: bool) -> Refusal | None:
    return Refusal(f"{unit.name} has no Jump aspect.", "mechops.ruling.5") if jump and not unit.card.jump else None


class Action(Order[Fight]):
    def why_not(self, state: Fight, seat: str) -> Refusal | None:
        if state.hit:
            return why_not_yet(state)
        unit = state.units[state.to_act[0]]
        return self.why_cant(state, unit) if unit.seat == seat else why_not_acting(state, seat)

    def carry_out(self, state: Fight, seat: str, table: Table) -> None:
        state.actions_left -= 1
        state.actions_taken += 1
        self.act(state, state.units[state.to_act[0]], table)

    def why_cant(self, fight: Fight, unit: Unit) -> Refusal | None:
        return None

    def act(self, fight: Fight, unit: Unit, table: Table) -> None:
        raise NotImplementedError


class Hold(Action):
    """Give up the unit's remaining actions."""

    def act(self, fight: Fight, unit: Unit, table: Table) -> None:
        fight.actions_left = 0
        table.say("{unit} holds.", unit=unit.name)

    def describe(self, state: Fight) -> str:
        return f"End {state.actor.name}'s turn"
