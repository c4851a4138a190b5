"""A turn from phase to phase, doing whatever needs no decision."""

from wartable.engine.table import HEADING, Table
from wartable_games.battletech.rules import ending, standoff
from wartable_games.battletech.rules.harm import heat, piloting, wounds
from wartable_games.battletech.rules.initiative import roll_initiative
from wartable_games.battletech.rules.melee import anti_mech, impacts
from wartable_games.battletech.rules.moving import deployment, hiding, on_foot
from wartable_games.battletech.rules.proposals import HAS_A_DECISION
from wartable_games.battletech.rules.shooting import electronics, firing
from wartable_games.battletech.rules.state import Battle, ThisPhase, ThisTurn
from wartable_games.battletech.rules.tables import HOUSE_TABLES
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
FOLLOWED_BY: dict[Phase, tuple[Phase, ...]] = {"movement": ("weapons", "physical"), "weapons": ("physical",)}


def stage(battle: Battle) -> str:
    return f"Turn {battle.turn}, {TITLES[battle.phase]}" if battle.turn else TITLES[battle.phase]


def advance(battle: Battle, table: Table) -> None:
    if (battle.point_blank or battle.ambushers) and _waits_for_point_blank(battle, table):
        return
    while not battle.result:
        if battle.sealed:
            _reveal_the_fallen(battle, table)
        if ending.is_decided(battle):
            piloting.end_of_phase(battle, table)
            ending.finish(battle, table)
        elif battle.phase == "setup":
            if not battle.setup_announced:
                HOUSE_TABLES.announce(battle, table)
            deployment.leave_out_the_placeless(battle, table)
            if not ending.is_decided(battle):
                if deployment.seats_to_set_up(battle):
                    _announce_setting_up(battle, table)
                    return
                begin_turn(battle, table, 1)
        elif next_go(battle):
            return
        else:
            _end_phase(battle, table)


def _reveal_the_fallen(battle: Battle, table: Table) -> None:
    for unit, _ in hiding.hideouts(battle):
        if unit.status != "fighting":
            hiding.come_out(battle, table, unit)


def _announce_setting_up(battle: Battle, table: Table) -> None:
    if not battle.setup_announced:
        battle.setup_announced = True
        table.record(HEADING, "Setting up")


def _waits_for_point_blank(battle: Battle, table: Table) -> bool:
    if battle.point_blank:
        shooter = battle.units[battle.point_blank]
        if shooter.status == "fighting" and not shooter.phase.acted:
            return True
        battle.point_blank = None
        if battle.board and not shooter.turn.fired:
            shooter.turn.point_blank, shooter.turn.twist, shooter.turn.arms_flipped = False, "", False
            shooter.phase.acted = shooter.phase.had_acted
    while battle.ambushers:
        shooter = battle.units[battle.ambushers.pop(0)]
        shooter.turn.point_blank = True
        if firing.has_a_target(battle, shooter):
            battle.point_blank, shooter.phase.had_acted, shooter.phase.acted = shooter.name, shooter.phase.acted, False
            table.say("{unit} may take a point-blank shot, in place of all else this turn.", unit=shooter.name)
            return True
        shooter.turn.point_blank = False
    if battle.phase == "movement":
        piloting.end_of_phase(battle, table)  # the shots take effect at once
    return False


def begin_turn(battle: Battle, table: Table, number: int) -> None:
    battle.turn, battle.phase, battle.point_blank, battle.ambushers = number, "initiative", None, []
    table.record(HEADING, "Turn {turn}", turn=number)
    for unit in battle.units.values():
        unit.turn = ThisTurn()
    roll_initiative(battle, table)
    _begin_phase(battle, table, "movement")


def _begin_phase(battle: Battle, table: Table, phase: Phase) -> bool:
    """Has any unit a decision to make in it?"""
    _enter(battle, phase)
    has_a_decision, is_played = HAS_A_DECISION[phase], False
    for unit in battle.units.values():
        if unit.status != "fighting":
            continue
        if unit.pilot.conscious and not unit.turn.point_blank and has_a_decision(battle, unit):
            is_played = True
        else:
            unit.phase.acted = True
    if is_played and table.keeps_log:
        table.record(HEADING, "{stage}", stage=stage(battle))
    return is_played


def _enter(battle: Battle, phase: Phase) -> None:
    battle.phase, battle.goes = phase, []
    for unit in battle.units.values():
        unit.phase = ThisPhase()


def _end_phase(battle: Battle, table: Table) -> None:
    if battle.phase == "movement":
        electronics.sweep(battle, table)
        on_foot.walk_home(battle, table)
    elif battle.phase == "physical":
        impacts.resolve_waiting(battle, table)
    piloting.end_of_phase(battle, table)
    anti_mech.let_go(battle, table)
    if ending.is_decided(battle):
        ending.finish(battle, table)
        return
    for phase in FOLLOWED_BY.get(battle.phase, ()):
        if _begin_phase(battle, table, phase):
            return
    _end_turn(battle, table)


def _end_turn(battle: Battle, table: Table) -> None:
    _enter(battle, "heat")
    heat.heat_phase(battle, table)
    piloting.end_of_phase(battle, table)  # the fall of a 'Mech that shuts down can hurt its swarm
    battle.phase = "end"
    wounds.end_phase(battle, table)
    on_foot.capture_the_caught(battle, table)
    standoff.end_of_turn(battle, table)
    if ending.is_decided(battle):
        ending.finish(battle, table)
    elif drawn := ending.why_drawn(battle):
        ending.finish(battle, table, drawn)
    else:
        begin_turn(battle, table, battle.turn + 1)
