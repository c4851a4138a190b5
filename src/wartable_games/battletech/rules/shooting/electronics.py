"""ECM, stealth, C3, probes, and the pods and TAG that mark a target."""

from collections.abc import Sequence

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Modifier, Table
from wartable.engine.words import listed
from wartable.hexes.grid import Hex, distance
from wartable.hexes.lines import lines
from wartable_games.battletech.rules import tape, turn
from wartable_games.battletech.rules.ground import positions
from wartable_games.battletech.rules.moving import hiding
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.tape import Sighting
from wartable_games.battletech.rules.units.condition import has
from wartable_games.battletech.rules.units.equipment import Gear

APPLIED = frozenset(
    {"c3_master", "c3_slave", "c3i", "camo", "ecm", "ecm_pod", "mimetic", "probe", "stealth", "suit_stealth"}
)

STEALTH_RULE = "battletech.stealth"
STEALTH = (0, 1, 2)  # at short, medium and long range
CAMOUFLAGE = {"mimetic": ("mimetic armor", 3), "camo": ("camo system", 2)}  # less 1 for each hex moved
HARD_TO_SEE = frozenset({"stealth", "suit_stealth", *CAMOUFLAGE})
C3 = frozenset({"c3i", "c3_master", "c3_slave"})
SLAVES_TO_A_MASTER, C3I_NETWORK = 3, 6


def working(unit: Unit, trait: str) -> list[Gear]:
    design, broken = unit.design, unit.fighting_sheet.broken
    mounted = (design.equipment[mount] for mount in design.mounts_with.get(trait, ()) if mount not in broken)
    return [item for item in (*mounted, *design.built_in) if isinstance(item, Gear) and trait in item.traits]


def _reach(unit: Unit, trait: str) -> int | None:
    if unit.shut_down or not has(unit, trait):
        return None
    return max(gear.reach for gear in working(unit, trait))


def stealth_is_on(unit: Unit) -> bool:
    return has(unit, "stealth") and not unit.stealth_off and not unit.shut_down and has(unit, "ecm")


def stealth_heat(unit: Unit) -> int:
    return working(unit, "stealth")[0].heat if stealth_is_on(unit) else 0


def stealth_modifiers(target: Unit, band: int) -> list[Modifier]:
    if target.design.kind != "battle_armor":
        return [Modifier("stealth armor", STEALTH[band])] if stealth_is_on(target) else []
    modifiers = [
        Modifier("stealth armor", gear.stealth[band]) for gear in working(target, "suit_stealth") if gear.stealth
    ]
    hexes = target.turn.hexes
    return modifiers + [
        Modifier(name, max(0, most - hexes)) for trait, (name, most) in CAMOUFLAGE.items() if has(target, trait)
    ]


def ecm_reach(unit: Unit) -> int | None:
    """None if it jams nobody. Stealth armor takes all of its suite's work."""
    return None if stealth_is_on(unit) else _reach(unit, "ecm")


def faces_ecm(battle: Battle, unit: Unit) -> bool:
    return any(ecm_reach(other) is not None and battle.are_enemies(unit.seat, other.seat) for other in battle.fighting)


def carries_pod(battle: Battle, unit: Unit, kind: str, friend_of: Unit | None = None) -> bool:
    """A pod works from the turn after it strikes, until its location is lost."""
    return any(
        pod.kind == kind
        and pod.turn < battle.turn
        and not unit.fighting_sheet.has_lost(pod.location)
        and not (friend_of and battle.are_enemies(friend_of.seat, pod.seat))
        for pod in unit.pods
    )


def is_tagged(battle: Battle, attacker: Unit, target: Unit) -> bool:
    return any(not battle.are_enemies(attacker.seat, seat) for seat in target.turn.tagged_by)


def _is_jammed(battle: Battle, unit: Unit) -> bool:
    """Wherever it stands."""
    return stealth_is_on(unit) or carries_pod(battle, unit, "ecm_pod")


def line_is_jammed(battle: Battle, attacker: Unit, target: Unit, sighting: Sighting) -> bool:
    """Whether ECM keeps Artemis and Narc from guiding missiles."""
    if ecm_reach(target) is not None or _is_jammed(battle, attacker):
        return True
    if not faces_ecm(battle, attacker):
        return False
    return _crosses_ecm(battle, attacker, sighting.line) if battle.board else sighting.through_ecm


def _crosses_ecm(battle: Battle, unit: Unit, line: Sequence[Hex]) -> bool:
    """On a board. The suite of a hidden unit is switched off."""
    return any(
        (reach := ecm_reach(enemy)) is not None and any(distance(place.hex, where) <= reach for where in line)
        for enemy, place in positions.enemies_seen(battle, unit)
    )


def _nearest_link(battle: Battle, attacker: Unit, target: Unit, sighting: Sighting) -> int | None:
    """On a board: from the nearest unit of the network that sees the target, and that no ECM cuts off."""
    ranges = []
    for friend in network(battle, attacker):
        if friend.place and not (seen := tape.line_of_sight(battle, friend, target)).blocked:
            ends = sighting.line[0], friend.place.hex
            if not _crosses_ecm(battle, attacker, [*ends, *lines(*ends)[0]]):
                ranges.append(seen.hexes)
    return min(ranges, default=None)


def network(battle: Battle, unit: Unit) -> list[Unit]:
    """The others whose range it can use. Units join a side's networks in the order of its roster."""
    if unit.design.traits.isdisjoint(C3):
        return []
    seats = battle.force_of(unit.seat).seats
    friends = [u for u in battle.fighting if u.seat in seats and not u.shut_down and not _is_jammed(battle, u)]
    improved = [friend for friend in friends if has(friend, "c3i")]
    masters = [friend for friend in friends if has(friend, "c3_master")]
    slaves = [friend for friend in friends if has(friend, "c3_slave") and not has(friend, "c3_master")]
    places = SLAVES_TO_A_MASTER * sum(len(working(master, "c3_master")) for master in masters)
    networks = [improved[first : first + C3I_NETWORK] for first in range(0, len(improved), C3I_NETWORK)]
    for members in (*networks, masters + slaves[:places]):
        if any(member is unit for member in members):
            return [member for member in members if member is not unit]
    return []


def linked_hexes(battle: Battle, attacker: Unit, target: Unit, sighting: Sighting) -> int | None:
    """The range that C3 lends. The target's own ECM cuts off a spotter within its reach."""
    hexes = _nearest_link(battle, attacker, target, sighting) if battle.board else sighting.spotter_hexes
    if hexes is None or hexes >= sighting.hexes or not network(battle, attacker):
        return None
    reach = ecm_reach(target)
    return None if reach is not None and hexes <= reach else max(hexes, 1)


def sweep(battle: Battle, table: Table) -> None:
    """When all have moved. At a table, the owners of hidden units are told which to reveal."""
    if battle.board and not battle.sealed:
        return
    hidden = [unit for unit in battle.fighting if unit.hidden and not (has(unit, "suit_stealth") or has(unit, "ecm"))]
    for unit in battle.fighting if hidden else ():
        reach = _reach(unit, "probe")
        sought = [other for other in hidden if other.hidden and battle.are_enemies(unit.seat, other.seat)]
        if not sought or reach is None or _is_jammed(battle, unit):
            continue
        hiding.note_search(battle, table)
        if not battle.board:
            template = "{unit}'s probe sweeps {reach} hexes: reveal {found} if so near, and not under ECM."
            table.say(template, unit=unit.name, reach=reach, found=listed([other.name for other in sought], "or"))
        for other in sought if unit.place else ():
            seen = tape.sighting(battle, unit, other)
            if seen.hexes <= reach and not (seen.blocked or _crosses_ecm(battle, unit, seen.line)):
                table.say("{unit}'s probe finds {other}.", unit=unit.name, other=other.name)
                hiding.come_out(battle, table, other)


class SwitchStealth(Order[Battle]):
    """Turn stealth armor on or off, before the unit moves."""

    unit: str
    on: bool

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := turn.why_not_up(state, seat, self.unit, "movement"):
            return refusal
        unit = state.units[self.unit]
        if not (has(unit, "stealth") and has(unit, "ecm")):
            return Refusal(f"{unit.name} has no stealth armor with a working ECM suite.", STEALTH_RULE)
        if self.on != unit.stealth_off:
            return Refusal(f"{unit.name}'s stealth armor is {self._position} already.", STEALTH_RULE)
        return Refusal("Stealth armor is switched once a turn.", STEALTH_RULE) if unit.turn.stealth_switched else None

    @property
    def _position(self) -> str:
        return "on" if self.on else "off"

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        unit.stealth_off, unit.turn.stealth_switched = not self.on, True
        table.say("{unit} switches its stealth armor {position}.", unit=unit.name, position=self._position)

    def describe(self, state: Battle) -> str:
        return f"Switch {self.unit}'s stealth armor {self._position}"


def proposals(battle: Battle, unit: Unit) -> list[SwitchStealth]:
    return [SwitchStealth(unit.name, on=unit.stealth_off)] if has(unit, "stealth") else []


ORDERS = (SwitchStealth,)
