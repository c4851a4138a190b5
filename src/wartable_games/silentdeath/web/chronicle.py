"""A campaign's story, session by session."""

from collections.abc import Iterator
from functools import partial

from wartable.engine.sheets import Sheet
from wartable.engine.table import total
from wartable.engine.words import listed
from wartable.web.printouts.chronicler import BattleReport, Chapter, Chronicler, Outcome, Period, fortunes
from wartable.web.viewer import Viewer
from wartable_games.silentdeath.rules.reckoning import control_in_words
from wartable_games.silentdeath.rules.state import Campaign, Session
from wartable_games.silentdeath.web import careers, standings


def _force(night: Session, seat: str, names: dict[str, str]) -> str:
    ships = night.forces[seat]
    value, named = sum(night.values[ship] for ship in ships), listed(names[ship] for ship in ships if ship in names)
    return f"goes {night.operations[seat].label} with {value} TPV: {named}"


def _kind_of_battle(night: Session) -> str:
    if night.estimated and night.flying:
        return "A battle begun by hand and finished by bots, by stand-in rules"
    if night.estimated:
        return "An estimated battle, by stand-in rules"
    return "A battle in the referee, by stand-in rules" if night.fight else "The battle"


def _battle(before: Campaign, state: Campaign) -> list[BattleReport]:
    """The session's battle, once the forces are known. Lost ships have their names only in the state from before."""
    night, reckoning = state.session, state.session.reckoning
    if not night.values:
        return []
    names = {ship.id: ship.name for each in (state, before) for ship in each.ships.values()}
    lines = []
    if reckoning:
        losses = (
            f"{lost} TPV for {listed(side)}" for side, lost in zip(night.sides, reckoning.casualties, strict=True)
        )
        lines = [*reckoning.notes, f"Losses: {'; '.join(losses)}."]
        if reckoning.awards:
            lines.append(f"Points earned: {listed(f'{s} {total(each)}' for s, each in reckoning.awards.items())}.")
    return [
        BattleReport(
            listed(map(listed, night.sides), "against"),
            _kind_of_battle(night),
            [([seat], _force(night, seat, names)) for seat in night.players],
            control_in_words(night) if reckoning else "It is yet to be decided.",
            lines,
        )
    ]


def _doings(before: Campaign, after: Campaign, seat: str) -> Iterator[str]:
    was, player = before.players[seat], after.players[seat]
    if player.house and not before.number:
        yield f"leads House {player.house}"
    if bought := [ship.name for ship in after.ships_of(seat) if ship.id not in before.ships]:
        yield f"launches {listed(bought)}"
    if player.out and not was.out:
        yield "is out of the campaign"


class CampaignChronicler(Chronicler[Campaign]):
    period = "session"

    def number(self, state: Campaign) -> int:
        return state.number

    def chapter(self, period: Period[Campaign]) -> Chapter:
        before, after = period.at(period.start).state, period.at(period.end).state
        # The order that closes a session also clears it away.
        night = after if after.number == period.number else period.at(max(period.end - 1, 0)).state
        return Chapter(
            f"Session {period.number}" if period.number else "The fleets gather",
            _battle(before, night),
            fortunes(after.seats, partial(_doings, before, after)),
            {s: f"{after.fleet_value(s)} TPV" for s in sorted(after.playing, key=after.fleet_value, reverse=True)},
        )

    def outcome(self, viewer: Viewer[Campaign]) -> Outcome:
        shown = standings.context(viewer)
        rows = [
            (seat, (p.house or "") + " (out)" * p.out, value, ships, p.ships_lost, p.prizes_taken)
            for seat, p, value, ships in shown["ranked"]
        ]
        sheet = Sheet("Standings", ("Player", "House", "TPV", "Ships", "Lost", "Prizes"), rows)
        return Outcome(sheet, shown["charts"], honours=careers.honours(viewer.state, careers.sorties(viewer)))


CHRONICLER = CampaignChronicler()
