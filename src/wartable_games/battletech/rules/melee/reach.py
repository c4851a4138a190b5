"""What every physical attack has in common: where its target stands, and the modifiers that follow."""

from msgspec import Struct

from wartable.engine.refusals import Refusal
from wartable.engine.table import Modifier
from wartable.engine.words import spaced
from wartable_games.battletech.rules import tape
from wartable_games.battletech.rules.harm.locations import HitTable
from wartable_games.battletech.rules.shooting import target_numbers
from wartable_games.battletech.rules.state import Battle, Blow, BlowKind, Unit
from wartable_games.battletech.rules.tape import Sighting
from wartable_games.battletech.rules.units import condition

RULE = "battletech.physical"


def dodge_of(target: Unit) -> Modifier:
    return Modifier("target dodges", target.tables.abilities.dodge)


class Reach(Struct, frozen=True):
    """An attacker and its target, as they stand."""

    battle: Battle
    attacker: Unit
    target: Unit
    sighting: Sighting

    @property
    def at_standing_mech(self) -> bool:
        return self.target.design.kind == "mech" and not self.target.prone

    @property
    def above(self) -> int:
        """The levels from the attacker's feet up to the target's."""
        return self.sighting.above + tape.elevation(self.battle, self.target)

    def refuse(self, what: str, because: str) -> Refusal:
        return Refusal(f"{self.attacker.name} can't {what}: {because}.", RULE)

    def blow(
        self,
        kind: BlowKind,
        name: str,
        points: int,
        hit_table: HitTable,
        *modifiers: Modifier,
        skill: int | None = None,
    ) -> Blow:
        attacker, target, sighting, tables = self.attacker, self.target, self.sighting, self.attacker.tables
        base = Modifier("Piloting", attacker.pilot.piloting) if skill is None else Modifier("base", skill)
        own = Modifier(spaced(kind), tables.physical.to_hit.get(kind, 0))
        terms = [own, *modifiers, *_of_the_target(target), *(() if kind == "death_from_above" else sighting.terrain)]
        if attacker.design.kind != "battle_armor":
            terms.append(target_numbers.attacker_movement(tables, attacker.turn.moved))
        if target.design.kind == "battle_armor":
            stamping = Modifier("stamping on battle armor", tables.physical.stamping)
            terms.append(
                stamping if kind in ("kick", "death_from_above") else target_numbers.battle_armor_target(tables)
            )
        if target.turn.dodging and attacker.design.kind != "battle_armor":
            terms.append(dodge_of(target))
        return Blow(
            kind,
            name,
            attacker.name,
            target.name,
            (base, *(term for term in terms if term.value)),
            points,
            "rear" if kind == "death_from_above" and target.prone else sighting.side,
            hit_table if self.at_standing_mech else "normal",
            sighting.partial_cover and kind == "strike",
        )


def _of_the_target(target: Unit) -> list[Modifier]:
    prone = [target_numbers.prone_target(target.tables, 1)] if target.prone else []
    if condition.is_immobile(target):
        return [*prone, target_numbers.immobile_target(target.tables)]
    return [*prone, *target_numbers.target_movement(target.tables, target.turn.hexes, target.turn.moved == "jumped")]
