"""A campaign's story, turn by turn."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import partial
from itertools import takewhile
from typing import Any

from msgspec.structs import astuple

from wartable.engine.sheets import Sheet
from wartable.engine.table import BATTLE
from wartable.engine.words import counted, listed
from wartable.web.pages import Context
from wartable.web.printouts.chronicler import BattleReport, Chapter, Chronicler, Outcome, Period, PublicLine, fortunes
from wartable.web.viewer import Viewer
from wartable_games.nachtfalke.rules import careers
from wartable_games.nachtfalke.rules.alliances import AcceptAlliance, EndAlliance
from wartable_games.nachtfalke.rules.ending import Resign
from wartable_games.nachtfalke.rules.prisoners import DeclineRansom, Execute, PayRansom
from wartable_games.nachtfalke.rules.reports import Withdraw
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.web import books
from wartable_games.nachtfalke.web.markers import landscape_of, markers

NOTABLE = {
    order.type_name() for order in (AcceptAlliance, EndAlliance, Withdraw, Execute, PayRansom, DeclineRansom, Resign)
}


def _map(viewer: Viewer[Campaign], fought_over: Collection[str] = ()) -> Context:
    land = landscape_of(viewer)
    drawn = markers(viewer, land)
    for name in fought_over:
        drawn[name].mark = "battle"
    return {"template": "nachtfalke/chronicle_map.html", "land": land, "markers": drawn.values()}


def _forces(state: Campaign, node: str) -> list[tuple[list[str], str]]:
    if not (battle := state.battles.get(node)):
        return []
    return [
        (
            side.seats,
            (f"from the {side.edge}" if number else "defending")
            + f", with {listed(unit.name for unit in state.fighters_of(battle, side))}",
        )
        for number, side in enumerate(battle.sides)
    ]


def _follows(closing: PublicLine, line: PublicLine) -> bool:
    return line["seq"] == closing["seq"] and (not line["topic"] or line["topic"] == careers.FALLEN)


def _careers(viewer: Viewer[Campaign]) -> Sheet:
    """Of every pilot who has fought, living or dead. Those with the most kills are first."""
    rows: list[tuple[Any, ...]] = [
        (owner, pilot.name, *astuple(pilot.career)) for owner, pilot in careers.every_pilot(viewer.state)
    ]
    for facts in (line.facts for line in viewer.referee.records(careers.FALLEN)):
        rows.append((facts["owner"], f"{facts['pilot']} †", *facts["figures"]))
    fought = sorted((row for row in rows if row[2]), key=lambda row: (-row[3], -row[2]))
    return Sheet("Pilots", ("Player", "Pilot", "Battles", "Kills", "Wounds", "Captured"), fought)


def _episode(period: Period[Campaign], opening: PublicLine, closing: PublicLine | None) -> BattleReport:
    state, node = period.at(opening["seq"]).state, opening["facts"]["node"]
    verdict = (
        "It is called off." if period.is_over or node not in period.now.state.battles else "It is yet to be decided."
    )
    aftermath = []
    if closing:
        verdict, later = closing["text"], period.lines[period.lines.index(closing) + 1 :]
        aftermath = [line["text"] for line in takewhile(partial(_follows, closing), later)]
    place = state.nodes[node].place
    about = f"{state.tables.nodes[place.type].name} · {place.terrain}"
    return BattleReport(f"Battle of {node}", about, _forces(state, node), verdict, aftermath)


def _battles(period: Period[Campaign]) -> dict[str, BattleReport]:
    """A node has one battle a turn. If it was set up anew, the last line of each kind counts."""
    lines = [line for line in period.lines if line["topic"] == BATTLE and not line["thread"]]
    openings = {line["facts"]["node"]: line for line in lines if "defender" in line["facts"]}
    closings = {line["facts"]["node"]: line for line in lines if "defender" not in line["facts"]}
    return {node: _episode(period, line, closings.get(node)) for node, line in (closings | openings).items()}


def _doings(before: Campaign, after: Campaign, seat: str) -> Iterator[str]:
    taken: defaultdict[str | None, list[str]] = defaultdict(list)
    for node in after.nodes_of(seat):
        if (previous := before.nodes[node.place.name].owner) != seat:
            taken[previous].append(node.place.name)
    if unclaimed := taken.pop(None, []):
        yield f"{'claims' if before.turn else 'lands at'} {listed(unclaimed)}"
    yield from (f"takes {listed(nodes)} from {previous}" for previous, nodes in taken.items())
    if raised := [unit.name for unit in after.units_of(seat) if unit.id not in before.units]:
        yield f"fields {listed(raised)}"


class CampaignChronicler(Chronicler[Campaign]):
    period = "turn"
    stylesheets = ("nachtfalke/landscape.css", "nachtfalke/campaign.css")
    shared_template = "nachtfalke/chronicle_land.html"

    def number(self, state: Campaign) -> int:
        return state.turn

    def chapter(self, period: Period[Campaign]) -> Chapter:
        before, end, battles = period.at(period.start).state, period.at(period.end), _battles(period)
        after = end.state
        held = sorted(((len(after.nodes_of(seat)), seat) for seat in after.playing), key=lambda each: -each[0])
        return Chapter(
            f"Turn {period.number}" if period.number else "The landing",
            list(battles.values()),
            period.deeds(NOTABLE) + fortunes(after.seats, partial(_doings, before, after)),
            {seat: counted(nodes, "node") for nodes, seat in held},
            _map(end, battles),
        )

    def outcome(self, viewer: Viewer[Campaign]) -> Outcome:
        shown = books.context(viewer)
        rows = [
            (seat, "Resigned" if p.resigned else p.faction.label, standing.nodes, units, p.battles_won, p.units_lost)
            for seat, p, standing, units in shown["ranked"]
        ]
        columns = ("Player", "Faction", "Nodes", "Units", "Battles won", "Units lost")
        return Outcome(Sheet("Standings", columns, rows), shown["charts"], _map(viewer), [_careers(viewer)])


CHRONICLER = CampaignChronicler()
