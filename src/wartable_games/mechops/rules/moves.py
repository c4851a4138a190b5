"""The Move action: changing zone, standing up and fleeing."""

from itertools import product

from wartable.engine.dice import D6
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted, listed
from wartable_games.mechops.rules import abilities
from wartable_games.mechops.rules.actions import Action, why_cant_jump, why_no_zone, why_not_upright
from wartable_games.mechops.rules.state import Ability, Fight, Unit

RULE = "mechops.move"


def why_cant_walk(unit: Unit) -> Refusal | None:
    if not unit.card.walk:
        return Refusal(f"{unit.name} has no walking speed.", "mechops.umpire.immobile")
    return why_not_upright(unit) if unit.prone else abilities.why_must_stay(unit) if unit.this_round else None


def may_go_further(unit: Unit) -> bool:
    return Ability.ACROBAT in unit.abilities or Ability.SPEED_DEMON in unit.abilities


class Move(Action):
    """One that falls half a zone short of `to` ends half way there."""

    to: str
    jump: bool = False
    acrobat: bool = False
    speed_demon: bool = False

    @property
    def boosts(self) -> list[str]:
        used = {Ability.ACROBAT: self.acrobat, Ability.SPEED_DEMON: self.speed_demon}
        return [ability.label for ability in used if used[ability]]

    def _extras(self, fight: Fight) -> list[int]:
        """The half zones that each ability adds."""
        gains = fight.tables.abilities
        return [gains.acrobat_half_zones] * self.acrobat + [gains.speed_demon_half_zones] * self.speed_demon

    def _short_by(self, fight: Fight, unit: Unit) -> int:
        """In half zones."""
        away = fight.zones[self.to].distance
        short_by = 2 * away[unit.zone] - fight.tables.move.half_zones[unit.card.pace]
        if unit.heading and away[unit.heading] < away[unit.zone]:  # carried over
            short_by -= 1
        return short_by - sum(self._extras(fight)) if self.acrobat or self.speed_demon else short_by

    def is_half(self, fight: Fight, unit: Unit) -> bool:
        return self._short_by(fight, unit) > 0

    def end(self, fight: Fight, unit: Unit) -> tuple[str, str | None]:
        """The zone in which it leaves the unit, and the one that the unit is then half way to."""
        if self._short_by(fight, unit) <= 0:
            return self.to, None
        away = fight.zones[self.to].distance
        start = unit.heading if unit.heading and 0 < away[unit.heading] < away[unit.zone] else unit.zone
        if away[start] == 1:
            return start, self.to
        gone = fight.zones[start].distance
        return next(zone for zone in fight.zones if away[zone] == 1 and gone[zone] == away[start] - 1), self.to

    def why_cant(self, fight: Fight, unit: Unit) -> Refusal | None:
        if self.to not in fight.zones:
            return why_no_zone(fight, self.to)
        if refusal := why_cant_walk(unit) or (why_cant_jump(unit, self.jump) if self.jump else None):
            return refusal
        if self.to == unit.zone:
            return Refusal(f"{unit.name} is in {self.to} already.", RULE)
        if (self.acrobat or self.speed_demon) and (refusal := self._why_cant_boost(fight, unit)):
            return refusal
        if self._short_by(fight, unit) > 1:
            zones = fight.zones[unit.zone].distance[self.to]
            return Refusal(f"{self.to} is {counted(zones, 'zone')} away, too far at {unit.card.pace} speed.", RULE)
        return None

    def _why_cant_boost(self, fight: Fight, unit: Unit) -> Refusal | None:
        if self.speed_demon and (refusal := abilities.why_cant_speed(unit)):
            return refusal
        if self.acrobat and (refusal := abilities.why_lacks(unit, Ability.ACROBAT)):
            return refusal
        if self.acrobat and not self.jump:
            return Refusal("Acrobat needs a Move with Jump.", abilities.RULE)
        if self._short_by(fight, unit) + min(self._extras(fight)) <= 0:
            return Refusal(f"{unit.name} doesn't need the extra distance to reach {self.to}.", abilities.RULE)
        return None

    def act(self, fight: Fight, unit: Unit, table: Table) -> None:
        abilities.note(unit, "moved")
        if self.acrobat and not _lands_the_leap(fight, unit, table):
            return
        if self.speed_demon:
            abilities.note(unit, "sped")
            extra = abilities.in_zones(fight.tables.abilities.speed_demon_half_zones)
            table.say("Speed Demon: {unit} goes {extra} further.", unit=unit.name, extra=extra)
        if self.jump:
            unit.jumped_round = fight.round
        zone, heading = self.end(fight, unit)
        if table.keeps_log:
            self._tell(unit, zone, heading, table)
        unit.zone, unit.heading = zone, heading

    def _tell(self, unit: Unit, zone: str, heading: str | None, table: Table) -> None:
        moves = "jumps" if self.jump else "moves"
        if zone != unit.zone:
            table.say("{unit} {moves} from {start} to {to}.", unit=unit.name, moves=moves, start=unit.zone, to=zone)
        if heading:
            table.say("{unit} {moves} half way to {to}.", unit=unit.name, moves=moves, to=heading)

    def describe(self, state: Fight) -> str:
        unit = state.actor
        zone, heading = self.end(state, unit) if self.to in state.zones else (self.to, None)
        route = f"to {zone}" if not heading else f"half way to {heading}"
        if heading and zone != unit.zone:
            route = f"to {zone} and {route}"
        return f"{'Jump' if self.jump else 'Move'} {route}" + (f", with {listed(self.boosts)}" if self.boosts else "")


def _lands_the_leap(fight: Fight, unit: Unit, table: Table) -> bool:
    rolled = table.roll(D6, unit.seat, f"{unit.name}'s Acrobat jump")
    gains = fight.tables.abilities
    lands, extra = rolled <= gains.acrobat_succeeds, abilities.in_zones(gains.acrobat_half_zones)
    result = f"goes {extra} further" if lands else "loses the Move as its jets fail"
    table.say("Acrobat: {unit} rolls {rolled}, and {result}.", unit=unit.name, rolled=rolled, result=result)
    return lands


def further_moves(fight: Fight, unit: Unit) -> list[Move]:
    """The legal Moves that use an ability, or that only a half zone carried over brings within reach."""
    distance, flags = fight.zones[unit.zone].distance, (False, True)
    moves = (
        Move(zone, jump, acrobat, speed_demon)
        for zone, jump, acrobat, speed_demon in product(fight.zones, flags, flags, flags)
        if acrobat or speed_demon or distance[zone] > unit.card.reach(fight.tables)
    )
    return [move for move in moves if not move.why_cant(fight, unit)]


class StandUp(Action):
    def why_cant(self, fight: Fight, unit: Unit) -> Refusal | None:
        return abilities.why_must_stay(unit) if unit.prone else Refusal(f"{unit.name} is on its feet.", RULE)

    def act(self, fight: Fight, unit: Unit, table: Table) -> None:
        unit.prone = False
        abilities.note(unit, "moved")
        table.say("{unit} gets back on its feet.", unit=unit.name)


class Flee(Action):
    def why_cant(self, fight: Fight, unit: Unit) -> Refusal | None:
        home = fight.sides[unit.side].home
        if unit.zone != home:
            return Refusal(f"{unit.name} can flee only from {home}, where its side started.", "mechops.ruling.17")
        return why_cant_walk(unit)

    def act(self, fight: Fight, unit: Unit, table: Table) -> None:
        unit.status = "fled"
        table.say("{unit} flees the field.", unit=unit.name)
