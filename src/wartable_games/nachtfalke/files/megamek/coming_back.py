"""The file that MegaMek saves after a battle, as a draft of the report."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.words import listed
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.files.megamek.catalogue import Catalogue
from wartable_games.nachtfalke.files.megamek.damage import assess, is_harm
from wartable_games.nachtfalke.files.megamek.entities import DEAD, Assessment, Entity, Section, UnitList
from wartable_games.nachtfalke.files.megamek.going_out import Sent, sent_from
from wartable_games.nachtfalke.files.megamek.left_behind import Field, Fighter, Standing
from wartable_games.nachtfalke.files.megamek.loads import KINDS, NOT_IN_TONS, shortage
from wartable_games.nachtfalke.files.megamek.matching import Matching, match
from wartable_games.nachtfalke.rules.battle_state import Battle, UnitReport
from wartable_games.nachtfalke.rules.blueprints import MAX_SCARS, Scar
from wartable_games.nachtfalke.rules.terms import Damage, Fate, Kind
from wartable_games.nachtfalke.rules.units import Unit

MAX_TONS = 1_000

Questions = dict[Literal["damage", "pilot", "left", "ammunition"], str]
Fought = list[tuple[Sent, Entity]]  # one pair, or one for each ProtoMech of a point


class Draft(Struct, frozen=True):
    reports: dict[str, UnitReport]  # by unit; a field that is asked about keeps its default
    questions: dict[str, Questions]
    matching: Matching
    by_name: list[Unit]
    kills: dict[str, str]


def draft_report(
    state: LinkedCampaign, battle: Battle, record: UnitList, catalogue: Catalogue, answers: Mapping[int, str]
) -> Draft:
    sent = sent_from(state, battle, catalogue)
    matching = match(sent, record.units, answers)
    fought = [(sent[at], record.units[place]) for at, place in sorted(matching.pairs.items())]
    reader, reports, questions = _ReportReader(battle, record, fought), {}, {}
    for unit in battle.units:
        asked: Questions = {}
        own = [pair for pair in fought if pair[0].unit.id == unit]
        reports[unit] = reader.report(own, asked) if own else UnitReport()
        if len(own) < sum(each.unit.id == unit for each in sent):
            reports[unit] = replace(reports[unit], damage=Damage.NONE)
            asked["damage"] = f"The file has {'only some of this point' if own else 'no word of it'}. How did it fare?"
        if asked:
            questions[unit] = asked
    by_name = {sent[at].unit.id: sent[at].unit for at in sorted(matching.by_name)}
    kills = {unit: by for unit, by in reader.kills().items() if reports[unit].left}
    return Draft(reports, questions, matching, list(by_name.values()), kills)


class _ReportReader:
    def __init__(self, battle: Battle, record: UnitList, fought: Fought) -> None:
        self.battle, self.record, self.fought = battle, record, fought
        fighters = [Fighter(sent.unit.owner, entry, self._is_out(sent, entry)) for sent, entry in fought]
        self.field = Field(battle, fighters, record.kills)

    def report(self, own: Fought, asked: Questions) -> UnitReport:
        unit, assessed = own[0][0].unit, [self._assess(*pair) for pair in own]
        damage = _as_one(assessed)
        if doubt := next((each.doubt for each in assessed if each.doubt), ""):
            asked["damage"] = doubt
        standing = [pair for pair in own if not self._is_out(*pair)]
        sent, entry = (standing or own)[0]  # who stands for the crew: the leader, or else the next of the point
        fate, captor, hits = self._pilot(sent, entry, asked)
        found = self.field.standing(unit.owner, entry) if standing else Standing.LEFT
        if found is Standing.UNKNOWN:
            asked["left"] = "The file lists it as salvage, where enemies who still stand are too. Was it left behind?"
        ballistic, missile = (0, 0) if _is_scrap(unit, damage) else _spent(own, asked)
        return UnitReport(
            damage=Damage.NONE if doubt else damage,
            headless=assessed[0].headless,
            ballistic=ballistic,
            missile=missile,
            wounds=max(hits - (sent.entity.crew.hits if sent.entity.crew else 0), 0),
            left=found is Standing.LEFT,
            stranded=found is Standing.STRANDED,
            pilot=fate,
            captor=captor,
            scars=() if _is_scrap(unit, damage) else _scars(own, bool(ballistic or missile or "ammunition" in asked)),
        )

    def kills(self) -> dict[str, str]:
        by_id = {entry.id: sent.unit for sent, entry in self.fought if entry.id}
        pairs = ((sent.unit, by_id.get(self.field.killer_of(entry))) for sent, entry in self.fought)
        return {unit.id: by.id for unit, by in pairs if by and by.owner not in self.battle.side_of(unit.owner).seats}

    def _assess(self, sent: Sent, entry: Entity) -> Assessment:
        return assess(entry, self.record.version, sent.unit.kind, sent.build)

    def _is_wrecked(self, sent: Sent, entry: Entity) -> bool:
        assessed = self._assess(sent, entry)
        return assessed.headless or (assessed.damage is Damage.DESTROYED and not assessed.doubt)

    def _is_out(self, sent: Sent, entry: Entity) -> bool:
        return self._is_wrecked(sent, entry) or bool(entry.crew and (entry.crew.ejected or entry.crew.hits >= DEAD))

    def _pilot(self, sent: Sent, entry: Entity, asked: Questions) -> tuple[Fate, str | None, int]:
        """The pilot's fate, captor and hits."""
        walkers, certain = self.record.walkers_from(entry)
        walker = walkers[0] if certain else None
        hits = max((each.crew.hits for each in (entry, walker) if each and each.crew), default=0)
        if hits >= DEAD or (walker and walker.section is Section.DEVASTATED):
            return Fate.KILLED, None, hits
        if walker and (fate := self._picked_up(sent.unit, walker)):
            return *fate, hits
        if walker and walker.section is Section.RETREATED:
            return Fate.ESCAPED, None, hits
        if walker or (entry.crew and entry.crew.ejected):
            asked["pilot"] = "The pilot ejected, and the file doesn't say who got to them. What became of them?"
        elif walkers:
            asked["pilot"] = "A pilot of this name ejected, but several have the name. What became of this one?"
        elif self._is_wrecked(sent, entry):
            asked["pilot"] = "The pilot was alive in the wreck. What became of them?"
            if self._assess(sent, entry).headless and not sent.build:
                asked["pilot"] += " If its cockpit is in its torso, untick Head lost and Left on the field."
        return Fate.FINE, None, hits

    def _picked_up(self, unit: Unit, walker: Entity) -> tuple[Fate, str | None] | None:
        carrier = next(
            (pair for pair in self.fought if walker.picked_up_by and pair[1].id == walker.picked_up_by), None
        )
        if not carrier:
            return None
        owner = carrier[0].unit.owner
        if owner not in self.battle.side_of(unit.owner).seats:
            return Fate.CAPTURED, owner
        return None if self._is_out(*carrier) else (Fate.ESCAPED, None)


def _as_one(assessed: list[Assessment]) -> Damage:
    """A point of ProtoMechs is destroyed with its last one."""
    first, *others = {each.damage for each in assessed}
    return Damage.DAMAGED if others else first


def _is_scrap(unit: Unit, damage: Damage) -> bool:
    return damage is Damage.DESTROYED and unit.kind is not Kind.MECH


def _spent(own: Fought, asked: Questions) -> tuple[float, float]:
    """Tons of ballistic and of missile ammunition: what is missing now, less what was missing going in."""
    sent, entry = own[0]
    before, after = (shortage(each.scars, sent.unit.kind, sent.build) for each in (sent.entity, entry))
    ballistic, missile = (min(max(round(after.tons[k] - before.tons[k], 6), 0), MAX_TONS) or 0 for k in KINDS)
    if after.unweighed and sent.unit.kind in NOT_IN_TONS:
        asked["ammunition"] = "Its ammunition doesn't come in tons. Enter any that you want to pay for."
    elif after.unweighed:
        asked["ammunition"] = f"These tons leave out {listed(after.unweighed)}. Add what was spent of that."
    elif after.unseen and not before.unseen:
        asked["ammunition"] = "The file doesn't show ammunition that was in a lost location. Add any that was."
    return ballistic, missile


def _scars(own: Fought, has_fired: bool) -> tuple[Scar, ...]:
    """What the next battle's list will carry over. An untouched unit has nothing."""
    scars = [replace(scar, member=sent.member) for sent, entry in own for scar in entry.scars]
    return tuple(scars[:MAX_SCARS]) if has_fired or any(map(is_harm, scars)) else ()
