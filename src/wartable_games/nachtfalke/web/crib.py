"""A Nachtfalke campaign on one page."""

from msgspec.structs import replace

from wartable.web.printouts.printer import Section, folded, steps
from wartable.web.tags import signed
from wartable_games.nachtfalke.rules import sheets
from wartable_games.nachtfalke.rules.tables import Tables


def crib(tables: Tables) -> list[Section]:
    sheet = {key.partition(".")[2]: replace(each, title="") for key, (each,) in sheets.rule_tables(tables).items()}
    initiative, reloads = tables.initiative, ", ".join(f"{kind} {wp} WP" for kind, wp in tables.reloads.items())
    turn = steps(
        f"Resources: 2d10 × {tables.wp_per_resource_pip} WP, and taxes. No base: taxes only.",
        "Movement: one unit a go, from the lowest 2d6.",
        "Combat: wherever enemies share a node.",
        "Allocation: buy, repair, reload and train.",
    )
    moving = ["Enemy nodes bar the way. End the turn on an undefended node to take it."]
    combat = [
        "The holder, or first to arrive, defends, deploys anywhere and may hide half. Attackers enter as they came.",
        f"One mapsheet, and another above each of {', '.join(map(str, tables.mapsheets_up_to))} units.",
        f"Initiative: HPG {signed(initiative.hpg)}, Tactical Genius {signed(initiative.tactical_genius)}, "
        f"Clan allied with Inner Sphere {signed(initiative.mixed_alliance)}.",
        "Salvage goes to the node's holder, and sells at its price less repair.",
        f"Alliances: from turn {tables.first_alliance_turn}.",
    ]
    repairs = [
        "Crippled: 1-2 engine hits, a gyro hit, or 1-2 limbs, a side torso or the head lost. Worse is destroyed.",
        f"Reloads, a ton: {reloads}. Healing: {tables.healing} WP a wound.",
    ]
    prices = folded(replace(sheet["construction"], columns=("Unit", "IS", "Clan")))
    ratings = folded(replace(sheet["mechwarriors"], columns=("Rating", "P/G", "WP")))
    return [
        Section("A turn", turn),
        Section("Movement", moving, [sheet["movement"]]),
        Section("Nodes", sheets=[sheet["nodes"]]),
        Section("Combat", combat),
        Section("Repairs in WP", repairs, [sheet["repairs"]]),
        Section("Prices in WP", [f"At most {tables.force_limit} units. Buying needs a base."], [prices]),
        Section("Pilots", ["Train one rating a turn, for the difference."], [ratings]),
        Section(f"Abilities: up to {tables.abilities_limit} a pilot", sheets=[sheet["abilities"]]),
    ]
