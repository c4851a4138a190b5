"""The acting unit's reading of the field: whom to hit, who is in danger, and where to stand."""

from wartable.bots.mechops.worth import arms_of, urgency
from wartable.rulesets.mechops.cards import Speed
from wartable.rulesets.mechops.state import Fight, Unit

SHORTLIST = 3  # of the enemies in each zone, and of friends to cover
LIKELY, UNLIKELY = 0.8, 0.2  # that a friend is fired on within a round
PATIENCE = 0.7  # what a firing position is still worth for each Move that it is away
CAUTION = 0.3  # how much the enemy's fire on a zone counts, against one's own from there


class Situation:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.unit = unit = fight.actor
        ranked = sorted(fight.fighting, key=urgency, reverse=True)
        self.friends = [other for other in ranked if other.side == unit.side]
        self.enemies = [other for other in ranked if other.side != unit.side]
        by_zone: dict[str, list[Unit]] = {}
        for enemy in self.enemies:
            by_zone.setdefault(enemy.zone, []).append(enemy)
        self.targets = [enemy for enemies in by_zone.values() for enemy in enemies[:SHORTLIST]]
        self.danger = self._danger()

    def zones_between(self, zone: str, other: Unit) -> int:
        return self.fight.zones[zone].distance[other.zone]

    def fire_on(self, zone: str) -> float:
        """The damage that the enemy can bring to bear on a zone from where it stands."""
        distance = self.fight.zones[zone].distance
        return sum(arms_of(enemy).firepower[distance[enemy.zone]] for enemy in self.enemies)

    def _danger(self) -> dict[str, float]:
        """The chance that each friend is fired on, if the enemy picks its targets as we do."""
        fire = sum(arms_of(enemy).menace for enemy in self.enemies)
        danger = {}
        for friend in self.friends:
            danger[friend.name] = LIKELY if fire > 0 else UNLIKELY
            fire -= friend.health + 1
        return danger

    def tag_price(self) -> float:
        """A tag that is kept can be a point of damage later, if the unit lives to use it."""
        unit = self.unit
        doomed = self.danger[unit.name] == LIKELY and self.fire_on(unit.zone) >= unit.health
        return urgency(self.enemies[0]) * (0.2 if doomed else 0.8)

    def outlooks(self) -> dict[str, float]:
        """What the unit's next attack is worth from each zone."""
        fire = arms_of(self.unit).firepower
        aims = [(enemy.zone, enemy.health, urgency(enemy)) for enemy in self.targets]
        return {
            zone: max(min(fire[ground.distance[at]], health) * each for at, health, each in aims)
            for zone, ground in self.fight.zones.items()
        }

    def footing(self, outlooks: dict[str, float], zone: str, heading: str | None) -> float:
        """What it is worth to end the turn in a zone, perhaps half way to another."""
        best = max(value * PATIENCE ** self._moves(zone, heading, goal) for goal, value in outlooks.items())
        if self.fight.round - self.fight.last_damage_round > 1:  # somebody has to break a stand-off
            return best
        exposure = min(self.fire_on(zone), self.unit.health) * urgency(self.unit)
        return best - CAUTION * self.danger[self.unit.name] * exposure

    def _moves(self, zone: str, heading: str | None, goal: str) -> int:
        """How many Moves it takes to reach the goal."""
        distance, pace = self.fight.zones[goal].distance, self.unit.card.pace
        if pace is Speed.SLOW:
            return 2 * distance[zone] - (heading is not None and distance[heading] < distance[zone])
        return (distance[zone] + 1) // 2 if pace is Speed.FAST else distance[zone]
