"""Briefings, reports and retreats."""

import msgspec

from wartable.engine.table import total
from wartable.engine.words import listed
from wartable.web.pages import Context
from wartable.web.visit import Visit
from wartable_games.nachtfalke.rules import briefing, reports, retreats
from wartable_games.nachtfalke.rules.aftermath import FINE, in_words
from wartable_games.nachtfalke.rules.battles import waiting_in
from wartable_games.nachtfalke.rules.proposals import decisions_in
from wartable_games.nachtfalke.rules.state import Battle, Campaign, Retreat, Side
from wartable_games.nachtfalke.web import linked, megamek
from wartable_games.nachtfalke.web.forces import unit_row
from wartable_games.nachtfalke.web.labels import LABELS


def context(visit: Visit[Campaign]) -> Context:
    state = visit.state
    battle = state.battles.get(visit.query.get("report", ""))
    if battle and _may_report(visit, battle):
        return _report_form(visit, battle)
    by_urgency = sorted(
        state.battles.values(), key=lambda each: (visit.seat not in waiting_in(each), visit.seat not in each.seats)
    )
    shown = next((each for each in by_urgency if each.node == visit.query.get("at")), next(iter(by_urgency), None))
    return {
        "fronts": [
            (each.node, visit.url("battles", at=each.node), visit.seat in waiting_in(each)) for each in by_urgency
        ],
        "battle": shown and _briefing(visit, shown),
        "retreats": [_retreat(visit, retreat) for retreat in state.retreats],
    }


def _may_report(visit: Visit[Campaign], battle: Battle) -> bool:
    account = reports.Settle if visit.is_organiser else reports.Report
    return not visit.why_not(account(battle.node))


def _side(visit: Visit[Campaign], battle: Battle, side: Side) -> Context:
    units = visit.state.fighters_of(battle, side)
    modifiers = briefing.initiative_modifiers(visit.state, battle, side)
    return {
        "seats": side.seats,
        "edge": side.edge,
        "defends": side is battle.sides[0] and battle.stage not in ("sides", "truce"),
        "modifiers": modifiers,
        "initiative": total(modifiers),
        "units": [unit_row(visit, unit) for unit in units],
        "abilities": [
            (unit, talent, visit.state.tables.abilities[talent.ability].effect)
            for unit in units
            for talent in (unit.pilot.abilities if unit.pilot else ())
        ],
    }


def _briefing(visit: Visit[Campaign], battle: Battle) -> Context:
    state, seat, node = visit.state, visit.seat, battle.node
    defenders = state.fighters_of(battle, battle.sides[0])
    allowance = briefing.hidden_allowance(len(defenders))
    involved = seat in battle.seats
    card = {
        "node": node,
        "place": state.nodes[node].place,
        "node_name": state.tables.nodes[state.nodes[node].place.type].name,
        "stage": battle.stage,
        "settled": battle.stage == "fight",
        "involved": involved,
        "waiting": waiting_in(battle),
        "sides": [_side(visit, battle, side) for side in battle.sides],
        "sheets": briefing.suggested_mapsheets(state, battle),
        "remembered": bool(state.nodes[node].mapsheets),
        "allowance": allowance,
        "report_url": visit.url("battles", report=node) if _may_report(visit, battle) else "",
        "filing": battle.filing and _filing(visit, battle),
        **linked.about_battle(visit, battle),
        **megamek.about_battle(visit, battle),
    }
    if involved:
        lost = listed(unit.name for unit in retreats.cut_off(state, battle, seat))
        warning = f"Give up {node}?" + (f" With nowhere to go, {lost} will be captured." if lost else "")
        card |= {
            "decisions": [offer for order in decisions_in(state, battle, seat) for offer in visit.legal(order)],
            "truce_offers": [other for other, to in battle.truce_offers if to == seat],
            "truces_asked": [to for other, to in battle.truce_offers if other == seat],
            "withdraw": visit.legal(reports.Withdraw(node), "Withdraw", confirm=warning, then=visit.url("battles")),
            "hiders": defenders if allowance and not visit.why_not(briefing.HideUnits(node)) else [],
            "hidden": state.sealed[seat].hidden.get(node, {}),
        }
    return card


def _filing(visit: Visit[Campaign], battle: Battle) -> Context:
    filing, node = battle.filing, battle.node
    assert filing
    units = [visit.state.units[unit] for unit in battle.units]
    return {
        "filed": filing,
        "winners": battle.side_of(filing.winner).seats if filing.winner else [],
        "losses": [
            (unit, in_words(visit.state, unit, filing.units[unit.id])) for unit in units if unit.id in filing.units
        ],
        "confirm": visit.legal(reports.Confirm(node, filing.number), "Confirm", then=visit.url("battles")),
        "uphold": visit.legal(reports.Settle(node, filing.winner, filing.units), "Let this report stand"),
    }


def _report_form(visit: Visit[Campaign], battle: Battle) -> Context:
    filing, from_file = battle.filing, megamek.about_report(visit, battle)
    draft = from_file.get("draft")
    told = draft.reports if draft else filing.units if filing else {}
    scars = {unit: {"scars": msgspec.to_builtins(report.scars)} for unit, report in told.items() if report.scars}
    sides = [
        {
            "seats": side.seats,
            "won": filing and filing.winner in side.seats,
            "captors": [seat for seat in battle.seats if seat not in side.seats],
            "units": [
                (unit, told.get(unit.id, FINE), draft.questions.get(unit.id, {}) if draft else {})
                for unit in visit.state.fighters_of(battle, side)
            ],
        }
        for side in battle.sides
    ]
    return LABELS | {
        **from_file,
        "reporting": battle.node,
        "scars": scars,
        "preview_url": visit.url("battles", report=battle.node),
        "order_type": "settle" if visit.is_organiser else "report",
        "sides": sides,
        "drawn": filing and not filing.winner,
        "back": visit.url("battles", at=battle.node),
        "then": visit.url("battles"),
    }


def _retreat(visit: Visit[Campaign], retreat: Retreat) -> Context:
    state = visit.state
    ways = {unit: retreats.refuges(state, state.units[unit], retreat.attacked) for unit in retreat.units}
    card: Context = {"seat": retreat.seat, "node": retreat.node, "units": [state.units[unit].name for unit in ways]}
    if retreat.seat == visit.seat:
        nodes = dict.fromkeys(node for each in ways.values() for node in each)
        card["together"] = [visit.offer(retreats.FallBack(retreat.node, node), f"To {node}") for node in nodes]
        card["singly"] = [
            (state.units[unit], [visit.offer(retreats.FallBack(retreat.node, node, [unit]), node) for node in each])
            for unit, each in ways.items()
        ]
    return card
