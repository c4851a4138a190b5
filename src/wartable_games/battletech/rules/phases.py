"""A turn from phase to phase, doing whatever needs no decision."""

from wartable.engine.table import HEADING, Table
from wartable_games.battletech.rules import anti_mech, electronics, ending, heat, impacts, piloting, wounds
from wartable_games.battletech.rules.hiding import seats_to_hide
from wartable_games.battletech.rules.initiative import roll_initiative
from wartable_games.battletech.rules.proposals import has_a_decision
from wartable_games.battletech.rules.state import Battle, ThisPhase, ThisTurn
from wartable_games.battletech.rules.terms import Phase
from wartable_games.battletech.rules.turn import next_go

TITLES: dict[Phase, str] = {
    "setup": "Setting up",
    "initiative": "Initiative",
    "movement": "Movement",
    "weapons": "Weapon attacks",
    "physical": "Physical attacks",
    "heat": "Heat",
    "end": "End",
}
FOLLOWED_BY: dict[Phase, Phase] = {"movement": "weapons", "weapons": "physical"}


def stage(battle: Battle) -> str:
    return f"Turn {battle.turn}, {TITLES[battle.phase]}" if battle.turn else TITLES[battle.phase]


def advance(battle: Battle, table: Table) -> None:
    if battle.point_blank:
        shooter = battle.units[battle.point_blank]
        if shooter.status == "fighting" and not shooter.phase.acted:
            return
        battle.point_blank = None
        if battle.phase == "movement":
            piloting.end_of_phase(battle, table)  # the shot takes effect at once
    while not battle.result:
        if ending.is_decided(battle):
            piloting.end_of_phase(battle, table)
            ending.finish(battle, table)
        elif battle.phase == "setup":
            if seats_to_hide(battle):
                return
            begin_turn(battle, table, 1)
        elif next_go(battle):
            return
        else:
            _end_phase(battle, table)


def begin_turn(battle: Battle, table: Table, number: int) -> None:
    battle.turn, battle.phase, battle.point_blank = number, "initiative", None
    table.record(HEADING, "Turn {turn}", turn=number)
    for unit in battle.units.values():
        unit.turn = ThisTurn()
    roll_initiative(battle, table)
    _begin_phase(battle, table, "movement")


def _begin_phase(battle: Battle, table: Table, phase: Phase) -> None:
    _enter(battle, phase)
    idle = [unit for unit in battle.fighting if not has_a_decision(battle, unit)]
    for unit in idle:
        unit.phase.acted = True
    if len(idle) < len(battle.fighting):
        table.record(HEADING, "{stage}", stage=stage(battle))


def _enter(battle: Battle, phase: Phase) -> None:
    battle.phase, battle.goes = phase, []
    for unit in battle.units.values():
        unit.phase = ThisPhase()


def _end_phase(battle: Battle, table: Table) -> None:
    if battle.phase == "movement":
        electronics.sweep(battle, table)
    impacts.resolve_waiting(battle, table)
    piloting.end_of_phase(battle, table)
    anti_mech.let_go(battle, table)
    if ending.is_decided(battle):
        ending.finish(battle, table)
    elif following := FOLLOWED_BY.get(battle.phase):
        _begin_phase(battle, table, following)
    else:
        _end_turn(battle, table)


def _end_turn(battle: Battle, table: Table) -> None:
    _enter(battle, "heat")
    heat.heat_phase(battle, table)
    _enter(battle, "end")
    wounds.end_phase(battle, table)
    if ending.is_decided(battle):
        ending.finish(battle, table)
    elif drawn := ending.why_drawn(battle):
        ending.finish(battle, table, drawn)
    else:
        begin_turn(battle, table, battle.turn + 1)
