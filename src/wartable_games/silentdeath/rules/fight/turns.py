"""A turn: initiative, movement in the text's groups, torpedoes, fire from the last to move, and damage control."""

from wartable.engine.table import Table
from wartable_games.silentdeath.rules import battle
from wartable_games.silentdeath.rules.fight import damage, firing, flying, setting_up, torpedoes
from wartable_games.silentdeath.rules.fight.agreeing import is_left_to_bots
from wartable_games.silentdeath.rules.fight.state import Fight
from wartable_games.silentdeath.rules.reports import file_reports
from wartable_games.silentdeath.rules.state import Campaign


def advance(state: Campaign, table: Table, fight: Fight) -> None:
    """Until a player has something to decide, or the battle is over."""
    while not state.pending and fight.step != "over":
        if fight.step == "movement":
            _next_mover(state, table, fight)
        elif fight.step == "fire":
            _next_to_fire(state, table, fight)
        else:
            _next_to_set_up(state, table, fight)


def _next_to_set_up(state: Campaign, table: Table, fight: Fight) -> None:
    if not fight.movers:
        if not state.session.turn:
            battle.begin_turn(state, table)
        _begin_movement(state, fight)
    elif setting_up.to_place(state, fight.movers[0]):
        state.pending = fight.movers[:1]
    else:
        del fight.movers[0]


def _begin_movement(state: Campaign, fight: Fight) -> None:
    night = state.session
    fight.step = "movement"
    fight.to_move = [ship for ship in fight.places if battle.has_own_pilot(night, state.ships[ship])]
    fight.movers = [
        seat
        for round_ in zip(*night.groups.values(), strict=True)
        for seat, ships in zip(night.groups, round_, strict=True)
        for _ in range(ships)
    ]


def _a_side_is_gone(state: Campaign, fight: Fight) -> bool:
    night = state.session
    on_map = fight.places.keys()
    for side in night.sides:
        for seat in side:
            if not on_map.isdisjoint(night.forces[seat]):
                break
        else:
            return True
    return False


def _next_mover(state: Campaign, table: Table, fight: Fight) -> None:
    if _a_side_is_gone(state, fight):
        _end(state, table, fight, battle.ONE_SIDE_GONE)
    elif not fight.movers:
        fight.step = "fire"
        torpedoes.chase(state, table)
    elif flying.to_move(state, fight.movers[0]):
        state.pending = fight.movers[:1]
    else:
        del fight.movers[0]


def _next_to_fire(state: Campaign, table: Table, fight: Fight) -> None:
    while fight.to_fire:
        if (ship := fight.to_fire[0]) in fight.places and firing.has_a_target(state, ship):
            state.pending = [state.ships[ship].owner]
            return
        del fight.to_fire[0]
    if _a_side_is_gone(state, fight):
        _end(state, table, fight, battle.ONE_SIDE_GONE)
        return
    damage.damage_control(state, table)
    if state.session.turn < battle.length(state):
        battle.begin_turn(state, table)
        _begin_movement(state, fight)
    else:
        _end(state, table, fight, battle.TIME_IS_UP)


def _end(state: Campaign, table: Table, fight: Fight, why: str) -> None:
    """The displays are the reports."""
    night = state.session
    fight.step, fight.movers, fight.to_move, fight.to_fire, fight.torpedoes = "over", [], [], [], []
    night.estimated, night.reporters = is_left_to_bots(state), {seat: seat for seat in night.players}
    table.say(why)
    for seat in night.players:
        file_reports(state, table, seat, {}, "The referee writes {seat}'s report.")


def prompt(state: Campaign, fight: Fight, seat: str) -> str:
    if fight.step == "setup":
        return "Set up your ships."
    if fight.step == "fire":
        return f"Choose a target for {state.ships[fight.to_fire[0]].name}."
    ships = flying.to_move(state, seat)
    return f"Move {state.ships[ships[0]].name}." if len(ships) == 1 else "Move one of your ships."
