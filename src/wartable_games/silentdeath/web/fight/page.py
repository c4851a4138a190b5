"""The battle's page: the map, and beside it the task in hand, a ship's display and the score."""

from collections import Counter
from itertools import groupby

from wartable.web.hexes.view import HexMap, Label, Line
from wartable.web.pages import Context
from wartable.web.photos import photo_url
from wartable.web.scenery_files import scenery_url
from wartable.web.viewer import Viewer
from wartable_games.silentdeath.rules.fight.agreeing import AgreeToFight, EstimateBattle, would_estimate
from wartable_games.silentdeath.rules.fight.board import EDGES
from wartable_games.silentdeath.rules.fight.checks import fight_of
from wartable_games.silentdeath.rules.fight.state import Fight
from wartable_games.silentdeath.rules.state import Campaign
from wartable_games.silentdeath.web import displays, scoreboard
from wartable_games.silentdeath.web.fight import aiming, moving, starfield, tokens
from wartable_games.silentdeath.web.fight.task import SLUG, Task

TASKS = {"setup": moving.set_up, "movement": moving.fly, "fire": aiming.fire}
STEPS = {"setup": "Setting up", "movement": "Still to move", "fire": "Still to fire"}
WIDEST_ZOOM = 1.5


def task_of(viewer: Viewer[Campaign]) -> Task:
    """There is none while dice are awaited, or while a bot flies for the seat."""
    fight = fight_of(viewer.state)
    is_due = viewer.seat in viewer.state.pending and viewer.seat not in fight.delegated and not viewer.why_no_order()
    return TASKS[fight.step](viewer) if is_due else Task()


def _map(viewer: Viewer[Campaign], task: Task, turns: int) -> HexMap:
    state, fight, rules = viewer.state, fight_of(viewer.state), viewer.state.tables.fight
    hexes = fight.wrecks | {ship: place.hex for ship, place in fight.places.items()}
    volleys = [each for each in viewer.attacks if {each.attacker.key, each.target.key} <= hexes.keys()]
    damage = Counter[str]()
    for volley in volleys:
        damage[volley.target.key] += volley.damage
    kept = {key: viewer.query.get(key) for key in ("move", "fire", "at")}
    ships = [
        tokens.ship_token(
            state, ship, place, task.styles.get(ship, ""), task.urls.get(ship, viewer.url(SLUG, look=ship, **kept))
        ).with_photo(photo_url(viewer, ship))
        for ship, place in fight.places.items()
    ]
    moved = fight.to_fire if fight.step == "movement" else fight.places
    return HexMap(
        name="The battle",
        columns=rules.columns,
        rows=rules.rows,
        scenery=scenery_url(starfield.draw, (rules.columns, rules.rows, state.number)),
        tokens=[*tokens.remains(state, fight), *ships, *tokens.torpedoes(state, fight), *task.ghosts],
        areas=task.areas,
        labels=[Label(hexes[ship], f"−{boxes}", "struck") for ship, boxes in damage.items() if boxes],
        lines=[
            *(Line([place.came_from, place.hex], "wake") for ship, place in fight.places.items() if ship in moved),
            *(Line([each.hex, hexes[each.target]], "barred") for each in fight.torpedoes if each.target in hexes),
            *(
                Line([hexes[each.attacker.key], hexes[each.target.key]], "hit" if each.hits else "miss")
                for each in volleys
            ),
            *task.lines,
        ],
        arrows=task.arrows,
        home_edges=[(seat, edge) for side, edge in zip(state.session.sides, EDGES, strict=True) for seat in side],
        focus=task.focus or [place.hex for place in fight.places.values()],
        fills_up_to=WIDEST_ZOOM,
        caption=f"Turn {state.session.turn or 1} of {turns} · stand-in rules",
        pick_url=task.pick_url,
        pickable=task.pickable,
    )


def _queue(state: Campaign, fight: Fight) -> list[tuple[str, str]]:
    """Who acts next, in order: each player with how many ships, or with which."""
    if fight.step == "fire":
        return [(state.ships[ship].owner, state.ships[ship].name) for ship in fight.to_fire if ship in fight.places]
    runs = ((seat, len(list(run))) for seat, run in groupby(fight.movers))
    return [(seat, f"{seat} × {count}" if count > 1 else seat) for seat, count in runs]


def bots_question(viewer: Viewer[Campaign]) -> str:
    """For the last person to hand over, since bots then fight to the end at once."""
    state = viewer.state
    handed_over = {*(state.fight.delegated if state.fight else would_estimate(state)), *state.bot_seats, viewer.seat}
    return "Bots will fight the battle to its end at once. Go on?" if handed_over >= {*state.session.players} else ""


def context(viewer: Viewer[Campaign]) -> Context:
    state, night, fight = viewer.state, viewer.state.session, fight_of(viewer.state)
    task, volleys = task_of(viewer), viewer.attacks
    looked_at = viewer.query.get("look") if viewer.query.get("look") in night.values else ""
    watched = [*(each.target.key for each in volleys), *fight.to_fire, *fight.places, ""][0]
    shown, score = state.ships.get(looked_at or task.shown or watched), scoreboard.context(state)
    return {
        **(displays.context(viewer, shown) | {"display_url": displays.url(viewer, shown)} if shown else {}),
        **score,
        **task.context,
        "night": night,
        "map": _map(viewer, task, len(score["turns"])),
        "task": task.template,
        "looked_at": looked_at,
        "step": STEPS[fight.step],
        "queue": _queue(state, fight),
        "hand_over": viewer.button_if_legal(EstimateBattle(), confirm=bots_question(viewer), then=viewer.url(SLUG)),
        "take_back": viewer.button_if_legal(AgreeToFight(), then=viewer.url(SLUG)),
    }
