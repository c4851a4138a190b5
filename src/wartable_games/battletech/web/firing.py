"""The panel for a volley: every weapon's number and chance against the target, and the heat that it will leave."""

import sys
from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.table import Modifier
from wartable.engine.words import counted
from wartable.web.pages import Context
from wartable.web.viewer import OrderButton
from wartable_games.battletech.rules.harm.locations import location_name
from wartable_games.battletech.rules.shooting import (
    ammunition,
    arcs,
    field_repairs,
    fire_control,
    firing,
    jams,
    volleys,
)
from wartable_games.battletech.rules.shooting.arcs import Twist
from wartable_games.battletech.rules.shooting.fire_control import FiringMode, WeaponPreview
from wartable_games.battletech.rules.shooting.firing import HoldFire, Preview
from wartable_games.battletech.rules.shooting.shots import Shot
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.web import calls, physical
from wartable_games.battletech.web.battle_viewer import BattleViewer
from wartable_games.battletech.web.sheet_rows import heat_in_words

TWISTS: dict[Twist, str] = {"": "No twist", "left": "Twist left", "right": "Twist right", "flip": "Flip the arms"}
PICKS = {"advised": "Advised", "all": "All weapons"}
AND_MORE = "Fire these, then at another target"
OWN = "own"  # the player has ticked for themselves, so the ticks no longer follow the call
CALLED = ("unit", "target", "twist", "spotter", "aimed_at", *calls.FIELDS)


class Row(Struct, frozen=True):
    """A weapon that can fire."""

    mount: int
    name: str
    mode: FiringMode
    fires: bool
    key: str
    modes: dict[str, str]  # by key
    figures: str
    modifiers: str  # those that not every weapon has


def instead(view: BattleViewer, unit: Unit) -> list[OrderButton]:
    """What a unit may do in place of firing."""
    offers = [view.button(HoldFire(unit.name), "Fire no more" if unit.turn.fired else "Hold fire")]
    if jams.clearable(unit):
        offers.append(view.button(jams.Unjam(unit.name), "Clear the jam"))
    return offers + [view.button(order) for order in field_repairs.proposals(view.fight, unit)]


def twists_only(view: BattleViewer, unit: Unit) -> list[OrderButton]:
    others = (twist for twist in arcs.twists(unit) if twist != arcs.twist_of(unit))
    return [view.button(HoldFire(unit.name, twist), f"{TWISTS[twist]}, and hold fire") for twist in others]


def context(view: BattleViewer, unit: Unit, target: Unit) -> Context:
    ranges = calls.ranges(unit)
    hexes = ranges[0] if len(ranges) == 1 else view.number("hexes", ranges[0], ranges[-1])
    call = calls.call_of(view, hexes or 0)
    twists = {twist or "none": TWISTS[twist] for twist in arcs.twists(unit)}
    spotters = [each.name for each in fire_control.spotters(view.fight, unit, target)]
    panel = calls.context(view, unit, target, call) | {
        "template": "battletech/panel_fire.html",
        "verb": "fires at",
        "ranges": ranges,
        "hexes": hexes,
        "twists": twists if len(twists) > 1 else {},
        "spotters": spotters,
        "blows": physical.climbing(view, unit, target),
    }
    if call and hexes is None:
        return panel
    look = partial(
        firing.preview,
        *(view.fight, unit, target, call),
        spotter=view.one_of("spotter", ["", *spotters]),
        by_hand=calls.by_hand(view),
    )
    twist = next((each for each in arcs.twists(unit) if (each or "none") == view.query.get("twist")), None)
    advised = look(twist=twist)
    places = volleys.places_to_aim_at(advised.attack)
    if aimed_at := view.one_of("aimed_at", ["", *places]):
        advised = look(twist=twist, aimed_at=aimed_at)
    pick, shots = _chosen(view, advised)
    volley = look(twist=advised.order.twist, aimed_at=aimed_at, weapons=shots)
    places_named = {place: location_name(target.design, place).capitalize() for place in places}
    return panel | _volley(view, volley, pick) | {"places": places_named}


def _key(shot: Shot) -> str:
    return f"{shot.mount}-{shot.bin}-{shot.rounds}-{shot.for_heat:d}"


def _chosen(view: BattleViewer, advised: Preview) -> tuple[str, Sequence[Shot]]:
    """The form says which shots it `showed`, so a difference from those is the player's own doing."""
    query, able = view.query, [each for each in advised.weapons if each.modes]
    ticked = {query.get(f"mode{each.mount}") for each in advised.weapons if view.is_on(f"fire{each.mount}")}
    pick = view.one_of("pick", [*PICKS, OWN])
    if pick == OWN or ticked != set(query.get("showed", "").split()):
        return OWN, [_mode_in_query(view, each).shot for each in able if view.is_on(f"fire{each.mount}")]
    if pick == "advised":
        return pick, advised.order.weapons
    unit, aims = advised.attack.attacker, [each.modes[0].aim for each in able]
    return pick, [aim.loaded.shot for aim in fire_control.bearable(unit, aims, limit=sys.maxsize)]


def _mode_in_query(view: BattleViewer, weapon: WeaponPreview) -> FiringMode:
    wanted = view.query.get(f"mode{weapon.mount}")
    return next((mode for mode in weapon.modes if _key(mode.shot) == wanted), weapon.modes[0])


def _name(unit: Unit, weapon: WeaponPreview) -> str:
    mount = unit.design.mounts[weapon.mount]
    return f"{weapon.weapon.name} ({mount.location}{', rear' * mount.rear})"


def _row(view: BattleViewer, volley: Preview, weapon: WeaponPreview, shared: Sequence[Modifier]) -> Row:
    unit = volley.attack.attacker
    fired = next((mode for mode in weapon.modes if mode.shot in volley.order.weapons), None)
    mode = fired or _mode_in_query(view, weapon)
    loaded = mode.aim.loaded
    figures = [f"{'≈' * (loaded.salvo > 1)}{mode.damage:.0f} dmg", f"{loaded.heat} heat" * bool(loaded.heat)]
    if loaded.bin is not None:
        figures.append(counted(ammunition.rounds_left(unit, loaded.bin), "shot"))
    return Row(
        weapon.mount,
        _name(unit, weapon),
        mode,
        bool(fired),
        _key(mode.shot),
        dict(sorted((_key(each.shot), each.name or "For damage") for each in weapon.modes)),
        ", ".join(filter(None, figures)),
        calls.linked(each for each in mode.aim.modifiers[1:] if each not in shared),
    )


def _volley(view: BattleViewer, volley: Preview, pick: str) -> Context:
    unit, order = volley.attack.attacker, volley.order
    aims = [mode.aim for each in volley.weapons for mode in each.modes]
    shared = [each for each in (aims[0].modifiers[1:] if aims else ()) if all(each in aim.modifiers for aim in aims)]
    rows = [_row(view, volley, each, shared) for each in volley.weapons if each.modes]
    expected = sum(row.mode.damage * float(row.mode.aim.chance) for row in rows if row.fires)
    call = {name: view.query[name] for name in CALLED if name in view.query}
    return {
        "volley": volley,
        "shared": calls.linked(shared, Modifier("Gunnery", unit.pilot.gunnery)),
        "twisted": TWISTS[order.twist] if order.twist else "",
        "rows": rows,
        "barred": [(_name(unit, each), each.refusal) for each in volley.weapons if each.refusal],
        "pick": pick,
        "picks": [(label, view.url(**call | {"pick": each}), each == pick) for each, label in PICKS.items()],
        "showed": " ".join(row.key for row in rows if row.fires),
        "expected": f"{expected:.0f}",
        "heat_effects": heat_in_words(unit.tables, volley.heat_after) if unit.design.kind == "mech" else "",
        "too_hot": volley.heat_after >= unit.tables.heat_scale.first_effect,
        "fire": view.button(order, f"Fire {counted(len(order.weapons), 'weapon')}"),
        "fire_and_more": [] if view.fight.point_blank else view.button_if_legal(replace(order, more=True), AND_MORE),
    }
