"""The roster, and a page for each unit and each spare pilot."""

from collections.abc import Iterator
from typing import Any

from wartable.engine.words import counted
from wartable.web.pages import Context
from wartable.web.viewer import OrderButton, Viewer
from wartable_games.nachtfalke.rules import abilities, careers, movement, pilots, shop, workshop
from wartable_games.nachtfalke.rules.checks import why_not_allocating
from wartable_games.nachtfalke.rules.sheets import condition
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Ability, Damage, Kind, Phase
from wartable_games.nachtfalke.rules.units import Career, Pilot, Unit
from wartable_games.nachtfalke.web import force_lists, mechops, megamek, record_sheets
from wartable_games.nachtfalke.web.fixing import fix_all
from wartable_games.nachtfalke.web.labels import LABELS
from wartable_games.nachtfalke.web.silhouettes import silhouette


def unit_row(viewer: Viewer[Campaign], unit: Unit, url: str = "") -> Context:
    """For nachtfalke/unit_row.html."""
    about, pilot = f"{unit.design}, Omni" if unit.omni else unit.design, unit.pilot
    if pilot:
        skills = f"{pilot.name} {pilot.skills.piloting}/{pilot.skills.gunnery}"
        about += " · " + ", ".join([skills, *map(str, pilot.abilities)])
    return {
        "unit": unit,
        "silhouette": silhouette(unit.kind, unit.tons),
        "about": about,
        "wounds": counted(pilot.wounds, "wound") if pilot and pilot.wounds else "",
        "condition": condition(unit),
        "url": url or viewer.url("forces", unit=unit.id),
    }


def may_march(viewer: Viewer[Campaign], unit: Unit) -> bool:
    state = viewer.state
    return not (state.result or movement.why_not_moving(state, viewer.seat) or movement.why_cant_march(state, unit))


def why_closed(viewer: Viewer[Campaign]) -> str:
    """Why this player can buy and sell nothing now, if that is so."""
    state = viewer.state
    if state.result:
        return "The campaign is over."
    if viewer.seat not in state.playing:
        return "You have resigned."
    if not why_not_allocating(state, viewer.seat):
        return ""
    if state.phase is Phase.POSITION:
        return "The organiser is typing in the position."
    if state.phase is Phase.BASES:
        return "You buy your starting forces once all have chosen a base."
    if state.phase in (Phase.MUSTER, Phase.ALLOCATION):
        return "You are done buying, selling and repairing until the next Allocation phase."
    return "Buying, selling, repairs and training come in the Allocation phase."


def _repair(viewer: Viewer[Campaign], unit: Unit) -> list[OrderButton]:
    if unit.damage is Damage.NONE:
        return []
    repair = workshop.Repair(unit.id)
    return [viewer.button(repair, f"Repair · {repair.cost(viewer.state)} WP" if unit.kind is Kind.MECH else "Repair")]


def _reload(viewer: Viewer[Campaign], unit: Unit) -> list[OrderButton]:
    if not (unit.ballistic or unit.missile):
        return []
    reload = workshop.Reload(unit.id)
    return [viewer.button(reload, f"Reload · {reload.cost(viewer.state)} WP")]


def _healing(viewer: Viewer[Campaign], pilot: Pilot | None) -> list[OrderButton]:
    if not pilot or not pilot.wounds:
        return []
    cures = [pilots.Heal(pilot.id, wounds) for wounds in dict.fromkeys((pilot.wounds, 1))]
    return [
        viewer.button(each, f"Heal {counted(each.wounds or 0, 'wound')} · {each.cost(viewer.state)} WP")
        for each in cures
    ]


def _crews(viewer: Viewer[Campaign], unit: Unit) -> list[OrderButton]:
    """The best spare who may take it, and a recruit. A unit that can't take a free one can take nobody."""
    hire = pilots.Crew(unit.id)
    recruit = viewer.button_if_legal(hire, "Add a free recruit")
    if not recruit and not viewer.state.tables.ratings[hire.rating].wp:
        return []
    for spare in sorted(viewer.state.players[viewer.seat].spares, key=lambda spare: -spare.skills.wp):
        if best := viewer.button_if_legal(pilots.Crew(unit.id, spare.id), f"Put {spare.name} in"):
            return best + recruit
    return recruit


def upkeep(viewer: Viewer[Campaign], units: list[Unit]) -> Iterator[list[OrderButton]]:
    """For each unit, whatever of its needs can be met with one tap now."""
    state, seat = viewer.state, viewer.seat
    room = state.tables.force_limit - state.force_size(seat)  # counted once, as a player may hoard hundreds of wrecks
    for unit in units:
        offers = []
        if unit.owner == seat and seat in state.pending:
            offers += _repair(viewer, unit) if room > 0 or not unit.wrecked else []
            offers += _reload(viewer, unit) + _healing(viewer, unit.pilot)[:1]
            offers += _crews(viewer, unit) if room >= 0 and not unit.pilot and not unit.wrecked else []
        yield [offer for offer in offers if not offer.why_not]


def context(viewer: Viewer[Campaign]) -> Context:
    state, query = viewer.state, viewer.query
    if unit := state.units.get(query.get("unit", "")):
        page = _unit_page(viewer, unit) | record_sheets.about_unit(viewer, unit)
        return page | mechops.about_unit(viewer, unit) | megamek.about_unit(viewer, unit)
    if "recruits" in (from_file := force_lists.context(viewer, "forces")):
        return from_file
    return _roster(viewer) | from_file


def _roster(viewer: Viewer[Campaign]) -> Context:
    state, query = viewer.state, viewer.query
    shown = next((seat for seat in (query.get("player"), viewer.seat) if seat in state.players), state.seats[0])
    spares = state.players[shown].spares
    if spare := next((pilot for pilot in spares if pilot.id == query.get("pilot")), None):
        posts = [
            offer
            for unit in state.units_of(shown)
            for offer in viewer.button_if_legal(pilots.Crew(unit.id, spare.id), f"Put in {unit.name}")
        ]
        return _pilot_card(viewer, spare, shown) | {"posts": posts}
    units = sorted(state.units_of(shown), key=lambda unit: unit.node)
    return {
        "shown": shown,
        "fix_all": fix_all(viewer) if shown == viewer.seat else None,
        "players": [(seat, viewer.url("forces", player=seat)) for seat in state.seats],
        "roster": [
            unit_row(viewer, unit) | {"upkeep": offers}
            for unit, offers in zip(units, upkeep(viewer, units), strict=True)
        ],
        "spares": [(pilot, viewer.url("forces", player=shown, pilot=pilot.id)) for pilot in spares],
        "captives": [prisoner for prisoner in state.prisoners.values() if prisoner.owner == shown],
        "fielded": state.force_size(shown),
        "limit": viewer.state.tables.force_limit,
    }


def _unit_page(viewer: Viewer[Campaign], unit: Unit) -> Context:
    state, worth = viewer.state, viewer.state.sale_value(unit)
    page = LABELS | unit_row(viewer, unit) | {"owner": unit.owner, "on_map": viewer.url("map", node=unit.node)}
    page |= {"worth": worth, "move_limit": state.move_limit(unit)}
    page |= _pilot_card(viewer, unit.pilot, unit.owner) if unit.pilot else {}
    if unit.owner != viewer.seat:
        return page
    warning = f"Sell {unit.name} for {worth} WP?"
    if unit.ballistic or unit.missile:
        warning += " The price of its spent ammunition has come off."
    if unit.pilot:
        warning += f" Its pilot becomes a spare, at {unit.node} until next turn."
    sale = viewer.button(shop.Sell(unit.id), f"Sell · +{worth} WP", confirm=warning, then=viewer.url("forces"))
    spares = [spare for spare in viewer.state.players[viewer.seat].spares if spare.kind is unit.kind]
    return page | {
        "own": True,
        "actions": [*_repair(viewer, unit), *_reload(viewer, unit), sale],
        "part_reload": (unit.ballistic or unit.missile) and not workshop.why_no_workshop(viewer.state, viewer.seat),
        "dismount": viewer.button_if_legal(pilots.Dismount(unit.id), "Move to the spares"),
        "crews": [viewer.button(pilots.Crew(unit.id, spare.id), f"{spare.name}, {spare.skills}") for spare in spares],
        "hires": {key: f"{row}, {f'{row.wp} WP' if row.wp else 'free'}" for key, row in state.tables.ratings.items()},
        "no_recruit": viewer.why_not(pilots.Crew(unit.id)),
        "closed": why_closed(viewer),
        "march_url": viewer.url("map", unit=unit.id) if may_march(viewer, unit) else "",
    }


def _weapons_to_choose(viewer: Viewer[Any], pilot: Pilot) -> dict[str, list[str]]:
    """In groups: those on the pilot's own unit come first."""
    state = viewer.state
    unit = next((unit for unit in state.units.values() if unit.pilot is pilot), None)
    carried = [weapon.name for weapon in state.design_of(unit).weapons.values()] if unit else []
    mastered = {state.weapon_named(talent.weapon) for talent in pilot.abilities}
    others = sorted(set(state.weapon_names()) - set(carried))
    groups = {f"On {unit.name}": carried, "Other weapons": others} if unit else {"Weapons": others}
    free = {label: [name for name in dict.fromkeys(names) if name not in mastered] for label, names in groups.items()}
    return {label: names for label, names in free.items() if names}


def _pilot_card(viewer: Viewer[Campaign], pilot: Pilot, owner: str) -> Context:
    own, train = owner == viewer.seat, pilots.Train(pilot.id)
    held = [
        (
            talent,
            viewer.state.tables.abilities[talent.ability],
            viewer.button_if_legal(drop, "Give up", confirm=f"Give up {talent}, for no refund?"),
        )
        for talent in pilot.abilities
        for drop in [abilities.DropAbility(pilot.id, talent.ability, talent.weapon or None)]
    ]
    card: Context = {"pilot": pilot, "owner": owner, "talents": held, "own": own}
    card["career"] = careers.in_words(pilot.career) if pilot.career != Career() else "No battles yet"
    if own:
        card["weapons"] = _weapons_to_choose(viewer, pilot)
        card["unknown_weapons"] = [
            each.weapon for each in pilot.abilities if abilities.lacks_a_weapon(viewer.state, each)
        ]
    if own and not why_closed(viewer):
        better = pilot.rating.next
        training = (
            [viewer.button(train, f"Train to {viewer.state.tables.ratings[better]} · {train.cost(viewer.state)} WP")]
            if better
            else []
        )
        card["pilot_actions"] = _healing(viewer, pilot) + training
        weapon = next(names[0] for names in card["weapons"].values())
        card["lessons"] = [
            {
                "row": row,
                "needs_weapon": ability is Ability.WEAPON_SPECIALIST,
                "offer": viewer.button(
                    abilities.BuyAbility(pilot.id, ability, weapon if ability is Ability.WEAPON_SPECIALIST else None),
                    f"{row.wp} WP",
                ),
            }
            for ability, row in viewer.state.tables.abilities.items()
        ]
    return card
