"""The position and the rule tables, laid out for people."""

from wartable.engine.sheets import Sheet
from wartable.engine.words import listed
from wartable_games.tcs.rules.maneuvers import BANDS
from wartable_games.tcs.rules.profiles import Critical, Criticals
from wartable_games.tcs.rules.state import Battle, Unit
from wartable_games.tcs.rules.tables import Tables


def strength(unit: Unit) -> str:
    if unit.is_infantry:
        return f"{sum(unit.alive)} alive"
    return f"shields {unit.shields}, " * bool(unit.profile.shields) + f"hull {unit.hull}"


def conditions(state: Battle, unit: Unit) -> list[str]:
    if unit.status != "active":
        return [{"carried": f"aboard {unit.carrier}", "reserve": "not deployed"}.get(unit.status, "destroyed")]
    facts = (
        unit.is_aerial and state.mode == "ground" and unit.altitude,
        unit.broken and "broken",
        unit.flees_from and "about to flee",
        unit.stress and f"stress {unit.stress}",
        unit.focus and "focus",
        unit.evade and "evade",
        unit.lock and f"lock on {unit.lock}",
        unit.hunkered and "hunkered",
        unit.turret_deployed and "turret deployed",
        unit.charged and "charged",
        state.has_moved_far(unit) and "moved",
        unit.skips_action_in >= max(state.turn, 1) and f"no action in turn {unit.skips_action_in}",
        unit.at_half_strength and "half strength",
        unit.is_leaderless() and "no commander",
        *dict.fromkeys(effect.cause for effect in unit.effects),
    )
    return [fact for fact in facts if fact]


def secrets(state: Battle) -> list[str]:
    return [f"{unit} is set to a {dial}." for sealed in state.sealed.values() for unit, dial in sealed.dials.items()]


def position(state: Battle) -> list[Sheet]:
    units = [
        (
            unit.name,
            unit.seat,
            f"{unit.base.x:.1f}, {unit.base.y:.1f} facing {unit.base.heading:.0f}" if unit.base else "",
            strength(unit),
            listed(conditions(state, unit)),
        )
        for unit in state.units.values()
    ]
    return [
        Sheet(state.field.name, ("Unit", "Player", "At", "Left", "State"), units),
        Sheet("Your secrets", ("Secret",), [(secret,) for secret in secrets(state)]),
    ]


def _changes(row: Critical) -> str:
    changes = {"hull": -row.hull, "Accuracy": row.accuracy, "Agility": row.agility, "stress": row.stress}
    return listed(f"{stat} {value:+}" for stat, value in changes.items() if value)


def criticals(title: str, table: Criticals) -> Sheet:
    rows = [(roll, row.location, row.effect, _changes(row)) for roll, row in enumerate(table, 1)]
    return Sheet(title, ("d6", "Location", "What", "Effect"), rows)


def ranges(tables: Tables) -> Sheet:
    names = [*(f"Range {band}" for band in range(1, BANDS + 1)), "Target Lock"]
    ends = [[f"{end:g}" for end in scale.ends] for scale in tables.scales.values()]
    return Sheet("", ("Inches reached", *map(str.capitalize, tables.scales)), list(zip(names, *ends, strict=True)))


def morale_chart(tables: Tables) -> Sheet:
    return Sheet("The Morale chart", ("2d6", "The squad"), [(roll, row.words) for roll, row in tables.chart.items()])


def rule_tables(tables: Tables) -> dict[str, list[Sheet]]:
    return {
        "tcs.ranges": [ranges(tables)],
        "tcs.morale": [morale_chart(tables)],
        "tcs.ruling.19": [criticals("The criticals", tuple(tables.criticals.values()))],
    }
