"""What the games' helpers share."""

from contextlib import contextmanager

import msgspec

from wartable.engine.state import ORGANISER


class Playing:
    """A game with typed dice, in which an order comes from whoever is waited for. A subclass sets `game`."""

    state_type = None

    @property
    def view(self):
        return self.game.view()

    @property
    def state(self):
        return msgspec.convert(self.view, self.state_type)

    @property
    def waiting(self):
        return self.game.waiting[0]

    @property
    def log(self):
        return "\n".join(line["text"] for line in self.game.log() if not line["undone"] and line["kind"] != "undo")

    def do(self, order, *dice, by=None, **fields):
        self.game.submit(by or self.waiting, {"type": order, **fields})
        self.roll(*dice)

    def roll(self, *dice):
        """Type in totals, or lists of faces."""
        for rolled in dice:
            self.game.submit(self.waiting, {"type": "roll", "total" if isinstance(rolled, int) else "faces": rolled})

    @contextmanager
    def trying(self):
        """Turn the game back afterwards."""
        seq = self.game.seq
        yield
        self.game.submit(ORGANISER, {"type": "rewind", "before": seq + 1})
