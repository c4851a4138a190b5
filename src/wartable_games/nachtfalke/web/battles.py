"""Briefings, reports and retreats."""

import msgspec

from wartable.engine.table import total
from wartable.engine.words import counted, listed
from wartable.web.citations import Terms
from wartable.web.pages import Context
from wartable.web.viewer import LinkButton, OrderButton, Viewer
from wartable_games.nachtfalke.files.megamek.coming_back import Questions
from wartable_games.nachtfalke.rules import briefing, reports, retreats
from wartable_games.nachtfalke.rules.aftermath import FINE, in_words
from wartable_games.nachtfalke.rules.battle_state import Battle, Retreat, Side, UnitReport
from wartable_games.nachtfalke.rules.battles import waiting_in
from wartable_games.nachtfalke.rules.proposals import decisions_in
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Damage
from wartable_games.nachtfalke.rules.units import Unit
from wartable_games.nachtfalke.web import fights, ground, megamek
from wartable_games.nachtfalke.web.consequences import what_follows
from wartable_games.nachtfalke.web.forces import unit_row
from wartable_games.nachtfalke.web.labels import LABELS
from wartable_games.nachtfalke.web.silhouettes import silhouette

TERMS = Terms("nachtfalke", {"nodes": "HPG", "abilities": "Tactical Genius", "alliances": "Clan and Inner Sphere"})


def context(viewer: Viewer[Campaign]) -> Context:
    state = viewer.state
    battle = state.battles.get(viewer.query.get("report", ""))
    if battle and _may_report(viewer, battle):
        return _report_form(viewer, battle)
    by_urgency = sorted(
        state.battles.values(), key=lambda each: (viewer.seat not in waiting_in(each), viewer.seat not in each.seats)
    )
    shown = next((each for each in by_urgency if each.node == viewer.query.get("at")), next(iter(by_urgency), None))
    return {
        "fronts": [
            (each.node, viewer.url("battles", at=each.node), viewer.seat in waiting_in(each)) for each in by_urgency
        ],
        "battle": shown and _briefing(viewer, shown),
        "retreats": [_retreat(viewer, retreat) for retreat in state.retreats],
    }


def _may_report(viewer: Viewer[Campaign], battle: Battle) -> bool:
    account = reports.Settle if viewer.is_organiser else reports.Report
    return not viewer.why_not(account(battle.node))


def _side(viewer: Viewer[Campaign], battle: Battle, side: Side) -> Context:
    units = viewer.state.fighters_of(battle, side)
    modifiers = briefing.initiative_modifiers(viewer.state, battle, side)
    defends = side is battle.sides[0] and battle.stage not in ("sides", "truce")
    entry = f"enters from the {side.edge}" if side.edge else ""
    return {
        "seats": side.seats,
        "edge": side.edge,
        "sets_up": "defends, and sets up anywhere" if defends else entry,
        "modifiers": [(TERMS.link(each.label), each.value) for each in modifiers],
        "initiative": total(modifiers),
        "units": [unit_row(viewer, unit) for unit in units],
        "abilities": [
            (unit, talent, viewer.state.tables.abilities[talent.ability].effect)
            for unit in units
            for talent in (unit.pilot.abilities if unit.pilot else ())
        ],
    }


def _verdicts(viewer: Viewer[Campaign], battle: Battle) -> list[LinkButton]:
    """Each opens the report with its first question answered."""
    winners = {side.seats[0]: f"{listed(side.seats)} won" for side in battle.sides} | {"": "A draw"}
    return [LinkButton(label, viewer.url("battles", report=battle.node, won=seat)) for seat, label in winners.items()]


def _briefing(viewer: Viewer[Campaign], battle: Battle) -> Context:
    state, seat, node = viewer.state, viewer.seat, battle.node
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
        "sides": [_side(viewer, battle, side) for side in battle.sides],
        "sheets": briefing.suggested_mapsheets(state, battle),
        "remembered": bool(state.nodes[node].mapsheets),
        "allowance": allowance,
        "report_url": viewer.url("battles", report=node) if _may_report(viewer, battle) else "",
        "verdicts": _verdicts(viewer, battle),
        "filing": battle.filing and _filing(viewer, battle),
        **fights.about_battle(viewer, battle),
        **ground.about_battle(viewer, battle),
        **megamek.about_battle(viewer, battle),
    }
    if involved:
        lost = listed(unit.name for unit in retreats.cut_off(state, battle, seat))
        fare = " to ".join(map(str, dict.fromkeys(retreats.withdrawal_fares(state, battle, seat))))
        warning = f"Give up {node}? The fare is {fare} WP."
        if lost:
            warning += f" With nowhere to go, {lost} will be captured."
        if len(state.battles) > 1:
            warning += " You fall back after the last battle, so the ways out may yet change."
        card |= {
            "decisions": [
                offer for order in decisions_in(state, battle, seat) for offer in viewer.button_if_legal(order)
            ],
            "truce_offers": [other for other, to in battle.truce_offers if to == seat],
            "truces_asked": [to for other, to in battle.truce_offers if other == seat],
            "withdraw": viewer.button_if_legal(
                reports.Withdraw(node), f"Withdraw · {fare} WP", confirm=warning, then=viewer.url("battles")
            ),
            "hiders": defenders if allowance and not viewer.why_not(briefing.HideUnits(node)) else [],
            "hidden": state.sealed[seat].hidden.get(node, {}),
        }
    return card


def _filing(viewer: Viewer[Campaign], battle: Battle) -> Context:
    filing, node = battle.filing, battle.node
    assert filing
    units = viewer.state.units_in(battle)
    return {
        "filed": filing,
        "author": filing.by if filing.by in viewer.state.seats else filing.by.capitalize(),
        "follows": what_follows(viewer.state, node),
        "winners": battle.side_of(filing.winner).seats if filing.winner else [],
        "losses": [
            (unit, silhouette(unit.kind, unit.tons), in_words(viewer.state, unit, filing.units[unit.id]))
            for unit in units
            if unit.id in filing.units
        ],
        "any_unharmed": any(unit.id not in filing.units for unit in units),
        "confirm": viewer.button_if_legal(reports.Confirm(node, filing.number), "Confirm", then=viewer.url("battles")),
        "uphold": viewer.button_if_legal(
            reports.Settle(node, filing.winner, filing.units, filing.kills), "Let this report stand"
        ),
    }


def _going_in(unit: Unit) -> str:
    pilot = unit.pilot
    facts = (
        unit.tons and f"{unit.tons:g} t",
        pilot and pilot.name,
        unit.damage is not Damage.NONE and f"went in {unit.damage}",
        pilot and pilot.wounds and f"had {counted(pilot.wounds, 'wound')}",
    )
    return " · ".join(fact for fact in facts if fact)


def _report_row(unit: Unit, told: UnitReport, asked: Questions) -> tuple[object, ...]:
    """Its rarer fields are unfolded if one is filled in, or if the file leaves more than the damage in doubt."""
    unfolded = bool(asked.keys() - {"damage"}) or told.left or told.headless or told.stranded
    return unit, silhouette(unit.kind, unit.tons), _going_in(unit), told, asked, unfolded


def _report_form(viewer: Viewer[Campaign], battle: Battle) -> Context:
    filing, from_file = battle.filing, megamek.about_report(viewer, battle)
    draft = from_file.get("draft")
    told = draft.reports if draft else filing.units if filing else {}
    scars = {unit: {"scars": msgspec.to_builtins(report.scars)} for unit, report in told.items() if report.scars}
    winner = viewer.query.get("won", filing and (filing.winner or ""))  # empty for a draw
    sides = [
        {
            "seats": side.seats,
            "won": winner in side.seats,
            "captors": [seat for seat in battle.seats if seat not in side.seats],
            "foes": {
                unit.id: f"{unit.owner}'s {unit.name}"
                for unit in viewer.state.units_in(battle)
                if unit.owner not in side.seats
            },
            "units": [
                _report_row(unit, told.get(unit.id, FINE), draft.questions.get(unit.id, {}) if draft else {})
                for unit in viewer.state.fighters_of(battle, side)
            ],
        }
        for side in battle.sides
    ]
    return LABELS | {
        **from_file,
        "reporting": battle.node,
        "scars": scars,
        "kills": draft.kills if draft else filing.kills if filing else {},
        "new_wounds": viewer.state.tables.reportable_wounds,
        "preview_url": viewer.url("battles", report=battle.node),
        "order_type": "settle" if viewer.is_organiser else "report",
        "sides": sides,
        "drawn": winner == "",
        "back": viewer.url("battles", at=battle.node),
        "then": viewer.url("battles"),
    }


def _retreat(viewer: Viewer[Campaign], retreat: Retreat) -> Context:
    state = viewer.state
    ways = {unit: retreats.ways_back(state, state.units[unit], retreat) for unit in retreat.units}
    card: Context = {"seat": retreat.seat, "node": retreat.node, "units": [state.units[unit].name for unit in ways]}
    card |= {"pays_fare": retreat.pays_fare, "waits_for": list(state.battles)}

    def button(label: str, to: str, *units: str) -> OrderButton:
        order = retreats.FallBack(retreat.node, to, list(units))
        return viewer.button(order, f"{label} · {order.cost(state, retreat)} WP" if retreat.pays_fare else label)

    if retreat.seat == viewer.seat and state.retreats_due:
        nodes = dict.fromkeys(node for each in ways.values() for node in each)
        card["together"] = [button(f"To {node}", node) for node in nodes]
        card["singly"] = [
            (state.units[unit], [button(node, node, unit) for node in each]) for unit, each in ways.items()
        ]
    return card
