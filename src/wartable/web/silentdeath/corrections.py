"""The organiser's forms."""

from wartable.rulesets.silentdeath import corrections, crews
from wartable.rulesets.silentdeath.catalogue import Category
from wartable.rulesets.silentdeath.limits import Operation
from wartable.rulesets.silentdeath.state import Campaign
from wartable.web.pages import Context
from wartable.web.silentdeath.fleet import record
from wartable.web.visit import Visit


def context(visit: Visit[Campaign]) -> Context:
    state, query, back = visit.state, visit.query, visit.url("organise")
    ship, found = state.ships.get(query.get("ship", "")), state.find_crew(query.get("crew", ""))
    house = query.get("house") if query.get("house") in state.players else None
    aboard = {member.id: each.name for each in state.ships.values() for member in each.aboard}
    removal = (
        corrections.CorrectShip(ship.id, removed=True)
        if ship
        else found and corrections.CorrectCrew(found[1].id, removed=True)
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
        "remove": removal and visit.offer(removal, "Remove from the game", confirm="Remove it for good?", then=back),
        "players": state.playing,
        "seats": state.seats,
        "ships": {each.id: f"{seat}: {each.name}" for seat in state.seats for each in state.ships_of(seat)},
        "crew": {
            each.id: f"{seat}: {each.name}, {each.skills}, {aboard.get(each.id, 'a spare')}"
            for seat in state.seats
            for each in state.crew_of(seat)
        },
        "classes": list(state.classes),
        "levels": range(1, crews.BEST + 1),
        "categories": {each: f"{each.capitalize()}s" for each in Category},
        "operations": {"": "None", **{each.value: each.label for each in Operation}},
    }
