"""Firing: a tap on an enemy shows each weapon's odds, and another fires. A weapon can be held, or aimed elsewhere."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from wartable.engine.words import counted, percent
from wartable.hexes.grid import Hex, distance, rectangle
from wartable.web.citations import Terms
from wartable.web.hexes.view import Area, Line
from wartable.web.pages import Context
from wartable.web.viewer import Viewer
from wartable_games.silentdeath.rules.display import display_of
from wartable_games.silentdeath.rules.fight import firing, shots
from wartable_games.silentdeath.rules.fight.checks import fight_of
from wartable_games.silentdeath.rules.fight.state import Place
from wartable_games.silentdeath.rules.state import Campaign
from wartable_games.silentdeath.rules.weapons import Weapon
from wartable_games.silentdeath.web.fight.task import SLUG, Task, chosen

HOLD = "hold"
TERMS = Terms("silentdeath", {"fight.torpedoes": "(?i)decoy|pds|point.defen", "fight.firing": "."})


def _arc(state: Campaign, start: Place, weapon: Weapon) -> frozenset[Hex]:
    hexes = rectangle(state.tables.fight.columns, state.tables.fight.rows)
    return frozenset(each for each in hexes if shots.bears(weapon, start, Place(each, 0, each)))


def _odds(state: Campaign, shot: shots.Shot) -> Context:
    chance, boxes = shots.chance_to_hit(shot.attack), display_of(state, state.ships[shot.target]).boxes_left
    return {
        "chance": chance,
        "damage": float(shots.mean_damage(shot.attack) / chance) if chance else 0,
        "kill": sum(each for damage, each in shots.odds(shot.attack).items() if (damage or 0) >= boxes),
        "dice": "2d{0} + d{2}".format(*shot.attack.sides),
        "needs": TERMS.sum(shot.needs),
    }


def _label(state: Campaign, ship: str, weapon: Weapon, aim: str) -> str:
    if aim == HOLD:
        return "Hold"
    return f"{state.ships[aim].name} · {percent(shots.chance_to_hit(firing.shot_at(state, ship, weapon, aim).attack))}"


class Mount(Struct, frozen=True):
    """A weapon that bears on somebody."""

    key: str  # in the page's address
    weapon: Weapon
    choices: list[str]  # enemies, and HOLD
    aim: str


def _mounts(state: Campaign, ship: str, target: str, query: Mapping[str, str]) -> Iterator[Mount]:
    in_reach = firing.targets(state, ship)
    usual = firing.volley(ship, in_reach, target).targets
    for place, weapon in enumerate(state.design(state.ships[ship]).armament):
        key, choices = f"w{place}", [*(foe for foe, weapons in in_reach.items() if weapon in weapons), HOLD]
        if choices != [HOLD]:
            yield Mount(key, weapon, choices, query[key] if query.get(key) in choices else usual.get(weapon.name, HOLD))


def _row(viewer: Viewer[Campaign], ship: str, mount: Mount, shot: shots.Shot | None, query: dict[str, str]) -> Context:
    state, weapon = viewer.state, mount.weapon
    return {
        "weapon": weapon,
        "rounds": weapon.magazine and display_of(state, state.ships[ship]).rounds(weapon.magazine),
        "odds": shot and _odds(state, shot),
        "aims": [
            (_label(state, ship, weapon, aim), viewer.url(SLUG, **query | {mount.key: aim}), aim == mount.aim)
            for aim in mount.choices
        ],
    }


def fire(viewer: Viewer[Campaign]) -> Task:
    state, fight, home = viewer.state, fight_of(viewer.state), viewer.url(SLUG)
    ship = fight.to_fire[0]
    start, in_reach = fight.places[ship], firing.targets(state, ship)
    query = viewer.query if viewer.query.get("fire") == ship else {}  # choices made for another ship don't count
    target = chosen(query, "at", in_reach)
    mounts = list(_mounts(state, ship, target, query))
    so_far = {"fire": ship, "at": target} | {mount.key: mount.aim for mount in mounts}
    volley = {mount.weapon.name: mount.aim for mount in mounts if mount.aim != HOLD}
    fired = {shot.weapon.name: shot for shot in firing.Fire(ship, volley).shots(state)}
    aims = sorted(((name, volley[name]) for name in fired), key=lambda each: each[1] != target)
    return Task(
        template="silentdeath/fight/aiming.html",
        context={
            "shooter": state.ships[ship],
            "target": state.ships[target],
            "range": counted(distance(start.hex, fight.places[target].hex), "hex", "hexes"),
            "shots": [_row(viewer, ship, mount, fired.get(mount.weapon.name), so_far) for mount in mounts],
            "firing": [name if aim == target else f"{name} at {state.ships[aim].name}" for name, aim in aims],
        },
        steps=[
            viewer.button(firing.Fire(ship), "Hold", then=home),
            *([viewer.button(firing.Fire(ship, volley), "Fire", then=home)] if volley else []),
        ],
        shown=target,
        styles=dict.fromkeys(in_reach, "ready") | dict.fromkeys(volley.values(), "target") | {ship: "chosen"},
        urls={foe: viewer.url(SLUG, fire=ship, at=foe) for foe in in_reach},
        areas=[Area(arc, "arc") for arc in dict.fromkeys(_arc(state, start, mount.weapon) for mount in mounts)],
        lines=[Line([start.hex, fight.places[foe].hex], "far") for foe in dict.fromkeys(volley.values())],
        focus=[start.hex, *(fight.places[foe].hex for foe in in_reach)],
    )
