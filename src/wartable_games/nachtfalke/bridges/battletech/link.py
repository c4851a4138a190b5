"""What a campaign keeps of a BattleTech fight."""

from wartable_games.battletech.rules.state import Battle
from wartable_games.battletech.rules.units.record_sheet import RecordSheet
from wartable_games.nachtfalke.bridges.link import Link


class BattleTechLink(Link[Battle], kw_only=True):
    """The ProtoMechs of a point have a name each, and one id."""

    members: dict[str, int] = {}  # by name: a ProtoMech's place in its point
    sheets: dict[str, list[RecordSheet]]  # by id: what each unit went in with
    wounds: dict[str, int]  # by name: the same of each pilot
