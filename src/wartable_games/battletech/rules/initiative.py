"""Who moves and fires first."""

from wartable.engine.dice import TWO_D6
from wartable.engine.table import INITIATIVE, Modifier, Sum, Table, total
from wartable.engine.words import listed
from wartable_games.battletech.rules.state import Battle, Force


def modifiers(battle: Battle, force: Force) -> list[Modifier]:
    """Tactical Genius counts once, while any pilot who has it is awake and in the fight."""
    for unit in battle.rosters[force.seats[0]].units:
        if "tactical_genius" in unit.pilot.abilities and unit.pilot.conscious and unit.status == "fighting":
            return [*force.initiative, Modifier("Tactical Genius", unit.tables.abilities.tactical_genius)]
    return force.initiative


def roll_initiative(battle: Battle, table: Table) -> None:
    present = {unit.seat for unit in battle.units.values() if unit.status == "fighting"}
    sides = {force.name: side for side, force in enumerate(battle.forces) if not present.isdisjoint(force.seats)}

    def roll(name: str) -> int:
        force = battle.forces[sides[name]]
        roller = next(filter(present.__contains__, force.seats))
        terms = [Modifier("2d6", table.roll(TWO_D6, roller, "initiative")), *modifiers(battle, force)]
        table.say("Initiative for {side}: {roll}.", side=name, roll=Sum(terms))
        return total(terms)

    with table.on_topic(INITIATIVE):
        ranked = table.roll_off(list(sides), roll)
        if table.keeps_log:
            table.say("The order of play is {sides}.", sides=listed(ranked, "and then"))
    battle.order = [sides[name] for name in ranked]
