"""The panel for a unit's move: one button for each way and distance, with what it does to the numbers."""

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.table import Modifier, total
from wartable.engine.words import counted, percent
from wartable.web.pages import Context
from wartable.web.tags import signed
from wartable.web.viewer import OrderButton
from wartable_games.battletech.rules.ending import Eject, Withdraw
from wartable_games.battletech.rules.harm import heat
from wartable_games.battletech.rules.harm.falls import piloting_number
from wartable_games.battletech.rules.moving import speeds
from wartable_games.battletech.rules.moving.footing import HAZARDS, Hazard, hazards_for, roll_to_stand
from wartable_games.battletech.rules.moving.movement import Move
from wartable_games.battletech.rules.moving.speeds import verb
from wartable_games.battletech.rules.shooting import electronics, target_numbers, to_hit
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.rules.terms import Moved
from wartable_games.battletech.rules.units import condition
from wartable_games.battletech.rules.units.condition import has
from wartable_games.battletech.web.battle_viewer import BattleViewer
from wartable_games.battletech.web.calls import linked

WAYS: tuple[Moved, ...] = ("walked", "ran", "jumped")
MOST_HAZARDS, FARTHEST = 12, 99


class Distance(Struct, frozen=True):
    hexes: int
    to_be_hit: int
    button: OrderButton


def context(view: BattleViewer, unit: Unit) -> Context:
    hazards, shifts = _hazards(view, unit), view.number("shifts", 0, FARTHEST) or 0
    moves = [replace(move, lateral_shifts=shifts, hazards=hazards) for move in ways(view, unit)]
    terrains = {terrain: HAZARDS[terrain].capitalize() for how in WAYS for terrain in hazards_for(unit, how)}
    is_nimble = unit.design.motion == "quad" or "maneuvering_ace" in unit.pilot.abilities
    return besides_moving(view, unit) | {
        "template": "battletech/panel_move.html",
        "ways": [_way(view, unit, move) for move in moves],
        "move": moves[0],
        "terrains": terrains,
        "hazards": [*hazards, None][:MOST_HAZARDS] if terrains else [],
        "shifts": unit.design.kind == "mech" and is_nimble,
    }


def ways(view: BattleViewer, unit: Unit) -> list[Move]:
    """Walking, running and perhaps jumping, with what the player has ticked, and nowhere to go yet."""
    on = {name for name in _switches(view, unit) if view.is_on(name)}
    rises = unit.prone and not view.is_on("stay_down") and not speeds.why_cant_stand(unit)
    usual = Move(unit.name, stand_up=rises, go_prone=view.is_on("go_prone"))
    moves = [
        replace(usual, how="walked"),
        replace(usual, how="ran", masc="masc" in on, speed_demon="speed_demon" in on),
    ]
    return [*moves, replace(usual, how="jumped", acrobat="acrobat" in on)] if unit.design.jump else moves


def besides_moving(view: BattleViewer, unit: Unit) -> Context:
    marksman = target_numbers.ability_modifiers(unit.tables, unit.pilot.abilities, "still", specialist=False)
    leaving = [view.button(Withdraw(unit.name), "Withdraw", f"Take {unit.name} off by its home edge, for good?")]
    if unit.design.kind == "mech":
        leaving.append(view.button(Eject(unit.name), "Eject", f"Eject, and leave {unit.name} as salvage?"))
    return {
        "still": view.button(Move(unit.name), "Stay down" if unit.prone else "Stand still"),
        "still_gives": linked(marksman),
        "standing": _standing(unit),
        "switches": [(name, label, view.is_on(name)) for name, label in _switches(view, unit).items()],
        "leaving": leaving,
        "stealth_setting": _stealth_setting(unit),
        "stealth": [
            offer for order in electronics.proposals(view.fight, unit) for offer in view.button_if_legal(order)
        ],
    }


def _stealth_setting(unit: Unit) -> str:
    if not has(unit, "stealth"):
        return ""
    again = ", and can be switched again next turn" if unit.turn.stealth_switched else ""
    return f"Stealth armor is {'on' if electronics.stealth_is_on(unit) else 'off'}{again}."


def _standing(unit: Unit) -> str:
    if not unit.prone:
        return ""
    if refusal := speeds.why_cant_stand(unit):
        return refusal.reason
    needed = total(piloting_number(unit, Modifier(*roll_to_stand(unit))))
    chance = percent(target_numbers.chance_to_hit(needed))
    return f"It stands up first, for {speeds.STAND_UP_MP} MP. Its piloting roll is {needed}+ ({chance})."


def _switches(view: BattleViewer, unit: Unit) -> dict[str, str]:
    switches = {}
    if unit.prone and not speeds.why_cant_stand(unit):
        switches["stay_down"] = "Only turn, on the ground"
    if condition.has(unit, "masc") and unit.turn.masc is None:
        switches["masc"] = f"MASC: run farther, on a roll of {speeds.masc_number(view.fight, unit)}+"
    figures = unit.tables.abilities
    if "speed_demon" in unit.pilot.abilities:
        switches["speed_demon"] = f"Speed Demon: +{figures.speed_demon} running MP, and no weapon attack"
    if "acrobat" in unit.pilot.abilities and unit.design.jump:
        risk = f"the jets fail on {figures.acrobat_fails}+ of a d6"
        switches["acrobat"] = f"Acrobat: +{figures.acrobat} jumping MP, but {risk}"
    return switches


def _hazards(view: BattleViewer, unit: Unit) -> tuple[Hazard, ...]:
    return tuple(
        Hazard(terrain, view.number(f"after{row}", 0, FARTHEST))
        for row in range(MOST_HAZARDS)
        if (terrain := view.one_of(f"hazard{row}", (None, *HAZARDS)))
    )


def _way(view: BattleViewer, unit: Unit, move: Move) -> Context:
    points, does = move.points(unit) - unit.turn.spent, verb(unit, move.how).capitalize()
    distances = [
        Distance(hexes, total(target_numbers.target_movement(unit.tables, hexes, move.how == "jumped")), button)
        for hexes in range(points + 1)
        for button in view.button_if_legal(replace(move, hexes=hexes), f"{does} {counted(hexes, 'hex', 'hexes')}")
    ]
    near, far = (replace(unit, turn=replace(unit.turn, moved=move.how, hexes=hexes)) for hexes in (0, points))
    effects = [f"{points} MP", f"your shots {signed(to_hit.own_movement(far).value)}"]
    if unit.design.kind == "mech":
        effects.append("heat " + " to ".join(dict.fromkeys(signed(heat.movement_heat(each)) for each in (near, far))))
    return {
        "how": move.how,
        "verb": does,
        "effects": " · ".join(effects) if distances else "",
        "distances": distances,
        "why_not": None if distances else view.why_not(replace(move, hexes=1)),
    }
