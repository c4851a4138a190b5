"""Firing: a tap on an enemy shows each weapon's odds, and another fires. A weapon can be held, or aimed elsewhere."""

from wartable.engine.table import Sum
from wartable.engine.words import counted, percent
from wartable.hexes.grid import Hex, distance, rectangle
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


def _arc(state: Campaign, start: Place, weapon: Weapon) -> frozenset[Hex]:
    hexes = rectangle(state.tables.fight.columns, state.tables.fight.rows)
    return frozenset(each for each in hexes if shots.bears(weapon, start, Place(each, 0, each)))


def _odds(state: Campaign, ship: str, weapon: Weapon, target: str) -> Context:
    shot = firing.shot_at(state, ship, weapon, target)
    chance, boxes = shots.chance_to_hit(shot.attack), display_of(state, state.ships[target]).boxes_left
    return {
        "chance": chance,
        "damage": float(shots.mean_damage(shot.attack) / chance) if chance else 0,
        "kill": sum(each for damage, each in shots.odds(shot.attack).items() if (damage or 0) >= boxes),
        "dice": "2d{0} + d{2}".format(*shot.attack.sides),
        "needs": Sum(shot.needs),
    }


def _row(viewer: Viewer[Campaign], ship: str, weapon: Weapon, aim: str, urls: dict[str, str]) -> Context:
    """`urls` are by what it could be aimed at instead."""
    state = viewer.state

    def label(target: str) -> str:
        chance = shots.chance_to_hit(firing.shot_at(state, ship, weapon, target).attack)
        return f"{state.ships[target].name} · {percent(chance)}"

    return {
        "weapon": weapon,
        "rounds": weapon.magazine and display_of(state, state.ships[ship]).rounds(weapon.magazine),
        "odds": aim != HOLD and _odds(state, ship, weapon, aim),
        "aims": [("Hold" if each == HOLD else label(each), url, each == aim) for each, url in urls.items()],
    }


def fire(viewer: Viewer[Campaign]) -> Task:
    state, fight, home = viewer.state, fight_of(viewer.state), viewer.url(SLUG)
    ship = fight.to_fire[0]
    start, in_reach = fight.places[ship], firing.targets(state, ship)
    # Choices that were made for another ship don't count.
    query = viewer.query if viewer.query.get("fire") == ship else {}
    target = chosen(viewer, "at", in_reach) if query else next(iter(in_reach))
    usual = firing.volley(ship, in_reach, target).targets
    armament = {f"w{place}": weapon for place, weapon in enumerate(state.design(state.ships[ship]).armament)}
    choices = {
        key: [*foes, HOLD]
        for key, weapon in armament.items()
        if (foes := [foe for foe, weapons in in_reach.items() if weapon in weapons])
    }
    aims = {
        key: query[key] if query.get(key) in each else usual.get(armament[key].name, HOLD)
        for key, each in choices.items()
    }
    rows = [
        _row(
            viewer,
            ship,
            armament[key],
            aims[key],
            {foe: viewer.url(SLUG, fire=ship, at=target, **aims | {key: foe}) for foe in foes},
        )
        for key, foes in choices.items()
    ]
    volley = {armament[key].name: aim for key, aim in aims.items() if aim != HOLD}
    return Task(
        template="silentdeath/fight/aiming.html",
        context={
            "shooter": state.ships[ship],
            "target": state.ships[target],
            "range": counted(distance(start.hex, fight.places[target].hex), "hex", "hexes"),
            "shots": rows,
            "firing": list(volley),
        },
        steps=[
            viewer.button(firing.Fire(ship), "Hold", then=home),
            *([viewer.button(firing.Fire(ship, volley), "Fire", then=home)] if volley else []),
        ],
        shown=target,
        styles=dict.fromkeys(in_reach, "ready") | dict.fromkeys(volley.values(), "target") | {ship: "chosen"},
        urls={foe: viewer.url(SLUG, fire=ship, at=foe) for foe in in_reach},
        areas=[Area(arc, "arc") for arc in dict.fromkeys(_arc(state, start, armament[key]) for key in choices)],
        lines=[Line([start.hex, fight.places[foe].hex], "far") for foe in dict.fromkeys(volley.values())],
        focus=[start.hex, *(fight.places[foe].hex for foe in in_reach)],
    )
