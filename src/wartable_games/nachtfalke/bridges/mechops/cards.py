"""Alpha Strike values as a Mech Operations card."""

from functools import lru_cache

from wartable_games.mechops.rules.cards import Card, Weight
from wartable_games.nachtfalke.rules.blueprints import Values
from wartable_games.nachtfalke.rules.costs import weight_class
from wartable_games.nachtfalke.rules.terms import Kind
from wartable_games.nachtfalke.rules.units import Unit

LARGEST_VALUE, LONGEST_NAME = 99, 80
WEAPONS = {
    "AC": "Weapon: Autocannon",
    "LRM": "Weapon: Long-Range Missiles",
    "SRM": "Weapon: Short-Range Missiles",
    "ENE": "Weapon: Energy Weapons",
}


def is_credible(card: Card, generic: Card) -> bool:
    """Is no figure more than 2 above twice the generic card's?"""

    def figures(card: Card) -> tuple[int, ...]:
        damage = (card.short, card.medium, card.long, card.extreme)
        return card.walk, card.armor, card.structure, max((each for each in damage if isinstance(each, int)), default=0)

    return all(own <= 2 * usual + 2 for own, usual in zip(figures(card), figures(generic), strict=True))


def blueprint_card(unit: Unit) -> Card | None:
    blueprint = unit.blueprint
    return card_from(blueprint.name or unit.name, blueprint.values, unit.tons) if blueprint else None


@lru_cache(maxsize=1024)
def card_from(name: str, values: Values | None, tons: float | None) -> Card | None:
    """None for what can't fight on the ground: a fighter, a ship, or a unit that nobody has rated."""
    if not (values and values.damage and values.structure) or values.walk is None:
        return None
    figures = (values.walk, values.armor, values.structure, values.extreme, *values.damage)
    if any(figure != "0*" and figure > LARGEST_VALUE for figure in figures):
        return None
    by_size = list(Weight)[min(values.size, len(Weight)) - 1]
    return Card(
        name[:LONGEST_NAME],
        by_size if values.size else Weight(weight_class(Kind.VEHICLE, tons or 0)),
        values.walk,
        *values.damage,
        values.armor,
        values.structure,
        extreme=values.extreme or None,
        jump=bool(values.jump),
        melee_weapon="MEL" in values.specials,
        aspects=tuple(aspect for special, aspect in WEAPONS.items() if special in values.specials),
        ammunition=values.ammunition,
    )
