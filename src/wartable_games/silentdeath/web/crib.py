"""A Silent Death campaign on one page."""

from itertools import groupby
from operator import itemgetter

from msgspec.structs import replace

from wartable.engine.sheets import Sheet
from wartable.engine.words import counted
from wartable.web.printouts.printer import Section, across, folded, steps
from wartable_games.silentdeath.rules import sheets
from wartable_games.silentdeath.rules.tables import Tables


def crib(tables: Tables) -> list[Section]:
    return [*_battle(tables), *_afterwards(tables), *_spending(tables)]


def _battle(tables: Tables) -> list[Section]:
    clock, leave = tables.battle, tables.battle.may_leave_from
    session = steps(
        "Draw two alliances.",
        "Choose operations, then ships in secret.",
        "Fight.",
        "Settle the field, prizes, pods and points.",
        "Repair, reload, buy and improve.",
    )
    limits = [
        "Never Offensive twice running, nor Defensive.",
        f"Defensive: at least half its cap, and two ships from a fleet of {tables.two_ships_from:,} TPV.",
        "The larger side's caps shrink by smaller side ÷ larger side, in players.",
    ]
    length = [
        f"{counted(clock.long_turns, 'turn')} if anybody is Offensive, otherwise {clock.short_turns}.",
        f"Offensive: may leave from turn {leave['offensive']}, and must by {clock.long_turns}. "
        f"Defensive: may from turn {leave['defensive']}.",
        "Sweep: stays, then escapes with a pilot and a drive above 1.",
    ]
    (operations,) = sheets.rule_tables(tables)["silentdeath.operations"]
    return [
        Section("A session", session),
        Section("Operations", limits, [replace(operations, title="")]),
        Section(
            "Initiative",
            ["Each player rolls separately."],
            [across("Best pilot", "Die", _initiative_dice(clock.initiative_die))],
        ),
        Section("Length and withdrawal", length),
    ]


def _initiative_dice(sides: list[int]) -> dict[str, str]:
    """By each run of skills that shares one."""
    dice = {}
    for die, run in groupby(enumerate(sides, 1), itemgetter(1)):
        first, *rest = (skill for skill, _ in run)
        dice[f"{first}–{rest[-1]}" if rest else str(first)] = f"d{die}"
    return dice


def _afterwards(tables: Tables) -> list[Section]:
    points, repairs = tables.points, tables.repairs
    field = [
        "Control: the side left alone; or else Defensive over Sweep.",
        "Its Defensive players take ships without drive or pilot. It rescues its pods, and captures the enemy's.",
        "If nobody has control, each side rescues its own.",
    ]
    earned = [
        ("More TPV inflicted than suffered", points.more_casualties),
        ("Or at least twice as much", points.twice_the_casualties),
        ("The enemy wiped out", points.wiped_out),
        ("An early session", points.early_session),
    ]
    mending = steps(
        "Criticals clear, free.",
        f"{repairs.boxes_per_damage_control} boxes free for each point of damage control.",
        f"Strip an identical ship, for good: {repairs.donor_boxes_per_box} damage a box.",
        f"Buy the rest, at {repairs.points_per_box} a box.",
    )
    return [
        Section("The field", field),
        Section("Points", ["The operation's points, and:"], [Sheet("", ("For", "Points"), earned)]),
        Section("Repairs", mending),
    ]


def _spending(tables: Tables) -> list[Section]:
    prices, _, pds = sheets.rule_tables(tables)["silentdeath.reloads"]
    crew = [
        f"New skills come in order: {', '.join(map(str, tables.crew_sequence))}.",
        f"Survivors: beat a skill on a d10, and pay {tables.improvement} to raise it by 1.",
        "A pilot who changes frame loses 1.",
    ]
    ships = [
        f"One ship in {tables.one_limited_in} may be limited or hired: fighters, gunboats and escorts apart.",
        "You are out when you can't field a Defensive force.",
    ]
    clusters = across("C-torp cluster", "Points", tables.reloads.per_cluster)
    return [Section("Crew", crew), Section("Ships", ships), Section("Reloads", sheets=[folded(prices), clusters, pds])]
