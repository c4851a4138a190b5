"""The panels for an attack: its exact odds in quick combat, or the report of one from the book."""

from wartable.engine.table import total
from wartable.tabletop.bases import distance
from wartable.tabletop.zones import Circle
from wartable.web.citations import rule_link
from wartable.web.pages import Context
from wartable.web.tabletop.contents import Area
from wartable.web.viewer import Viewer
from wartable_games.operators.rules import melee, quick, tape
from wartable_games.operators.rules.acting import Act, times
from wartable_games.operators.rules.attacks import Attack, why_cant_use
from wartable_games.operators.rules.proposals import USUAL_ATTACK_MP
from wartable_games.operators.rules.rolling import save_terms
from wartable_games.operators.rules.state import Mission, Model
from wartable_games.operators.web.modifier_rules import TERMS
from wartable_games.operators.web.plans import by_distance, most_attacks


def _legal(state: Mission, model: Model, target: Model) -> list[Attack]:
    attacks = (Attack(model.name, target.name, weapon.name) for weapon in model.profile.weapons)
    return [attack for attack in attacks if not attack.why_not(state, model.seat)]


def targets(state: Mission, model: Model) -> dict[str, str]:
    """Whom it can attack, each with a label. On screen, that gives the best chance of a wound."""
    found = {}
    for target in by_distance(state, model) + [m for m in state.fighters(model.seat) if m.name == state.taker]:
        if not state.is_quick:
            if not melee.why_not_a_target(state, model, target.name, close=target.name in model.engaged):
                found[target.name] = target.name
        elif attacks := _legal(state, model, target):
            best = max(quick.chances_to_wound(attack.shot(state))[target.name] for attack in attacks)
            found[target.name] = f"{target.name} · {float(best):.0%}" if state.on_screen else target.name
    return found


def attack(viewer: Viewer[Mission], model: Model, target: Model) -> Context:
    panel = {"target": target, "back": viewer.url("table", model=model.name)}
    return panel | (_quick if viewer.state.is_quick else _report)(viewer, model, target)


def _quick(viewer: Viewer[Mission], model: Model, target: Model) -> Context:
    state, weapons = viewer.state, model.profile.weapons
    if not weapons:
        return {"template": "operators/step_attack.html"}
    likely = [each.weapon for each in _legal(state, model, target)]
    likely += [weapon.name for weapon in weapons if not why_cant_use(state, model, weapon)]
    wanted = viewer.query.get("weapon") or next(iter(likely), "")
    weapon = next((each for each in weapons if each.name == wanted), weapons[0])
    calls = {} if state.on_screen else {"cover": "In cover"}
    if calls and tape.leaders_of(state, model):
        calls["near_leader"] = f"Leader within {state.numbers.leader_reach:g}″"
    asked = {"model": model.name, "target": target.name} | {name: "1" for name in calls if name in viewer.query}
    order = Attack(model.name, target.name, weapon.name, "cover" in asked, "near_leader" in asked)
    if "weapon" in viewer.query:
        asked["weapon"] = weapon.name
    again = viewer.url("table", **asked, again=1)
    offer = viewer.button(order, f"Attack {target.name}: {weapon.mp} MP", then=again)
    panel: Context = {
        "template": "operators/step_attack.html",
        "offer": offer,
        "weapon": weapon,
        "weapons": [(w.name, viewer.url("table", **asked | {"weapon": w.name}), w is weapon) for w in weapons],
        "calls": [
            (label, viewer.url("table", **asked | {name: None if name in asked else 1}), name in asked)
            for name, label in calls.items()
        ],
    }
    if model.base and weapon.range:
        panel["areas"] = [
            Area(Circle(model.base.centre, weapon.range + model.base.size / 2), "", viewer.seat_style, True)
        ]
    if offer.why_not:
        return panel
    if (count := most_attacks(state, order)) > 1:
        in_full = Act(model.name, None, None, target.name, weapon.name, count, order.cover, order.near_leader)
        panel["in_full"] = viewer.button(in_full, f"{times(count).capitalize()}: {count * weapon.mp} MP", then=again)
    return panel | _odds(order.shot(state)) | {"armor": TERMS.sum(save_terms(target, weapon))}


def _odds(shot: quick.Shot) -> Context:
    wounds = [(f"Wounds {name}", chance) for name, chance in quick.chances_to_wound(shot).items()]
    return {
        "to_hit": TERMS.sum(shot.to_hit),
        "save": next(iter(shot.saves.values())) > 0,
        "chances": [("Hits", quick.chance_to_hit(total(shot.to_hit))), *wounds],
    }


def _report(viewer: Viewer[Mission], model: Model, target: Model) -> Context:
    state, mp = viewer.state, int(viewer.state.mp_left(model))
    close = target.name in model.engaged
    at_risk = [target] if close else melee.melee_round(state, target)
    usual = next((w.mp for w in model.profile.weapons if bool(w.range) != close), USUAL_ATTACK_MP)
    others = [each for each in state.models.values() if each.status == "active" and each not in at_risk]
    return {
        "template": "operators/step_report.html",
        "why_not": melee.why_not_a_target(state, model, target.name, close=close),
        "close": close,
        "into_melee": rule_link("operators", melee.PAIR, "into melee", "term"),
        "in_reach": rule_link("operators", "operators.leaders", "in reach", "term"),
        "costs": [(cost, cost == min(usual, mp)) for cost in range(mp + 1)],
        "at_risk": [(number, each, range(1, each.wounds + 1)) for number, each in enumerate(at_risk)],
        "others": list(enumerate(others, len(at_risk))),
        "inches": model.base and target.base and round(distance(model.base, target.base), 1),
        "leaders": tape.leaders_in_reach(state, model),
    }
