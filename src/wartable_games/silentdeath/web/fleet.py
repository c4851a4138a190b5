"""A House's fleet, and a page for each ship."""

from decimal import Decimal

from wartable.engine.dice import D10
from wartable.engine.words import counted
from wartable.web.pages import Context
from wartable.web.viewer import OrderButton, Viewer
from wartable_games.silentdeath.rules import crews, dockyard, improvement, magazines
from wartable_games.silentdeath.rules.catalogue import Category
from wartable_games.silentdeath.rules.checks import why_not_refitting
from wartable_games.silentdeath.rules.sheets import condition
from wartable_games.silentdeath.rules.shipyard import ReturnShip
from wartable_games.silentdeath.rules.sorties import Sortie
from wartable_games.silentdeath.rules.state import Campaign, Crew, Phase, Ship
from wartable_games.silentdeath.web import careers

NUMBERS_SHOWN = 6
LONGEST_MENU = 200


def pts(points: Decimal | int) -> str:
    return f"{points} pt{'' if points == 1 else 's'}"


def ship_row(viewer: Viewer[Campaign], ship: Ship) -> Context:
    """For silentdeath/ship_row.html."""
    state = viewer.state
    return {
        "ship": ship,
        "design": state.design(ship),
        "tpv": state.tpv(ship),
        "boxes": state.boxes_left(ship),
        "condition": condition(state, ship),
        "url": viewer.url("fleet", ship=ship.id),
    }


def odds_of_rising(level: int) -> str:
    return f"{float(D10.chance(lambda rolled: improvement.improves(rolled, level))):.0%}"


def _improvements(viewer: Viewer[Campaign], member: Crew) -> list[OrderButton]:
    if member.may_improve:
        return [
            viewer.button(
                improvement.Improve(member.id),
                f"Raise {member.may_improve.capitalize()} · {pts(viewer.state.tables.improvement)}",
            )
        ]
    return [
        *viewer.button_if_legal(
            improvement.RollToImprove(member.id, "piloting"), f"Roll Piloting · {odds_of_rising(member.piloting)}"
        ),
        *viewer.button_if_legal(
            improvement.RollToImprove(member.id, "gunnery"), f"Roll Gunnery · {odds_of_rising(member.gunnery)}"
        ),
    ]


def record(state: Campaign, seat: str) -> list[tuple[Category, int, int, int]]:
    """By category: ships bought, limited ones, and how many more must be bought before a limited one."""
    player = state.players[seat]
    tallies = ((each, player.bought.get(each, 0), player.limited.get(each, 0)) for each in Category)
    return [
        (each, bought, limited, max((limited + 1) * state.tables.one_limited_in - 1 - bought, 0))
        for each, bought, limited in tallies
    ]


def context(viewer: Viewer[Campaign]) -> Context:
    state, query = viewer.state, viewer.query
    if ship := state.ships.get(query.get("ship", "")):
        return _ship_page(viewer, ship)
    shown = next((seat for seat in (query.get("player"), viewer.seat) if seat in state.players), state.seats[0])
    numbers, flown = crews.Sequence.of(state, shown), careers.sorties(viewer)
    return {
        "shown": shown,
        "player": state.players[shown],
        "players": [(seat, viewer.url("fleet", player=seat)) for seat in state.seats],
        "value": state.fleet_value(shown),
        "rows": [ship_row(viewer, ship) for ship in state.ships_of(shown)],
        "spares": [_crew(viewer, member, flown) for member in state.players[shown].spares],
        "prisoners": [(each, who) for each, who in careers.prisoners(flown) if shown in (each.seat, *each.enemies)],
        "stores": list(state.players[shown].stores.items()),
        "record": record(state, shown),
        "numbers": [numbers.number() for _ in range(NUMBERS_SHOWN)],
    }


def _crew(viewer: Viewer[Campaign], member: Crew, flown: list[Sortie]) -> Context:
    state, moves = viewer.state, []
    for ship in state.ships_of(viewer.seat):
        transfer = crews.Transfer(member.id, ship.id)
        moves += viewer.button_if_legal(transfer, f"To {ship.name}{', −1 Piloting' * transfer.changes_frame(state)}")
    return {
        "member": member,
        "career": careers.of_crew(flown, member.id),
        "offers": _improvements(viewer, member)
        + moves
        + viewer.button_if_legal(crews.Transfer(member.id), "To the spares"),
    }


def _empty_post(viewer: Viewer[Campaign], ship: Ship, post: int) -> Context:
    state, hire = viewer.state, crews.Hire(ship.id, post)
    if why_not_refitting(state, viewer.seat, ship.id):
        return {}
    skills = hire.skills(state)
    offers = [viewer.button(hire, f"Hire {'G' if post else f'P{skills[0]} G'}{skills[-1]} · {pts(sum(skills))}")]
    for spare in state.players[viewer.seat].spares:
        if spare.is_pilot == (post == 0):
            transfer = crews.Transfer(spare.id, ship.id)
            offers += viewer.button_if_legal(
                transfer, f"{spare.name}, {spare.skills}{', −1 Piloting' * transfer.changes_frame(state)}"
            )
    return {"offers": offers}


def _magazine(viewer: Viewer[Campaign], ship: Ship, name: str, works: bool) -> Context:
    state, room = viewer.state, magazines.room_for(viewer.state, ship, name)
    reload = magazines.Reload(ship.id, name)
    fewer = range(1, min(room, LONGEST_MENU) + 1) if works else ()
    sources = (other for other in state.ships_of(ship.owner) if other is not ship and other.ammunition.get(name))
    return {
        "name": name,
        "aboard": ship.ammunition[name],
        "full": state.design(ship).magazines[name].count,
        "room": room if works else 0,
        "reload": works and room and viewer.button(reload, f"Fill · {pts(reload.price(state, viewer.seat))}"),
        "lots": {
            count: f"{count} · {pts(magazines.Reload(ship.id, name, count).price(state, viewer.seat))}"
            for count in fewer
        },
        "sources": {other.id: f"{other.ammunition[name]} on {other.name}" for other in sources},
    }


def _ship_page(viewer: Viewer[Campaign], ship: Ship) -> Context:
    state, flown = viewer.state, careers.sorties(viewer)
    works = not why_not_refitting(state, viewer.seat, ship.id) and not state.result
    mends = works and ship.damage and not ship.hulk
    parts = {
        each.id: state.boxes_left(each) // state.tables.repairs.donor_boxes_per_box
        for each in state.ships_of(ship.owner)
        if not viewer.why_not(dockyard.Cannibalize(each.id, ship.id, 1))
    }
    repair = dockyard.Repair(ship.id)
    returnable = state.phase is Phase.FOUNDING and ship.owner == viewer.seat and viewer.is_waited_for
    return ship_row(viewer, ship) | {
        "own": ship.owner == viewer.seat,
        "career": careers.of_ship(flown, ship.id),
        "back": viewer.url("fleet", player=ship.owner),
        "posts": [
            _crew(viewer, member, flown) if member else _empty_post(viewer, ship, post)
            for post, member in enumerate(ship.crew)
        ],
        "magazines": [_magazine(viewer, ship, name, works) for name in ship.ammunition],
        "repair": mends and viewer.button(repair, f"Repair it all · {pts(repair.price(state))}"),
        "a_box": pts(state.tables.repairs.points_per_box),
        "parts_a_box": counted(state.tables.repairs.donor_boxes_per_box, "box", "boxes"),
        "repairable": mends and ship.fought,
        "strike_off": viewer.button_if_legal(
            dockyard.StrikeOff(ship.id), confirm=f"Scrap {ship.name} for good?", then=viewer.home
        ),
        "donors": {donor: f"{state.ships[donor].name}: parts for {boxes}" for donor, boxes in parts.items()},
        "from_first_donor": min(ship.damage, next(iter(parts.values()), 0)),
        "give_back": returnable
        and viewer.button(ReturnShip(ship.id), f"Return it · +{pts(state.tpv(ship))}", then=viewer.url("fleet")),
    }
