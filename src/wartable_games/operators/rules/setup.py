"""A scenario, two forces and a table."""

from itertools import permutations
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.engine.parsing import Name
from wartable.engine.refusals import Refused, enforce
from wartable.engine.shipped import look_up, unused_name
from wartable.engine.state import Setup, why_not_seats
from wartable.engine.words import listed, quoted
from wartable.tabletop.fields import chosen_field
from wartable.tabletop.shapes import Field
from wartable_games.operators.rules import forces, ransom, scenarios, smash_and_grab
from wartable_games.operators.rules.forces import Force
from wartable_games.operators.rules.options import Numbers, Options
from wartable_games.operators.rules.state import Mission, Model, Scenario, Team

TABLES = "operators.ruling.4"
USUAL_TABLE = "Border post"


class Side(Struct, forbid_unknown_fields=True):
    seat: Name
    force: str | Force
    agrees_to_vehicles: bool = False


class MissionSetup(Setup, kw_only=True):
    sides: Annotated[list[Side], Meta(min_length=2, max_length=2)]
    scenario: Scenario = Scenario.SMASH_AND_GRAB
    attacker: Name | None = None  # by agreement; or else it is rolled for
    table: str | Field = USUAL_TABLE
    options: Options = Options()
    numbers: Numbers = Numbers()


def set_up(setup: MissionSetup) -> Mission:
    seats = [side.seat for side in setup.sides]
    enforce(why_not_seats(seats))
    chosen = {side.seat: look_up(side.force, forces.samples(), "force", forces.RULE) for side in setup.sides}
    options = replace(setup.options, combat=setup.options.combat or ("quick" if setup.bots else "reported"))
    _check_forces(setup, options, chosen)
    state = Mission(
        seats=seats,
        sealed={},
        scenario=setup.scenario,
        options=options,
        numbers=setup.numbers,
        field=chosen_field(setup.table, TABLES),
        teams={seat: Team(force.name, force.race, force.models_per_independent) for seat, force in chosen.items()},
        models=_muster(chosen),
        attacker=_attacker(setup, chosen),
        quick_against_bots=not setup.options.combat and all(map(_is_armed, chosen.values())),
    )
    if state.on_screen:
        _check_table(state)
    elif state.scenario is Scenario.RANSOM and not ransom.least_at_the_start(state):
        raise Refused(f"{state.field.name} is no wider than the capture point.", ransom.CAPTURE_POINT)
    return state


def _is_armed(force: Force) -> bool:
    return any(model.weapons for model in force.models)


def _check_forces(setup: MissionSetup, options: Options, chosen: dict[str, Force]) -> None:
    agreed, found = all(side.agrees_to_vehicles for side in setup.sides), []
    for force in chosen.values():
        enforce(forces.why_not_a_force(force))
        found += forces.breaches(force, vehicles_agreed=agreed, pv_limit=setup.numbers.pv_limit)
        if options.combat == "quick" and not _is_armed(force):
            found.append(f"{force.name} has no weapons, which quick combat needs.")
    if found:
        raise Refused(" ".join(dict.fromkeys(found)), forces.RULE)


def _attacker(setup: MissionSetup, chosen: dict[str, Force]) -> str:
    if setup.attacker is not None and setup.attacker not in chosen:
        raise Refused(f"The attacker is {listed(chosen, 'or')}, not {quoted(setup.attacker)}.", "operators.roles")
    growlers = [seat for seat, force in chosen.items() if force.are_growlers]
    if setup.scenario is Scenario.RANSOM and growlers:
        if len(growlers) == len(chosen):
            raise Refused(
                "Growlers are never hostages, so two Growler forces can't play Ransom.", "operators.ruling.10"
            )
        if setup.attacker not in (None, *growlers):
            raise Refused(f"{growlers[0]} has Growlers, who always attack in Ransom.", "operators.ransom")
        return growlers[0]
    return "" if setup.scenario is Scenario.CONFRONTATION else setup.attacker or ""


def _muster(chosen: dict[str, Force]) -> dict[str, Model]:
    models: dict[str, Model] = {}
    for seat, force in chosen.items():
        for entry in force.models:
            profile = replace(entry, count=1, race=entry.race or force.race)
            for _ in range(entry.count):
                name = unused_name(entry.name, models, numbered=entry.count > 1)
                models[name] = Model(name, seat, profile, profile.wounds)
    return models


def _check_table(state: Mission) -> None:
    field, needed = state.field, scenarios.shortest_side(state.scenario, state.numbers)
    if field.width < field.height:
        raise Refused(f"{field.name} is deeper than it is wide. Give its long edge as the width.", TABLES)
    if field.height < needed:
        raise Refused(f"{state.scenario.label} needs a table {needed:g} inches deep, not {field.height:g}.", TABLES)
    rule = scenarios.SETUP_RULES[state.scenario]
    if state.scenario is Scenario.SMASH_AND_GRAB and not smash_and_grab.holding_places(field, state.numbers):
        raise Refused(f"{field.name} has no room for the holding area on the defender's front line.", rule)
    if state.scenario is Scenario.RANSOM:
        by_size = sorted(state.models.values(), key=lambda model: model.profile.base_mm)
        largest = {model.seat: model for model in by_size}.values()
        if not all(any(ransom.places_for_pair(state, *pair)) for pair in permutations(largest)):
            raise Refused(f"{field.name} has no room for the hostage in the capture point.", rule)
