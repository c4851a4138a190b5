"""X-Wing TCS as the engine sees it."""

from wartable.engine.ruleset import RuleSet
from wartable.engine.sheets import Sheet
from wartable.engine.words import counted, listed
from wartable_games.tcs.rules import (
    actions,
    activation,
    attacks,
    corrections,
    damage,
    deployment,
    flight,
    rolls,
    setup,
    sheets,
    shortcuts,
    turn,
)
from wartable_games.tcs.rules.calculators import CALCULATORS
from wartable_games.tcs.rules.profiles import PACKAGE
from wartable_games.tcs.rules.proposals import any_choice, proposals
from wartable_games.tcs.rules.state import Battle, Phase, Shot
from wartable_games.tcs.rules.tables import HOUSE_TABLES, Tables


class XWingTCS(RuleSet[Battle]):
    id = "tcs"
    title = "X-Wing TCS"
    blurb = "Starfighters, walkers and infantry by tape measure: wholly on screen, or beside your miniatures."
    credit = "X-Wing TCS 0.4a part 2 is by Razgriz25thinf, and builds on X-Wing Miniatures."
    package = PACKAGE
    setup_type = setup.BattleSetup
    setup_files = ("table",)
    state_type = Battle
    calculators = CALCULATORS
    house_tables = HOUSE_TABLES
    orders = (
        *(deployment.Deploy, deployment.DeployTheRest, activation.Rally, activation.Move, turn.Concede),
        *(flight.SetDial, flight.Fly, flight.Flown),
        *(shortcuts.SetDials, shortcuts.MoveAndAct, shortcuts.FlyAndAct),
        *(actions.NoAction, actions.Focus, actions.Evade, actions.HunkerDown, actions.DeployTurret),
        *(actions.TargetLock, actions.Suppress, actions.Charge, actions.Unload),
        *(attacks.Attack, attacks.Defend, attacks.UseLock, attacks.HoldFire, damage.ChooseCasualty, damage.Devotion),
        *(corrections.CorrectUnit, corrections.PlaceUnit, corrections.CorrectTurn),
    )

    def set_up(self, chosen: setup.BattleSetup) -> Battle:
        return setup.set_up(chosen)

    advance = staticmethod(turn.advance)
    waiting = staticmethod(turn.waiting)
    proposals = staticmethod(proposals)
    any_choice = staticmethod(any_choice)

    def all_at_once(self, state: Battle) -> bool:
        return state.phase is Phase.PLANNING

    def stage(self, state: Battle) -> str:
        return f"Turn {state.turn}: {state.phase.label}" if state.turn else state.phase.label

    def prompt(self, state: Battle, seat: str) -> str:
        if state.shot:
            return _question(state, state.shot)
        if state.acting:
            asks = {
                "move": "Move {}.",
                "flying": "Fly {} on the table. How did it end?",
                "action": "Choose an action for {}.",
            }
            return asks[state.step].format(state.acting)
        if state.phase is Phase.PLANNING:
            return "Set your dials, in secret."
        if state.phase is Phase.GROUND:
            return f"Activate {counted(min(state.queue[0].count, len(state.eligible)), 'ground unit')}."
        verb = {Phase.DEPLOYMENT: "Deploy", Phase.AERIAL: "Fly"}.get(state.phase, "Attack with")
        return f"{verb} {listed((u.name for u in state.eligible), 'or') if len(state.eligible) < 3 else 'your units'}."

    def summary(self, state: Battle, seat: str | None) -> list[Sheet]:
        return sheets.position(state)

    def secrets(self, state: Battle) -> list[str]:
        return sheets.secrets(state)

    def rule_tables_by(self, tables: Tables, /) -> dict[str, list[Sheet]]:
        return sheets.rule_tables(tables)


def _question(state: Battle, shot: Shot) -> str:
    match shot.awaits:
        case "defence":
            return f"{shot.attacker} attacks {shot.target}. Spend a token?"
        case "lock":
            return f"That is {'a hit' if shot.aim.hits(shot.dice) else 'a miss'}. Spend the Target Lock?"
        case "casualty":
            return f"Choose who falls in {shot.target}."
        case "devotion":
            result = rolls.shock(state.tables, shot.morale_roll, state.units[shot.target].is_leaderless())
            return f"{shot.target}: {result.words}. Use Fanatical Devotion?"
