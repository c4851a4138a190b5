"""The weapon attack phase: its orders, and the preview from which a player gives them."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import median_low
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted
from wartable_games.battletech.rules import tape, turn
from wartable_games.battletech.rules.harm import heat
from wartable_games.battletech.rules.planned_orders import PlannedOrder
from wartable_games.battletech.rules.shooting import arcs, fire_control, jams, shots, to_hit, volleys
from wartable_games.battletech.rules.shooting.arcs import Twist
from wartable_games.battletech.rules.shooting.fire_control import WeaponPreview
from wartable_games.battletech.rules.shooting.shots import ModifiersByHand, Shot
from wartable_games.battletech.rules.shooting.to_hit import Aim, Attack
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.tape import Call, Sighting


class Fire(turn.AttackOrder, PlannedOrder[tuple[Attack, list[Aim]]]):
    """Fire at one target. With `more`, the unit's go stays open for another target."""

    call: Call | None = None  # only at a table
    weapons: Annotated[tuple[Shot, ...], Meta(max_length=100)] = ()
    twist: Twist = ""  # at a later target, the first one's stands
    spotter: str = ""  # makes it indirect fire; the call's woods and cover are then what the spotter sees
    aimed_at: str = ""  # a location
    by_hand: ModifiersByHand = ()  # for every weapon
    more: bool = False

    def plan(self, state: Battle, seat: str) -> tuple[Attack, list[Aim]] | Refusal:
        by_hand = self.by_hand
        for shot in self.weapons:
            by_hand += shot.by_hand
        if refusal := (
            turn.why_not_up(state, seat, self.unit, "weapons")
            or turn.why_no_target(state, state.units[self.unit], self.target)
            or tape.why_not_said(state, self.call, by_hand)
            or (turn.why_no_unit(state, self.spotter) if self.spotter else None)
        ):
            return refusal
        if not (state.board or self.call):
            return Refusal("At a table, give a `call`: the range in hexes, and what else you see.", "battletech.range")
        attack = self.attack(state)
        aims = volleys.why_no_attack(attack) or _together(attack, to_hit.aims(attack, self.weapons))
        return aims if isinstance(aims, Refusal) else (attack, aims)

    def attack(self, state: Battle) -> Attack:
        unit, target = state.units[self.unit], state.units[self.target]
        sighting, twist = tape.sighting(state, unit, target, self.call), self.twist or arcs.twist_of(unit)
        if spotter := state.units.get(self.spotter):
            sighting = tape.spotted(state, sighting, spotter, target)
        return Attack(state, unit, target, sighting, twist, spotter, self.aimed_at, self.by_hand)

    def follow(self, plan: tuple[Attack, list[Aim]], state: Battle, table: Table) -> None:
        attack, aims = plan
        volleys.fire(attack, table, aims)
        unit = attack.attacker
        unit.phase.acted = not (self.more and not state.point_blank and has_a_target(state, unit))

    def describe(self, state: Battle) -> str:
        away = f", {counted(self.call.hexes, 'hex', 'hexes')} away" if self.call else ""
        return f"Fire {counted(len(self.weapons), 'weapon')} of {self.unit} at {self.target}{away}"


def _possible(aims: Iterable[Aim | Refusal]) -> list[Aim]:
    return [aim for aim in aims if isinstance(aim, Aim)]


def _together(attack: Attack, aims: Iterable[Aim | Refusal]) -> list[Aim] | Refusal:
    """Those aims, if they can all be fired."""
    volley = []
    for aim in aims:
        if not isinstance(aim, Aim):
            return aim
        volley.append(aim)
    if not volley:
        return Refusal("Choose a weapon to fire, or hold fire.", shots.RULE)
    return volleys.why_not_together(attack.attacker, [aim.loaded for aim in volley]) or volley


class HoldFire(Order[Battle]):
    """Fire nothing, or nothing more. A `twist` still counts for a punch, and for an anti-missile system's arc."""

    unit: str
    twist: Twist = ""

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        refusal = turn.why_not_up(state, seat, self.unit, "weapons")
        return refusal or (arcs.why_cant_twist(state.units[self.unit], self.twist) if self.twist else None)

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        volleys.turn_torso(table, unit, self.twist or arcs.twist_of(unit))
        if not unit.turn.fired:
            table.say("{unit} holds its fire.", unit=unit.name)
        unit.phase.acted = True

    def describe(self, state: Battle) -> str:
        return f"Hold {self.unit}'s fire"


class Preview(Struct, frozen=True):
    order: Fire  # with the twist and the weapons that were given, or else those advised
    attack: Attack
    weapons: list[WeaponPreview]  # all that the unit carries; none, if it can't attack this target at all
    aims: list[Aim]  # of the order's weapons
    refusal: Refusal | None  # of the order, leaving aside whose go it is
    heat: int  # of the volley
    heat_after: int  # once the turn's heat phase is over


def preview(
    battle: Battle,
    attacker: Unit,
    target: Unit,
    call: Call | None = None,
    *,
    weapons: Sequence[Shot] | None = None,
    twist: Twist | None = None,
    spotter: str = "",
    aimed_at: str = "",
    by_hand: ModifiersByHand = (),
) -> Preview:
    """Every weapon's numbers against a target. Without `weapons` or `twist`, the referee advises them."""

    def order(twist: Twist, weapons: Sequence[Shot] = ()) -> Fire:
        return Fire(attacker.name, target.name, call, tuple(weapons), twist, spotter, aimed_at, by_hand)

    if twist is None:
        aside = tape.sighting(battle, attacker, target, call).arc != "front"
        tried = [order(each).attack(battle) for each in arcs.twists(attacker) if aside]
        twist = max(tried, key=_worth).twist if tried else ""
    attack = order(twist).attack(battle)
    if refusal := volleys.why_no_attack(attack):
        return Preview(order(twist), attack, [], [], refusal, 0, heat.heat_after(attacker))
    carried = fire_control.look_over(attack)
    if weapons is None:
        weapons = [mode.shot for mode in fire_control.advised(attack, carried)]
    aims = list(to_hit.aims(attack, weapons))
    volley = fire_control.heat_of([aim.loaded for aim in _possible(aims)])
    together, after = _together(attack, aims), heat.heat_after(attacker, volley)
    refusal = together if isinstance(together, Refusal) else None
    return Preview(order(twist, weapons), attack, carried, _possible(aims), refusal, volley, after)


def _worth(attack: Attack) -> float:
    return fire_control.worth_of(fire_control.advised(attack, fire_control.look_over(attack)))


def is_armed(battle: Battle, unit: Unit) -> bool:
    """With a weapon that works, and an enemy in the open, wherever that is."""
    if volleys.why_cant_attack(unit) or not turn.targets(battle, unit):
        return False
    return any(not shots.why_out_of_action(unit, *each) for each in unit.design.armament.items())


def in_range(battle: Battle, unit: Unit) -> list[Unit]:
    if volleys.why_cant_attack(unit):
        return []
    return tape.targets_within(battle, unit, 1 if unit.turn.point_blank else unit.design.longest_range)


def _attacks_at(battle: Battle, unit: Unit, target: Unit) -> Iterator[tuple[Attack, list[int]]]:
    """At a target that is `in_range`: with each twist that could help, and the mounts that then bear and reach.

    At a table any call is possible, so this uses one that suits the unit.
    """
    if not battle.board:
        ranges = [weapon.ranges[0] for weapon in unit.design.armament.values()] or [1]
        called = Fire(unit.name, target.name, Call(1 if battle.point_blank else median_low(ranges))).attack(battle)
        if not volleys.why_no_line_of_fire(called):
            yield called, _on_target(unit, called.sighting, called.twist)
        return
    direct, as_it_is = tape.sighting(battle, unit, target), arcs.twist_of(unit)
    for spotter in fire_control.spotters(battle, unit, target) if direct.blocked else (None,):
        seen = tape.spotted(battle, direct, spotter, target) if spotter else direct
        plain = Attack(battle, unit, target, seen, as_it_is, spotter)
        if volleys.why_no_line_of_fire(plain):
            continue
        yield plain, _on_target(unit, seen, as_it_is)
        for twist in arcs.twists(unit) if seen.arc != "front" else ():
            if twist != as_it_is:
                yield Attack(battle, unit, target, seen, twist, spotter), _on_target(unit, seen, twist)


def _on_target(unit: Unit, seen: Sighting, twist: Twist) -> list[int]:
    mounts = []
    for mount, reach in arcs.bearing(unit, seen, twist).items():
        if reach >= seen.hexes:
            mounts.append(mount)
    return mounts


def has_a_target(battle: Battle, unit: Unit) -> bool:
    """Whether any weapon could hit anything. At a table, only the players can tell."""
    if not battle.board:
        return is_armed(battle, unit)
    for target in in_range(battle, unit):
        for attack, mounts in _attacks_at(battle, unit, target):
            for aim in to_hit.aims(attack, shots.single_shots(unit, mounts)) if mounts else ():
                if isinstance(aim, Aim):
                    return True
    return False


def volley_at(target: Unit, battle: Battle, unit: Unit) -> Fire | None:
    """A plain one, which is quick to find: all that bears, as far as heat allows."""
    for attack, mounts in sorted(_attacks_at(battle, unit, target), key=lambda each: -len(each[1])):
        if not mounts:
            break
        aims = _possible(to_hit.aims(attack, map(Shot, filter(unit.design.weapons.__contains__, mounts))))
        if aims and (chosen := fire_control.bearable(unit, aims)):
            call = None if battle.board else Call(attack.sighting.hexes)
            twist = "" if attack.twist == arcs.twist_of(unit) else attack.twist
            spotter = attack.spotter.name if attack.spotter else ""
            return Fire(unit.name, target.name, call, tuple([aim.loaded.shot for aim in chosen]), twist, spotter)
    return None


ORDERS = (Fire, HoldFire, jams.Unjam)
