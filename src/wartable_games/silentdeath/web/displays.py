"""A ship's live display, during a battle at the table. Its owner marks it, and everybody may look."""

from wartable.engine.orders import Order
from wartable.web.pages import Context
from wartable.web.viewer import OrderButton, Viewer
from wartable_games.silentdeath.rules import battle, marking
from wartable_games.silentdeath.rules.ammunition import PACK
from wartable_games.silentdeath.rules.display import Display, display_of
from wartable_games.silentdeath.rules.state import Campaign, CrewFate, Ship
from wartable_games.silentdeath.rules.weapons import MISSILES
from wartable_games.silentdeath.web.tracks import Cell, about_weapon, cells

FATES = {"on_map": "", "left": "Left the map", "destroyed": "Destroyed"}
CREW_FATES: dict[CrewFate, str] = {"killed": "Killed", "ejected": "Ejected"}
MOST_PIPS = 30


def url(viewer: Viewer[Campaign], ship: Ship) -> str:
    return viewer.url("tonight", ship=ship.id)


def asked_for(viewer: Viewer[Campaign]) -> Ship | None:
    ship = viewer.query.get("ship", "")
    return viewer.state.ships[ship] if ship in viewer.state.session.values else None


def _buttons(viewer: Viewer[Campaign], orders: dict[str, Order[Campaign]]) -> list[OrderButton]:
    return [button for label, order in orders.items() for button in viewer.button_if_legal(order, label)]


def _last_ship_warning(state: Campaign, ship: Ship) -> str:
    night = state.session
    is_last = battle.on_map(state, *night.sides[night.side_of(ship.owner)]) == [ship]
    return f"{ship.name} is your side's last ship, so this ends the battle. Go on?" if is_last else ""


def _track(viewer: Viewer[Campaign], display: Display) -> list[Cell]:
    """A tap marks up to a box, or erases from it on."""
    ship = display.ship
    track = cells(display.design, ship.damage, display.marked, display.report.patched)
    for number, cell in enumerate(track, 1):
        label = f"Take {cell.damage} damage" if cell.damage else f"Erase {display.marked - number + 1} damage"
        confirm = _last_ship_warning(viewer.state, ship) if number == len(track) else ""
        order = marking.MarkDamage(ship.id, number if cell.damage else number - 1)
        cell.button = next(iter(viewer.button_if_legal(order, label, confirm=confirm)), None)
    return track


def _magazine(viewer: Viewer[Campaign], display: Display, name: str) -> Context:
    load, left = display.design.magazines[name], display.rounds(name)
    steps = (-1, -PACK, 1) if load.item in MISSILES else (-1, 1)
    return {
        "name": name,
        "left": left,
        "full": load.count,
        "pips": [place < left for place in range(load.count)] if load.count <= MOST_PIPS else [],
        "steps": [  # one that can't be taken keeps its place, so that no other moves under the finger
            (label, viewer.button_if_legal(order, label) if order.left >= 0 else [])
            for step in steps
            for label, order in [(f"{step:+}".replace("-", "−"), marking.MarkShots(display.ship.id, name, left + step))]
        ],
    }


def _crew(viewer: Viewer[Campaign], display: Display) -> list[Context]:
    rows = []
    for member in display.ship.aboard:
        fate = display.report.crew.get(member.id, "fine")
        changes: dict[CrewFate, str] = CREW_FATES if fate == "fine" else {"fine": "Still aboard"}
        orders: dict[str, Order[Campaign]] = {
            label: marking.MarkCrew(display.ship.id, {member.id: new}) for new, label in changes.items()
        }
        rows.append({"member": member, "fate": CREW_FATES.get(fate), "marks": _buttons(viewer, orders)})
    return rows


def _technicians(viewer: Viewer[Campaign], display: Display) -> list[OrderButton]:
    ship, lost, relief = display.ship.id, display.report.technicians_lost, display.report.relief_pilot
    orders: dict[str, Order[Campaign]] = {"One killed": marking.MarkCrew(ship, technicians_lost=lost + 1)}
    if lost:
        orders["One back"] = marking.MarkCrew(ship, technicians_lost=lost - 1)
    if relief or not display.pilot:
        orders["Leave the helm" if relief else "Take the helm"] = marking.MarkCrew(ship, relief_pilot=not relief)
    return _buttons(viewer, orders)


def _weapons(viewer: Viewer[Campaign], display: Display) -> list[Context]:
    return [
        {
            "name": weapon.name,
            "about": about_weapon(weapon, display.ship),
            "fault": "lost" if lost else "" if display.can_fire(weapon) else "can't fire",
            "marks": viewer.button_if_legal(
                marking.MarkCritical(display.ship.id, weapon=weapon.name, lost=not lost), "Restore" if lost else "Lost"
            ),
        }
        for weapon in display.design.armament
        for lost in [weapon.name in display.report.weapons_lost]
    ]


def _fates(viewer: Viewer[Campaign], display: Display) -> list[OrderButton]:
    ship = display.ship
    warning = _last_ship_warning(viewer.state, ship)
    gone = display.report.fate != "on_map" or not display.aboard
    return [
        *viewer.button_if_legal(marking.Eject(ship.id), "Eject"),
        *viewer.button_if_legal(battle.Mark(ship.id, "left"), "Left the map", confirm=warning),
        *viewer.button_if_legal(battle.Mark(ship.id, "destroyed"), "Destroyed", confirm=warning),
        *(viewer.button_if_legal(battle.Mark(ship.id, "fine"), "Take that back") if gone else []),
    ]


def context(viewer: Viewer[Campaign], ship: Ship) -> Context:
    state, night = viewer.state, viewer.state.session
    display = display_of(state, ship)
    patches: dict[str, Order[Campaign]] = {
        "Patch a box": marking.PatchDamage(ship.id),
        "Unpatch": marking.PatchDamage(ship.id, -1),
    }
    return {
        "part": "silentdeath/display.html",
        "teams": [],  # the track needs the room
        "display": display,
        "ship": ship,
        "design": display.design,
        "fate": FATES[display.report.fate] or ("" if display.pilot or display.report.relief_pilot else "No pilot"),
        "may_mark": not (viewer.why_no_order() or battle.why_cant_mark(state, viewer.seat, ship.id)),
        "force": [(each, url(viewer, each)) for each in map(state.ships.__getitem__, night.forces[ship.owner])],
        "track": _track(viewer, display),
        "patched_now": display.patched_in(night.turn),
        "patches": _buttons(viewer, patches),
        "magazines": [_magazine(viewer, display, name) for name in display.design.magazines],
        "crew": _crew(viewer, display),
        "technicians": _technicians(viewer, display),
        "weapons": _weapons(viewer, display),
        "drives": range(display.track_drive, -1, -1),
        "drs": range(display.track_dr, -1, -1),
        "fates": _fates(viewer, display),
        "back": viewer.url("tonight"),
    }
