"""Setting up and flying: a tap on a ship, on a hex, and on a facing."""

from functools import partial

from msgspec.structs import replace

from wartable.hexes.grid import COMPASS, FACINGS, Hex, distance
from wartable.web.hexes.view import Area, Arrow, Line, Token
from wartable.web.pages import Context
from wartable.web.viewer import OrderButton, Viewer
from wartable_games.silentdeath.rules.battle import leaving, why_cant_leave
from wartable_games.silentdeath.rules.display import display_of
from wartable_games.silentdeath.rules.fight import firing, flying, setting_up, shots
from wartable_games.silentdeath.rules.fight.board import TOWARDS_THE_ENEMY
from wartable_games.silentdeath.rules.fight.checks import fight_of
from wartable_games.silentdeath.rules.fight.state import Place
from wartable_games.silentdeath.rules.state import Campaign
from wartable_games.silentdeath.web.fight.task import SLUG, Task, chosen
from wartable_games.silentdeath.web.fight.tokens import ship_token

ARROWS_AWAY = 2  # hexes, which leaves the neighbours free to tap for whoever missed by one


def _choosing(viewer: Viewer[Campaign], ships: list[str], ship: str, hexes: list[Hex]) -> Task:
    urls = {each: viewer.url(SLUG, move=each) for each in ships}
    return Task(
        template="silentdeath/fight/moving.html",
        context={"mover": viewer.state.ships[ship], "others": [(viewer.state.ships[s], urls[s]) for s in ships]},
        shown=ship,
        styles=dict.fromkeys(ships, "ready") | {ship: "chosen"},
        urls=urls | {ship: ""},  # so a tap on it picks its own hex
        areas=[Area(hexes, "reach")],
        focus=hexes,
        pick_url=viewer.url(SLUG, move=ship, to=""),
        pickable=hexes,
    )


def _in_reach(state: Campaign, ship: str, place: Place) -> int:
    """How many enemies a weapon would bear on from there, as they stand."""
    display, places = display_of(state, state.ships[ship]), fight_of(state).places
    weapons = [weapon for weapon in display.design.armament if firing.is_ready(state, display, weapon)]
    foes = firing.enemies(state, display.ship.owner)
    return sum(any(shots.bears(weapon, place, places[foe]) for weapon in weapons) for foe in foes)


def _facing(state: Campaign, task: Task, ghost: Place, orders: dict[int, OrderButton]) -> Task:
    """With a hex picked. An arrow round it presses the panel's button for that facing."""
    ship, to = task.shown, ghost.hex
    targets = {facing: _in_reach(state, ship, replace(ghost, facing=facing)) for facing in orders}
    facings = [(facing, orders.get(facing), targets.get(facing)) for facing in FACINGS]
    return replace(
        task,
        context=task.context | {"to": to, "facings": facings},
        ghosts=[] if ship in fight_of(state).places and to == ghost.came_from else [_ghost(state, ship, ghost)],
        focus=[to],
        lines=[Line([ghost.came_from, to], "trail")],
        arrows=[_arrow(to, facing, orders[facing].label, count) for facing, count in targets.items()],
    )


def _arrow(to: Hex, facing: int, name: str, targets: int) -> Arrow:
    text, style = (str(targets), "far") if targets else ("", "")
    return Arrow(to, facing, name, "", text, style, presses=f"face-{facing}", hexes_away=ARROWS_AWAY)


def _ghost(state: Campaign, ship: str, place: Place) -> Token:
    return replace(
        ship_token(state, ship, place, "ghost"), key="ghost", name="Where it would be", caption="", health=None
    )


def set_up(viewer: Viewer[Campaign]) -> Task:
    state, home = viewer.state, viewer.url(SLUG)
    ships, zone = setting_up.to_place(state, viewer.seat), setting_up.zone(state, viewer.seat)
    ship = chosen(viewer.query, "move", ships)
    task = replace(
        _choosing(viewer, ships, ship, zone), steps=[viewer.button(setting_up.LineUp(), "Line up", then=home)]
    )
    if (to := viewer.query.get("to")) not in zone:
        return task
    orders = {
        facing: viewer.button(setting_up.PlaceShip(ship, to, facing), f"Face {COMPASS[facing]}", then=home)
        for facing in FACINGS
    }
    return _facing(state, task, Place(to, TOWARDS_THE_ENEMY[state.session.side_of(viewer.seat)], to), orders)


def _flying(viewer: Viewer[Campaign], ship: str) -> Context:
    state, home = viewer.state, viewer.url(SLUG)
    place, (drive, turn_cost) = fight_of(state).places[ship], flying.handling(state, ship)
    question = f"Abandon {state.ships[ship].name}? Its crew are captured if the enemy controls the field."
    may_leave = not why_cant_leave(state, viewer.seat)
    for_good = f"Take {state.ships[ship].name} off the map? It can't come back in this battle."
    return {
        "handling": f"Drive {drive}: a hex costs 1, and a turn {turn_cost}.",
        "leaving": f"{state.session.operations[viewer.seat].label}: {leaving(state, viewer.seat)}",
        "ways_out": [
            viewer.button(flying.Fly(ship, place.hex, place.facing), "Stay", then=home),
            viewer.button(flying.AbandonShip(ship), "Eject", confirm=question, then=home),
            *(
                [viewer.button(flying.Disengage(ship), "Leave the map", confirm=for_good, then=home)]
                if may_leave
                else []
            ),
        ],
    }


def _worth_seeing(state: Campaign, ship: str, reach: list[Hex]) -> list[Hex]:
    """The ship, and as near as it can come to each enemy. Its whole reach would make every hex too small to tap."""
    places = fight_of(state).places
    foes = [places[foe].hex for foe in firing.enemies(state, state.ships[ship].owner)]
    return [places[ship].hex, *(min(reach, key=partial(distance, foe)) for foe in foes)]


def fly(viewer: Viewer[Campaign]) -> Task:
    state, home = viewer.state, viewer.url(SLUG)
    ships = flying.to_move(state, viewer.seat)
    ship = chosen(viewer.query, "move", ships)
    reach = flying.destinations(state, ship)
    task = _choosing(viewer, ships, ship, list(reach))
    task = replace(task, context=task.context | _flying(viewer, ship), focus=_worth_seeing(state, ship, list(reach)))
    if (to := viewer.query.get("to")) not in reach:
        return task
    costs = reach[to]
    orders = {each: viewer.button(flying.Fly(ship, to, each), f"Face {COMPASS[each]}", then=home) for each in costs}
    return _facing(state, task, Place(to, min(costs, key=costs.__getitem__), fight_of(state).places[ship].hex), orders)
