"""What a campaign's units are called in a fight, which knows them only by name."""

from wartable_games.nachtfalke.rules.units import Unit


def name_in_fight(unit: Unit, fighters: list[Unit]) -> str:
    """Every player's first 'Mech of a class has the same name, unless it is given one. A twin keeps its number."""
    shared = any(other.given_name == unit.given_name and other.owner != unit.owner for other in fighters)
    name = f"{unit.given_name} ({unit.owner})" if shared else unit.given_name
    return name if unit.number == 1 else f"{name} {unit.number}"
