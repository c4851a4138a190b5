"""The action that a unit may take after moving."""

from typing import ClassVar

from msgspec.structs import replace

from wartable.engine.dice import D6
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import spaced
from wartable.tabletop import bases
from wartable.tabletop.companion import why_no_call
from wartable.tabletop.inches import in_inches
from wartable.tabletop.plane import SLACK
from wartable.tabletop.shapes import Base
from wartable_games.tcs.rules import tape
from wartable_games.tcs.rules.activation import end_activation
from wartable_games.tcs.rules.checks import why_no_enemy, why_no_unit, why_not_acting
from wartable_games.tcs.rules.deployment import Heading, base_for, why_not_equipped
from wartable_games.tcs.rules.maneuvers import LOCK_BANDS
from wartable_games.tcs.rules.state import Battle, Effect, Unit

RULE = "tcs.actions"
BEARINGS = {180: " behind", 90: " to the right", 270: " to the left", 0: " ahead"}  # from a transport


class Action(Order[Battle]):
    printed: ClassVar[bool] = True  # it has to be on the unit's profile

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := why_not_acting(state, seat, "action"):
            return refusal
        unit = state.units[state.acting or ""]
        return self.why_not_on_profile(unit) or self.why_cant(state, unit)

    def why_not_on_profile(self, unit: Unit) -> Refusal | None:
        if self.printed and self.type_name() not in unit.profile.actions:
            return Refusal(f"{unit} {unit:has} no {spaced(self.type_name()).title()} action.", RULE)
        return None

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit = state.units[state.acting or ""]
        self.act(state, unit, table)
        end_activation(state, table, unit)

    def why_cant(self, state: Battle, unit: Unit) -> Refusal | None:
        return None

    def act(self, state: Battle, unit: Unit, table: Table) -> None:
        raise NotImplementedError


class NoAction(Action):
    printed = False

    def act(self, state: Battle, unit: Unit, table: Table) -> None:
        table.say("{unit} {unit:takes} no action.", unit=unit)


class Focus(Action):
    def act(self, state: Battle, unit: Unit, table: Table) -> None:
        unit.focus += 1
        table.say("{unit} {unit:takes} a focus token.", unit=unit)


class Evade(Action):
    def act(self, state: Battle, unit: Unit, table: Table) -> None:
        unit.evade += 1
        table.say("{unit} {unit:takes} an evade token.", unit=unit)


class HunkerDown(Action):
    call: tape.Call | None = None

    def why_cant(self, state: Battle, unit: Unit) -> Refusal | None:
        if unit.hunkered:
            return Refusal(f"{unit} {unit:is} hunkered down already.", "tcs.ruling.15")
        if not tape.has_cover(state, unit, self.call):
            return Refusal(f"{unit} {unit:touches} neither woods nor blocking terrain.", "tcs.ruling.15")
        return why_no_call(state.on_screen, tape.RULE, self.call)

    def act(self, state: Battle, unit: Unit, table: Table) -> None:
        unit.hunkered = True
        table.say("{unit} {unit:hunkers} down.", unit=unit)


class DeployTurret(Action):
    printed = False

    def why_cant(self, state: Battle, unit: Unit) -> Refusal | None:
        if unit.turret_deployed or not any(weapon.turret for weapon in unit.weapons):
            return Refusal(f"{unit} {unit:has} no turret to deploy.", "tcs.stormtroopers")
        return None

    def act(self, state: Battle, unit: Unit, table: Table) -> None:
        unit.turret_deployed = True
        table.say("{unit} {unit:deploys} {unit:its} turret.", unit=unit)


class Aimed(Action):
    target: str
    call: tape.Call | None = None

    def reach(self, state: Battle, unit: Unit) -> int:
        """The furthest band."""
        raise NotImplementedError

    def why_not_that(self, unit: Unit, target: Unit) -> Refusal | None:
        return None

    def why_cant(self, state: Battle, unit: Unit) -> Refusal | None:
        return (
            why_no_call(state.on_screen, tape.RULE, self.call)
            or why_no_enemy(state, unit, self.target)
            or self.why_not_that(unit, state.units[self.target])
            or tape.why_out_of_range(state, unit, state.units[self.target], self.reach(state, unit), self.call)
        )

    def describe(self, state: Battle) -> str:
        return f"{spaced(self.type_name()).title()}: {self.target}"


class TargetLock(Aimed):
    printed = False

    def reach(self, state: Battle, unit: Unit) -> int:
        return LOCK_BANDS if "target_lock" in unit.profile.actions else state.tables.actions.squad_lock_range

    def why_not_that(self, unit: Unit, target: Unit) -> Refusal | None:
        if "target_lock" in unit.profile.actions:
            return None
        if not any(weapon.guided for weapon in unit.weapons):
            return Refusal(f"{unit} {unit:has} no Target Lock action.", RULE)
        return Refusal(f"{unit.name} can't lock on infantry.", "tcs.rebels") if target.is_infantry else None

    def act(self, state: Battle, unit: Unit, table: Table) -> None:
        unit.lock = self.target
        table.say("{unit} {unit:locks} on {target}.", unit=unit, target=self.target)


class Suppress(Aimed):
    def reach(self, state: Battle, unit: Unit) -> int:
        return state.tables.actions.suppress_range

    def why_not_that(self, unit: Unit, target: Unit) -> Refusal | None:
        return None if target.is_infantry else Refusal("Only infantry can be suppressed.", "tcs.stormtroopers")

    def act(self, state: Battle, unit: Unit, table: Table) -> None:
        target, rolled = state.units[self.target], table.roll(D6, unit.seat, f"{unit}{unit:'s} Suppress")
        stresses, accuracy = rolled >= state.tables.actions.suppress_stresses_from, state.tables.accuracy.suppressed
        if stresses:
            target.stress += 1
        else:
            target.effects.append(Effect("suppressed", accuracy=accuracy, until=state.turn))
        effect = "a stress token" if stresses else f"{accuracy:+} Accuracy this turn"
        table.say(
            "{unit} {unit:suppresses} {target}, and {unit:rolls} {rolled}: {effect}.",
            unit=unit,
            target=target.name,
            rolled=rolled,
            effect=effect,
        )


class Charge(Aimed):
    """Beside real miniatures, give the `inches` if something stopped it short."""

    inches: tape.CalledInches | None = None

    def reach(self, state: Battle, unit: Unit) -> int:
        return state.tables.actions.charge_range

    def why_cant(self, state: Battle, unit: Unit) -> Refusal | None:
        most = unit.charge_allowance
        if unit.half_move_left is not None and most <= SLACK:
            return Refusal(f"{unit} shed stress by a half move, and {unit:has} none of it left.", "tcs.ruling.15")
        if refusal := why_no_call(state.on_screen, tape.RULE, self.inches is not None):
            return refusal
        if (self.inches or 0) > most + SLACK:
            return Refusal(f"{unit} can charge {in_inches(most)} at the most.", "tcs.umpire.charge")
        return super().why_cant(state, unit)

    def act(self, state: Battle, unit: Unit, table: Table) -> None:
        most = unit.charge_allowance if self.inches is None else self.inches
        in_contact = self.call and self.call.touching
        inches = 0 if in_contact else tape.push(state, unit, state.units[self.target], most)
        unit.note_move(inches)
        unit.charged = True
        table.say(
            "{unit} {unit:charges} {inches} at {target}, and {unit:has} Accuracy 0 this turn.",
            unit=unit,
            inches=in_inches(inches),
            target=self.target,
        )


class Unload(Action):
    """Set a carried squad down in base contact, at a `bearing` from the transport's nose."""

    printed = False
    squad: str
    bearing: Heading = 180
    special: str | None = None

    def base(self, state: Battle, transport: Unit) -> Base | None:
        if not (hull := transport.base):
            return None
        squad, heading = state.units[self.squad], hull.heading + self.bearing
        far = base_for(squad, *bases.ahead(hull.centre, heading, hull.size + squad.profile.base_inches), heading)

        def nearer(share: float) -> Base:
            return replace(far, x=far.x + (hull.x - far.x) * share, y=far.y + (hull.y - far.y) * share)

        return bases.back_up(nearer, [hull])

    def why_cant(self, state: Battle, unit: Unit) -> Refusal | None:
        if refusal := why_no_unit(state, self.squad):
            return refusal
        squad = state.units[self.squad]
        if (squad.status, squad.carrier) != ("carried", unit.name):
            return Refusal(f"{unit.name} isn't carrying {squad.name}.", "tcs.ruling.16")
        if unit.altitude != "low":
            return Refusal("A transport unloads only at low altitude.", "tcs.ruling.16")
        base = self.base(state, unit)
        return why_not_equipped(squad, self.special) or (tape.why_no_room(state, squad, base) if base else None)

    def act(self, state: Battle, unit: Unit, table: Table) -> None:
        squad = state.units[self.squad]
        squad.base, squad.special = self.base(state, unit), squad.special or self.special
        squad.status, squad.carrier = "active", None
        table.say("{unit} sets {squad} down.", unit=unit, squad=squad)

    def describe(self, state: Battle) -> str:
        where = BEARINGS.get(int(self.bearing), "") if state.on_screen else ""
        return f"Unload {self.squad}{where}" + (f", with the {self.special}" if self.special else "")
