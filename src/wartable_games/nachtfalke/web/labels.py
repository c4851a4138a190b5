"""Labels for the choices in forms."""

from wartable_games.nachtfalke.rules.tables import TABLES
from wartable_games.nachtfalke.rules.terms import Damage, Faction, Fate, Kind

LABELS = {
    "factions": {faction: faction.label for faction in Faction},
    "kinds": {kind: kind.label[0].upper() + kind.label[1:] for kind in Kind},
    "damages": {damage: "Fine" if damage is Damage.NONE else damage.capitalize() for damage in Damage},
    "fates": {fate: "Aboard" if fate is Fate.FINE else fate.capitalize() for fate in Fate},
    "ratings": {rating: str(row) for rating, row in TABLES.ratings.items()},
    "abilities": {ability: row.name for ability, row in TABLES.abilities.items()},
}
