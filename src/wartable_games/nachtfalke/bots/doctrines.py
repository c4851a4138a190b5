"""Ways of waging the campaign, each a bot that can be seated. Players read their docstrings."""

from wartable_games.nachtfalke.bots.doctrine import Doctrine
from wartable_games.nachtfalke.bots.heuristic import HeuristicBot
from wartable_games.nachtfalke.rules.terms import Rating


class Rush(HeuristicBot):
    """Sends light 'Mechs with regular pilots straight at the nearest enemy base."""

    doctrine = Doctrine(
        last_base=1000,
        screen=0,
        drive=0.4,
        wary=0,
        fear=0,
        guard=0.1,
        garrison=0,
        schooling=0,
        classes=("light_mech",),
        ratings=(Rating.REGULAR,),
    )


class Turtle(HeuristicBot):
    """Holds what it has with slow, strong garrisons, and attacks only when it is sure."""

    doctrine = Doctrine(spite=0.5, losses=1.5, drive=0, fear=0.4, guard=0.95, pace=0, marches=2, garrison=1.3)


class Raider(HeuristicBot):
    """Snatches the enemy's unguarded nodes with fast units, and avoids pitched battles."""

    doctrine = Doctrine(spite=1.8, spoils=0.2, wary=0.2, fear=0, pace=1.5)


class EliteLance(HeuristicBot):
    """Fields a few units with the best pilots that it can train, and seeks battle."""

    doctrine = Doctrine(spoils=1, numbers=8, pace=0.2, schooling=1.4, ratings=tuple(Rating)[2:])


class CombinedArms(HeuristicBot):
    """Fields some of everything: vehicles, VTOLs, and OmniMechs that carry battle armor."""

    doctrine = Doctrine(sameness=0.6, mounted=True)


class Swarm(HeuristicBot):
    """Floods the map with the cheapest units, and free pilots."""

    doctrine = Doctrine(numbers=80, schooling=0.3, ratings=(Rating.ULTRA_GREEN,))
