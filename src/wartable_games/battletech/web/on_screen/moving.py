"""The panel for a move on the map: tap a hex and a facing, and see the path and its numbers before giving it."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.refusals import Refusal
from wartable.engine.words import counted, percent
from wartable.hexes.arcs import direction
from wartable.hexes.grid import COMPASS, FACINGS, Hex
from wartable.web.hexes.view import Area, Arrow, Line
from wartable.web.pages import Context
from wartable.web.tags import signed
from wartable.web.viewer import OrderButton
from wartable_games.battletech.rules import turn
from wartable_games.battletech.rules.ground import positions
from wartable_games.battletech.rules.moving import move_choices
from wartable_games.battletech.rules.moving.movement import Move
from wartable_games.battletech.rules.moving.speeds import verb
from wartable_games.battletech.rules.shooting.target_numbers import chance_to_hit
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.web import moving
from wartable_games.battletech.web.battle_viewer import BattleViewer
from wartable_games.battletech.web.on_screen import reach, sights
from wartable_games.battletech.web.on_screen.overlay import Overlay
from wartable_games.battletech.web.on_screen.reach import Reach

TICKED = ("masc", "speed_demon", "acrobat", "stay_down", "go_prone", "climb", "how")
MOST_CLIMB = 5  # that is offered

Url = Callable[..., str]


class MoveChoice(Struct, frozen=True):
    """One way of getting to the chosen hex and facing."""

    button: OrderButton
    style: str
    cost: str
    effects: str
    rolls: list[str]


def context(view: BattleViewer, unit: Unit, overlay: Overlay) -> Context:
    battle, start = view.fight, positions.whereabouts(view.fight, unit)
    ticked = {name: view.query[name] for name in TICKED if name in view.query}
    url, climbs = partial(view.url, unit=unit.name, **ticked), _climbs(view, unit)
    climb = view.one_of("climb", (0, *climbs))
    every = reach.reaches(battle, unit, (replace(way, climb=climb) for way in moving.ways(view, unit)))
    shown = [each for each in every if each.way.how == view.query.get("how")] or every
    overlay.pickable = list(dict.fromkeys(where for each in shown for where, _ in each.routes))
    overlay.pick_url, overlay.focus = url(to=""), [start.hex, *(shown[0].hexes if shown else ())]
    to = view.query.get("to", "") if view.query.get("to") in overlay.pickable else ""
    reach.draw(overlay, unit, shown, labelled=not to)
    panel: Context = moving.besides_moving(view, unit) | {
        "template": "battletech/panel_move_on_map.html",
        "ways": [_way(unit, each, url, is_alone=shown == [each] != every) for each in every],
        "how": view.query.get("how", ""),
        "climbs": climbs,
        "climb": climb,
        "drops": view.is_on("go_prone"),
        "on_the_spot": url(to=start.hex) if start.hex in overlay.pickable else "",
        "rises": any(each.way.stand_up for each in every),
        "anew": url(),
        "nearest": sights.nearest_enemy(battle, unit),
    }
    if to:
        panel |= _destination(view, unit, overlay, shown, to, url)
    if overlay.planned:
        url = partial(url, to=to, facing=overlay.planned.facing)
    enemies = turn.targets(battle, unit)
    overlay.links |= {each.name: url(target=each.name) for each in enemies}
    for other in battle.fighting:  # a tap on a unit whose hex can be shared is a tap on the hex
        if other.place and other.place.hex in overlay.pickable and (other in enemies or other.phase.acted):
            overlay.links.pop(other.name, None)
    if view.query.get("unit") == unit.name and panel["on_the_spot"]:
        overlay.links[unit.name] = panel["anew"] if to else panel["on_the_spot"]
    if target := next((each for each in enemies if each.name == view.query.get("target")), None):
        panel["sightline"] = sights.draw(overlay, battle, unit, overlay.planned or start, target)
    return panel


def _climbs(view: BattleViewer, unit: Unit) -> dict[int, str]:
    if unit.design.kind != "vtol":
        return {}
    pace = Move(unit.name, "ran").pace(view.fight)
    levels = range(-min(pace.height, pace.mp), min(MOST_CLIMB, pace.mp) + 1)
    return {each: f"{'Climb' if each > 0 else 'Dive'} {abs(each)}" if each else "Keep its height" for each in levels}


def _own_numbers(unit: Unit, way: Move, hexes: int) -> str:
    effects = move_choices.effects(unit, way.how, hexes)
    return f"shots {signed(effects.attack)}" + f", heat {signed(effects.heat)}" * bool(effects.heat)


def _way(unit: Unit, each: Reach, url: Url, *, is_alone: bool) -> Context:
    way, points = each.way, each.way.points(unit) - unit.turn.spent
    return {
        "title": f"{verb(unit, way.how).capitalize()} {points}",
        "style": each.style,
        "effects": _own_numbers(unit, way, points),
        "url": url(how=None if is_alone else way.how),
        "is_alone": is_alone,
    }


def _destination(
    view: BattleViewer, unit: Unit, overlay: Overlay, shown: Sequence[Reach], to: Hex, url: Url
) -> Context:
    battle = view.fight
    by_facing = {way: able for way in FACINGS if (able := [each for each in shown if (to, way) in each.routes])}
    enemy = positions.nearest_enemy(battle, unit, to)

    def unwelcome(facing: int) -> tuple[int, ...]:
        """It had best keep the nearest enemy in front, and then go gently."""
        first = by_facing[facing][0]
        off = (facing - direction(to, enemy)) % 6 if enemy else 0
        away, route = min(off, 6 - off), first.routes[to, facing]
        return away > 1, route.rolls, shown.index(first), away, route.mp

    facing = view.one_of("facing", sorted(by_facing, key=unwelcome))
    for way, (first, *_) in by_facing.items() if unit.design.kind != "battle_armor" else ():
        defence = move_choices.effects(unit, first.way.how, first.routes[to, way].hexes).defence
        style, text = first.style + " chosen" * (way == facing), signed(defence) if defence else ""
        overlay.arrows.append(Arrow(to, way, f"Face {COMPASS[way]}", url(to=to, facing=way), text, style))
    overlay.areas.append(Area([to], "chosen"))
    overlay.focus, overlay.planned = [to], by_facing[facing][0].way.pace(battle).place(to, facing)
    ground = sights.ground_in_words(positions.board_of(battle)[to])
    high = f", elevation {overlay.planned.elevation}" * bool(overlay.planned.elevation)
    return {
        "spot": f"{to}, facing {COMPASS[facing]}",
        "ground": f"{ground.capitalize()}{high}.",
        "in_sight": sights.in_sight(battle, unit, overlay.planned, turn.targets(battle, unit)),
        "choices": [
            _choice(view, unit, overlay, each, replace(each.way, to=to, facing=facing))
            for each in _worth_offering(by_facing[facing], to, facing)
        ],
    }


def _worth_offering(able: Sequence[Reach], to: Hex, facing: int) -> list[Reach]:
    """Nobody runs where a walk does as well."""
    walks = [each.routes[to, facing].hexes for each in able if each.way.how == "walked"]
    return [each for each in able if each.way.how != "ran" or each.routes[to, facing].hexes > max(walks, default=-1)]


def _choice(view: BattleViewer, unit: Unit, overlay: Overlay, each: Reach, move: Move) -> MoveChoice:
    button, course = view.button(move, verb(unit, move.how).capitalize()), move.course(view.fight)
    if isinstance(course, Refusal):
        return MoveChoice(button, each.style, "", "", [])
    path, points = course.path, move.points(unit) - unit.turn.spent
    overlay.lines.append(Line([course.start.hex, *path.entered], each.style + " bt-jump" * (move.how == "jumped")))
    defence = move_choices.effects(unit, move.how, path.hexes).defence
    rolls = move_choices.rolls(view.fight, move)
    return MoveChoice(
        button,
        each.style,
        f"{counted(path.hexes, 'hex', 'hexes')}, {points - course.mp_left} of {points} MP",
        f"+{defence} to be hit · your {_own_numbers(unit, move, path.hexes)}",
        [f"Roll {needed}+ ({percent(chance_to_hit(needed))}) for {cause}" for cause, needed in rolls],
    )
