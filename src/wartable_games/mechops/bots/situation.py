"""The acting unit's reading of the field: whom to hit, who is in danger, and where to stand."""

from functools import cached_property, partial
from math import ceil

from wartable_games.mechops.bots.worth import arms_of, urgency
from wartable_games.mechops.rules.aspects import Tag, is_weapon, taggable
from wartable_games.mechops.rules.state import Fight, Unit

SHORTLIST = 3  # of the enemies in each zone, and of friends to cover
MOST_TAGS = 4  # on one roll
LIKELY, UNLIKELY = 0.8, 0.2  # that a friend is fired on within a round
PATIENCE = 0.7  # what a firing position is still worth for each Move that it is away
CAUTION = 0.3  # how much the enemy's fire on a zone counts, against one's own from there


class Situation:
    def __init__(self, fight: Fight) -> None:
        self.fight, self.tables = fight, fight.tables
        self.unit = unit = fight.actor
        ranked = sorted(fight.fighting, key=partial(urgency, self.tables), reverse=True)
        self.friends = [other for other in ranked if other.side == unit.side]
        self.enemies = [other for other in ranked if fight.are_enemies(unit, other) and not other.hidden]

    @property
    def is_stand_off(self) -> bool:
        return self.fight.round - self.fight.last_damage_round > 1

    # Whom to hit

    @cached_property
    def targets(self) -> list[Unit]:
        by_zone: dict[str, list[Unit]] = {}
        for enemy in self.enemies:
            by_zone.setdefault(enemy.zone, []).append(enemy)
        return [enemy for enemies in by_zone.values() for enemy in enemies[:SHORTLIST]]

    def hardest_attack(self, attackers: list[Unit], target: Unit) -> tuple[int, int] | None:
        """The skill and base damage of the best that any of them has from where it stands."""
        distance = self.fight.zones[target.zone].distance
        in_range = (arms_of(self.tables, attacker).attacks[distance[attacker.zone]] for attacker in attackers)
        return max(filter(None, in_range), key=sum, default=None)

    # Who is in danger

    def fire_on(self, zone: str) -> float:
        """The damage that the enemy can bring to bear on a zone from where it stands."""
        distance = self.fight.zones[zone].distance
        return sum(arms_of(self.tables, enemy).firepower[distance[enemy.zone]] for enemy in self.enemies)

    @cached_property
    def danger(self) -> dict[str, float]:
        """The chance that each friend is fired on, if the enemy picks its targets as we do."""
        fire = sum(arms_of(self.tables, enemy).menace for enemy in self.enemies)
        danger = {}
        for friend in self.friends:
            danger[friend.name] = LIKELY if fire > 0 else UNLIKELY
            fire -= friend.health + 1
        return danger

    # Tags: as many as the unit can pay for, with those that fit the story first

    @cached_property
    def weapon_tags(self) -> list[Tag]:
        return self._affordable(sorted(self._tags, key=lambda tag: not is_weapon(tag.aspect)))

    @cached_property
    def cover_tags(self) -> list[Tag]:
        return self._affordable(sorted(self._tags, key=lambda tag: tag.of == "unit"))

    @cached_property
    def _tags(self) -> list[Tag]:
        return list(dict.fromkeys(taggable(self.fight, self.unit))) if self.unit.operations else []

    def _affordable(self, tags: list[Tag]) -> list[Tag]:
        return tags[: min(self.unit.operations, MOST_TAGS)]

    @cached_property
    def tag_price(self) -> float:
        """A tag that is kept can be a point of damage later, if the unit lives to use it."""
        doomed = self.danger[self.unit.name] == LIKELY and self.fire_on(self.unit.zone) >= self.unit.health
        return self.tables.tag.damage * urgency(self.tables, self.enemies[0]) * (0.2 if doomed else 0.8)

    # Where to stand

    @cached_property
    def outlooks(self) -> dict[str, float]:
        """What the unit's next attack is worth from each zone."""
        fire = arms_of(self.tables, self.unit).firepower
        aims = [(enemy.zone, enemy.health, urgency(self.tables, enemy)) for enemy in self.targets]
        return {
            zone: max(min(fire[ground.distance[at]], health) * each for at, health, each in aims)
            for zone, ground in self.fight.zones.items()
        }

    def footing(self, zone: str, heading: str | None) -> float:
        """What it is worth to end the turn in a zone, perhaps half way to another."""
        best = max(value * PATIENCE ** self._moves(zone, heading, goal) for goal, value in self.outlooks.items())
        if self.is_stand_off:  # somebody has to break it
            return best
        exposure = min(self.fire_on(zone), self.unit.health) * urgency(self.tables, self.unit)
        return best - CAUTION * self.danger[self.unit.name] * exposure

    def _moves(self, zone: str, heading: str | None, goal: str) -> int:
        """How many Moves it takes to reach the goal."""
        distance, card = self.fight.zones[goal].distance, self.unit.card
        carried = heading is not None and distance[heading] < distance[zone]
        return ceil((2 * distance[zone] - carried) / card.half_zones(self.tables))
