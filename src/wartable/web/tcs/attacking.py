"""The panels for an attack, with its modifiers and exact odds, and for the decisions within one."""

from fractions import Fraction

from msgspec.structs import replace

from wartable.engine.table import Sum, total
from wartable.engine.words import counted
from wartable.rulesets.tcs import shots
from wartable.rulesets.tcs.attacks import Attack, Defend, HoldFire, UseLock, possible_attacks
from wartable.rulesets.tcs.odds import shot_odds
from wartable.rulesets.tcs.proposals import decisions
from wartable.rulesets.tcs.state import Battle, Shot, Unit
from wartable.rulesets.tcs.tape import Call
from wartable.web.common_tabs import whole_number
from wartable.web.pages import Context
from wartable.web.tags import percent
from wartable.web.visit import Visit

SWITCHES = {"cover": "In cover", "woods": "Target in woods", "own_woods": "Attacker in woods"}


def _chances(state: Battle, shot: Shot) -> list[tuple[str, Fraction]]:
    odds, squad = shot_odds(state, shot), state.units[shot.target].is_infantry
    losses = [
        (counted(points, "casualty", "casualties") if squad else f"{points} damage", chance)
        for points, chance in odds.losses.items()
        if points
    ]
    shocks = [("Morale test", odds.shock), ("Broken", odds.breaks)] if squad else [("Critical", odds.shock)]
    return [("Hit", odds.hit), *losses, *shocks]


def attack(visit: Visit[Battle], unit: Unit) -> Context:
    state, query = visit.state, visit.query
    enemies = {each.name: each for each in state.active if each.seat != unit.seat}
    legal = list(possible_attacks(state, unit))
    target = enemies.get(query.get("target", "")) or enemies.get(legal[0].target if legal else "")
    hold = [visit.offer(HoldFire(unit.name), "Hold fire", then=visit.url("table"))]
    if not target:
        return {"template": "tcs/step_offers.html", "offers": hold}
    usable = [each.weapon for each in legal if each.target == target.name]
    weapon = next(
        (each for each in unit.weapons if each.name == query.get("weapon", next(iter(usable), ""))), unit.weapons[0]
    )
    asked = {"unit": unit.name, "target": target.name, "weapon": weapon.name}
    asked |= {name: query[name] for name in ("range", "focus", *SWITCHES) if name in query}

    def toggle(name: str, label: str) -> tuple[str, str, bool]:
        return label, visit.url("table", **asked | {name: None if name in asked else 1}), name in asked

    band = min(whole_number(asked.get("range")) or 1, weapon.range) or 1
    call = None if state.on_screen else Call(band, not weapon.range, *(name in asked for name in SWITCHES))
    may_focus = bool(unit.focus and weapon.range)
    order = Attack(unit.name, target.name, weapon.name, may_focus and "focus" in asked, call)
    links = {name: visit.url("table", unit=unit.name, target=name) for name in enemies}
    reachable = {each.target for each in legal} | {target.name}
    rows = [
        [(name, url, name == target.name) for name, url in links.items() if name in reachable],
        [
            (w.name, visit.url("table", **asked | {"weapon": w.name}), w is weapon)
            for w in unit.weapons
            if unit.weapons[1:]
        ],
        [
            (f"Range {n}", visit.url("table", **asked | {"range": n}), n == band)
            for n in range(1, weapon.range + 1)
            if call
        ],
        [
            toggle(name, label)
            for name, label in SWITCHES.items()
            if call and weapon.range and _matters(name, unit, target)
        ],
        [toggle("focus", "Spend focus")] * may_focus,
    ]
    offer = visit.offer(order, f"Attack {target.name}", then=visit.url("table"))
    panel = {
        "template": "tcs/step_attack.html",
        "target": target,
        "links": links,
        "rows": list(zip(("Target", "Weapon", "Range", "Terrain", "Token"), rows, strict=True)),
        "offer": offer,
        "hold": hold,
        "hold_all": visit.legal(HoldFire(), then=visit.url("table")) if state.eligible[1:] else [],
    }
    if offer.why_not:
        return panel
    shot = order.shot(state)
    return panel | {
        "accuracy": Sum(shot.aim.accuracy),
        "agility": Sum(shot.aim.agility),
        "chances": _chances(state, shot),
    }


def _matters(switch: str, unit: Unit, target: Unit) -> bool:
    return not (unit if switch == "own_woods" else target).is_aerial


def _stakes(shot: Shot) -> str:
    accuracy, agility = total(shot.aim.accuracy), total(shot.aim.agility)
    return f"{shot.weapon.name}, {shot.damage} damage: 2d6{accuracy:+} against {agility}."


def decision(visit: Visit[Battle], shot: Shot) -> Context:
    state, offers = visit.state, []
    for order in decisions(shot):
        label = order.describe(state)
        if isinstance(order, Defend):
            hit = shot_odds(state, replace(shot, aim=shots.defended(shot.aim, order.focus, order.evade))).hit
            label += f" · {percent(hit)} to be hit"
        elif isinstance(order, UseLock) and order.spend:
            label += f" · {percent(shot_odds(state, shot).hit)} to hit"
        offers += visit.legal(order, label, then=visit.url("table"))
    return {
        "template": "tcs/step_offers.html",
        "offers": offers,
        "hint": _stakes(shot) if shot.awaits == "defence" else "",
        "unit": state.units[shot.attacker],
        "target": state.units[shot.target],
    }
