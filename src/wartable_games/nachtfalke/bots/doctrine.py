"""What a commander prefers. All of Nachtfalke's bots share their code, and differ by these figures."""

from msgspec import Struct

from wartable_games.nachtfalke.rules.terms import Rating


class Doctrine(Struct, frozen=True, kw_only=True):
    """The defaults are the heuristic's, tuned in its games against itself."""

    # What things are worth, in WP
    node: float = 40  # apart from its taxes
    last_base: float = 400
    screen: float = 0.2  # the share of that which a neutral node next to it adds
    spite: float = 0.9  # of an enemy's loss, against one's own gain
    spoils: float = 0.6  # for each point of power that a beaten enemy had
    losses: float = 0.9  # for each point that is beaten
    drive: float = 0.05  # for each point that comes a hop nearer to an enemy's base

    # What it expects of enemies who can still reach a node
    wary: float = 0.5  # the chance that its share of them comes
    fear: float = 0.1  # that all of them come
    guard: float = 0.7  # that all come, to a last base

    # Spending
    numbers: float = 42  # what one more unit is worth, apart from its power, while there are nodes to take
    pace: float = 0.5  # the power to which a unit's move limit counts
    marches: float = 4  # the moves that a new unit will have to pay for
    schooling: float = 1  # how much it likes training and abilities, against new units
    garrison: float = 1  # the share of a threat to its last base that it wants to match
    fares: float = 8  # that it keeps back for each unit, if next turn's income won't cover them
    classes: tuple[str, ...] = ()  # the rows of the movement table that it buys from, if not all
    ratings: tuple[Rating, ...] = tuple(Rating)  # of the pilots that it buys
    sameness: float = 1  # multiplies a new unit's merit, for each of its class in the force
    mounted: bool = False  # its 'Mechs are OmniMechs, and a squad that has one never walks
