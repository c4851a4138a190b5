"""The weapon attack phase: its orders, and the preview from which a player gives them."""

from collections.abc import Iterator, Sequence
from statistics import median_low
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted
from wartable_games.battletech.rules import arcs, fire_control, heat, jams, shots, tape, to_hit, turn, volleys
from wartable_games.battletech.rules.arcs import Twist
from wartable_games.battletech.rules.fire_control import WeaponPreview
from wartable_games.battletech.rules.shots import ModifiersByHand, Shot
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.tape import Call
from wartable_games.battletech.rules.to_hit import Aim, Attack


class Fire(Order[Battle]):
    """Fire at one target. With `more`, the unit's go stays open for another target."""

    unit: str
    target: str
    call: Call
    weapons: Annotated[tuple[Shot, ...], Meta(max_length=100)]
    twist: Twist = ""  # at a later target, the first one's stands
    spotter: str = ""  # makes it indirect fire; the call's woods and cover are then what the spotter sees
    aimed_at: str = ""  # a location
    by_hand: ModifiersByHand = ()  # for every weapon
    more: bool = False

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := (
            turn.why_not_up(state, seat, self.unit, "weapons")
            or turn.why_no_unit(state, self.target)
            or (turn.why_no_unit(state, self.spotter) if self.spotter else None)
        ):
            return refusal
        attack = self.attack(state)
        return volleys.why_no_attack(attack) or _why_not_these(attack, [to_hit.aim(attack, s) for s in self.weapons])

    def attack(self, state: Battle) -> Attack:
        unit, target = state.units[self.unit], state.units[self.target]
        sighting, twist = tape.sighting(state, unit, target, self.call), self.twist or arcs.twist_of(unit)
        return Attack(state, unit, target, sighting, twist, state.units.get(self.spotter), self.aimed_at, self.by_hand)

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        attack = self.attack(state)
        volleys.fire(attack, table, _possible([to_hit.aim(attack, shot) for shot in self.weapons]))
        unit = attack.attacker
        unit.phase.acted = not (self.more and not state.point_blank and _has_a_shot(state, unit))

    def describe(self, state: Battle) -> str:
        weapons, hexes = counted(len(self.weapons), "weapon"), counted(self.call.hexes, "hex", "hexes")
        return f"Fire {weapons} of {self.unit} at {self.target}, {hexes} away"


def _possible(aims: Sequence[Aim | Refusal]) -> list[Aim]:
    return [aim for aim in aims if isinstance(aim, Aim)]


def _why_not_these(attack: Attack, aims: Sequence[Aim | Refusal]) -> Refusal | None:
    if not aims:
        return Refusal("Choose a weapon to fire, or hold fire.", shots.RULE)
    refusal = next((aim for aim in aims if isinstance(aim, Refusal)), None)
    return refusal or volleys.why_not_together(attack.attacker, [aim.loaded for aim in _possible(aims)])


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
    call: Call,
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
        tried = [order(each).attack(battle) for each in arcs.twists(attacker) if call.arc != "front"]
        twist = max(tried, key=_worth).twist if tried else ""
    attack = order(twist).attack(battle)
    if refusal := volleys.why_no_attack(attack):
        return Preview(order(twist), attack, [], [], refusal, 0, heat.heat_after(attacker))
    carried = fire_control.look_over(attack)
    if weapons is None:
        weapons = [way.shot for way in fire_control.advised(attack, carried)]
    aims = [to_hit.aim(attack, shot) for shot in weapons]
    volley = fire_control.heat_of([aim.loaded for aim in _possible(aims)])
    refusal, after = _why_not_these(attack, aims), heat.heat_after(attacker, volley)
    return Preview(order(twist, weapons), attack, carried, _possible(aims), refusal, volley, after)


def _worth(attack: Attack) -> float:
    return fire_control.worth_of(fire_control.advised(attack, fire_control.look_over(attack)))


def _has_a_shot(battle: Battle, unit: Unit) -> bool:
    if volleys.why_cant_attack(unit) or not turn.targets(battle, unit):
        return False
    return any(not shots.why_out_of_action(unit, *each) for each in shots.armament(unit.design).items())


def proposals(battle: Battle, unit: Unit) -> Iterator[Order[Battle]]:
    """None for a unit with nothing to decide. At a table any call is possible, so these use one that suits it."""
    armed, jammed = _has_a_shot(battle, unit), jams.clearable(unit)
    if armed or jammed or battle.point_blank:
        yield HoldFire(unit.name)
    if jammed:
        yield jams.Unjam(unit.name)
    if not armed:
        return
    ranges = [weapon.ranges[0] for weapon in shots.armament(unit.design).values()]
    call = Call(1 if battle.point_blank else median_low(ranges))
    for target in turn.targets(battle, unit):
        attack = Fire(unit.name, target.name, call, ()).attack(battle)
        aims = _possible([to_hit.aim(attack, Shot(mount)) for mount in unit.design.weapons])
        if chosen := fire_control.bearable(unit, aims):
            yield Fire(unit.name, target.name, call, tuple(aim.loaded.shot for aim in chosen))


ORDERS = (Fire, HoldFire, jams.Unjam)
