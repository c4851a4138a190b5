"""The organiser's forms."""

from wartable.web import position_entry
from wartable.web.pages import Context
from wartable.web.viewer import Viewer
from wartable_games.silentdeath.rules import crews, fleet_corrections
from wartable_games.silentdeath.rules.catalogue import Category
from wartable_games.silentdeath.rules.limits import Operation
from wartable_games.silentdeath.rules.shipyard import READY_MADE_SKILL
from wartable_games.silentdeath.rules.state import Campaign, Phase
from wartable_games.silentdeath.web.fleet import record

LEVELS = range(1, crews.BEST + 1)
OPERATIONS = {"": "None", **{each.value: each.label for each in Operation}}


def new_ship(viewer: Viewer[Campaign], owner: str) -> Context:
    """For silentdeath/new_ship.html. The House's own classes come first, and the class decides the seats."""
    state, offer = viewer.state, viewer.state.on_offer(owner)
    classes = sorted(state.classes, key=lambda name: (name not in offer, name))
    design = state.classes.get(viewer.query.get("design", "")) or state.classes[classes[0]]
    gunners = [(f"gunners.{post}", f"Gunner {post + 1}") for post in range(design.gunners)]
    return {
        "owner": owner,
        "design": design,
        "classes": {name: name if name in offer else f"{name} (captured)" for name in classes},
        "kept": [(name, value) for name, value in viewer.query.items() if name != "design"],
        "seats": [(*seat, READY_MADE_SKILL) for seat in [("piloting", "Piloting"), ("gunnery", "Gunnery"), *gunners]],
    }


def _back(viewer: Viewer[Campaign], owner: str | None) -> str:
    return (
        position_entry.units_url(viewer, owner)
        if owner and viewer.state.phase is Phase.POSITION
        else viewer.url("organise")
    )


def context(viewer: Viewer[Campaign]) -> Context:
    state, query = viewer.state, viewer.query
    ship, found = state.ships.get(query.get("ship", "")), state.find_crew(query.get("crew", ""))
    back = _back(viewer, ship.owner if ship else found[0] if found else None)
    house = query.get("house") if query.get("house") in state.players else None
    aboard = {member.id: each.name for each in state.ships.values() for member in each.aboard}
    removal = (
        fleet_corrections.CorrectShip(ship.id, removed=True)
        if ship
        else found and fleet_corrections.CorrectCrew(found[1].id, removed=True)
    )
    return {
        "corrections": "silentdeath/corrections.html",
        "back": back,
        "ship": ship,
        "magazines": ship and list(ship.ammunition.items()),
        "member": found and found[1],
        "house": house,
        "player": house and state.players[house],
        "record": house and record(state, house),
        "remove": removal and viewer.button(removal, "Remove from the game", confirm="Remove it for good?", then=back),
        "players": state.playing,
        "seats": state.seats,
        "ships": {each.id: f"{seat}: {each.name}" for seat in state.seats for each in state.ships_of(seat)},
        "crew": {
            each.id: f"{seat}: {each.name}, {each.skills}, {aboard.get(each.id, 'a spare')}"
            for seat in state.seats
            for each in state.crew_of(seat)
        },
        "levels": LEVELS,
        "categories": {each: f"{each.capitalize()}s" for each in Category},
        "operations": OPERATIONS,
        **(new_ship(viewer, query["ship_for"]) if query.get("ship_for") in state.playing else {}),
    }
