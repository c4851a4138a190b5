"""The new-game form."""

from collections.abc import Mapping
from typing import Any

import msgspec

from wartable.engine.ruleset import RuleSet
from wartable.engine.shipped import look_up
from wartable.engine.words import counted
from wartable.store.shelf import Shelf
from wartable.web.forms import field_rows, unreadable
from wartable.web.pages import Context
from wartable.web.shelf.house_rules import chosen_figures
from wartable_games.tcs.rules.options import Options
from wartable_games.tcs.rules.profiles import shipped
from wartable_games.tcs.rules.setup import MAX_UNITS
from wartable_games.tcs.rules.state import Battle
from wartable_games.tcs.rules.tables import fielded, tables_with
from wartable_games.tcs.web.editors import PROFILES, TABLES
from wartable_games.tcs.web.forces import FORCES

SCENARIOS = {"combined": "Combined arms", "ground": "Ground", "space": "Space"}
CRITICAL_EFFECTS = {"hull": "Hull lost", "accuracy": "Accuracy", "agility": "Agility", "stress": "Stress"}


def _as_form(setup: dict[str, Any]) -> dict[str, Any]:
    form = {name: setup[name] for name in ("mode", "table")}
    for side, force in enumerate(setup["forces"]):
        form[f"forces.{side}.seat"] = force["seat"]
        for number, unit in enumerate(force["units"]):
            form |= {f"forces.{side}.units.{number}.{name}": value for name, value in unit.items()}
    for number, critical in enumerate(msgspec.to_builtins(shipped().criticals)):
        form |= {f"criticals.{number}.{name}": value for name, value in critical.items()}
    return form


def _row(given: Mapping[str, Any], prefix: str, *names: str) -> Context:
    return {"prefix": prefix, **{name: given.get(f"{prefix}.{name}", "") for name in names}}


def _critical(given: Mapping[str, Any], number: int, house_figures: Mapping[str, float]) -> Context:
    """Each effect has what is typed, and any figure that the set of house rules puts in its place."""
    prefix = f"criticals.{number}"
    effects = [
        (name, label, given.get(f"{prefix}.{name}", ""), house_figures.get(f"criticals.{number + 1}.{name}"))
        for name, label in CRITICAL_EFFECTS.items()
    ]
    return _row(given, prefix, "location", "effect") | {"effects": effects}


def context(rules: RuleSet[Battle], form: Mapping[str, Any], shelf: Shelf) -> Context:
    scenario = str(form.get("scenario")) if form.get("scenario") in SCENARIOS else next(iter(SCENARIOS))
    given = form if "mode" in form else {**_as_form(rules.shipped_setup(scenario)), **form}
    changes, house_rules = chosen_figures(rules.id, form, shelf), field_rows(Options, form, "options.")
    return {
        "grows": True,
        "scenarios": [(name, title, name == scenario) for name, title in SCENARIOS.items()],
        "given": given,
        "modes": {"ground": "Over ground", "space": "In space"},
        "tables": list(TABLES.everything(shelf)),
        "profiles": [fielded(profile, tables_with(changes)) for profile in PROFILES.everything(shelf).values()],
        "shelved_forces": {
            name: f"{name}, {counted(len(force.units), 'unit')}" for name, force in FORCES.everything(shelf).items()
        },
        "forces": [
            (
                side,
                given.get(f"forces.{side}.seat", ""),
                given.get(f"forces.{side}.shelved", ""),
                [_row(given, f"forces.{side}.units.{n}", "profile", "name", "carried") for n in range(MAX_UNITS)],
            )
            for side in range(2)
        ],
        "criticals": [_critical(given, number, dict(changes)) for number in range(len(shipped().criticals))],
        "locations": {name: name.capitalize() for name in ("fuselage", "wings", "cockpit")},
        "play": house_rules[:1],
        "house_rules": house_rules[1:],
    }


def read(form: dict[str, Any], shelf: Shelf) -> dict[str, Any]:
    profile, field = PROFILES.spelling_out(shelf), TABLES.spelling_out(shelf)
    try:
        for force in form.get("forces", []):
            if "shelved" in force:
                shelved = look_up(str(force.pop("shelved")), FORCES.everything(shelf), "force", FORCES.rule)
                force["units"] = msgspec.to_builtins(shelved.units)
            units = [unit for unit in force.get("units", []) if "profile" in unit]
            force["units"] = [unit | {"profile": profile(unit["profile"])} for unit in units]
        return form | ({"table": field(form["table"])} if "table" in form else {})
    except (TypeError, AttributeError):
        raise unreadable("referee.setup") from None
