"""A battle as it stands, whether on the table or in the referee: the score, and each side's ships."""

from wartable.engine.table import total
from wartable.web.pages import Context
from wartable_games.silentdeath.rules import battle
from wartable_games.silentdeath.rules.display import Display, display_of
from wartable_games.silentdeath.rules.points import awards_of
from wartable_games.silentdeath.rules.state import Campaign

CROWD = 4  # players, from which the big screen draws their ships smaller


def plight(display: Display) -> str:
    """Why a ship is out of the fight, if it is."""
    if display.report.fate != "on_map":
        return "destroyed" if display.report.fate == "destroyed" else "has left"
    if not display.pilot and not display.report.relief_pilot:
        return "no pilot"
    return "" if display.drive else "no drive"


def _player(state: Campaign, seat: str, lost: list[str], casualties: list[int]) -> Context:
    night = state.session
    displays = [display_of(state, state.ships[ship]) for ship in night.forces[seat]]
    return {
        "name": seat,
        "operation": night.operations[seat],
        "points": total(awards_of(state, seat, lost, casualties)),
        "ships": [(each, plight(each), each.boxes_left * (each.ship.id not in lost)) for each in displays],
    }


def context(state: Campaign) -> Context:
    """Only destroyed ships count, as who is stranded or captured is settled at the end."""
    night = state.session
    lost = [ship for ship, report in night.reports.items() if report.fate == "destroyed"]
    casualties = [sum(night.values[ship] for ship in lost if state.ships[ship].owner in side) for side in night.sides]
    return {
        "turns": range(1, battle.length(state) + 1),
        "is_crowded": len(night.players) >= CROWD,
        "exits": {night.operations[seat].label: battle.leaving(state, seat) for seat in night.players},
        "score": [
            {"inflicted": casualties[1 - number], "players": [_player(state, seat, lost, casualties) for seat in side]}
            for number, side in enumerate(night.sides)
        ],
    }
