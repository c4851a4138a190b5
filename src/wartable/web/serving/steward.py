"""The server's background work: bots' moves, deadlines and notices. Each game that has any gets a thread."""

import logging
from dataclasses import dataclass
from threading import Event, Thread
from time import time
from typing import Any

from wartable.engine.refusals import WartableError
from wartable.referee.minder import Duty, Minder
from wartable.referee.referee import Referee
from wartable.web.serving.site import Site

POLL_SECONDS = 0.2
PACE_SECONDS = 1.0  # before a bot's move, while somebody is watching
RETRY_SECONDS = 3  # after trouble with a game's file
RECHECK_SECONDS = 30  # for a game whose file seems not to have changed


@dataclass
class Round:
    """One look at a game, and when the next is due even if its file stays as it is."""

    stamp: object
    thread: Thread | None = None
    next_at: float = 0


class Steward:
    def __init__(self, site: Site, stopping: Event) -> None:
        self._site, self._stopping = site, stopping
        self._rounds: dict[str, Round] = {}

    def run(self) -> None:
        """Until the server stops. It watches the files, since the command line may write to them too."""
        Thread(target=self._site.crier.run, daemon=True).start()  # no notice holds up the end
        while not self._stopping.wait(POLL_SECONDS):
            for game_id, stamp in self._site.club.stamps().items():
                last = self._rounds.get(game_id, Round(None))
                if (stamp != last.stamp or time() >= last.next_at) and not (last.thread and last.thread.is_alive()):
                    this = self._rounds[game_id] = Round(stamp, next_at=time() + RECHECK_SECONDS)
                    this.thread = Thread(target=self._attend, args=[game_id, this], daemon=True)
                    this.thread.start()
        self._site.crier.stop()
        self._site.thinkers.close()
        for each in self._rounds.values():
            if each.thread:
                each.thread.join()

    def _attend(self, game_id: str, this: Round) -> None:
        try:
            if referee := self._site.club.game(game_id):
                this.next_at = min([this.next_at, *self._play_on(game_id, referee)])
                self._site.crier.look_at(game_id)
        except WartableError:
            this.next_at = time() + RETRY_SECONDS  # a locked or damaged file says so on its own pages
        except Exception:
            logging.getLogger("wartable").exception("The bots of %r could not move.", game_id)

    def _play_on(self, game_id: str, referee: Referee[Any]) -> list[float]:
        """Returns the deadlines that lie ahead."""
        minder, herald, began = Minder(referee, self._site.thinkers.think), self._site.herald, time()
        while not self._stopping.is_set() and (duty := minder.duty()):
            if herald.is_heard(game_id) and _worth_a_pause(referee, duty):
                herald.tell(game_id, duty.outlook.seq)
                self._stopping.wait(PACE_SECONDS)
            minder.carry_out(duty)
        outlook = referee.outlook(None)
        herald.tell(game_id, outlook.seq)
        return [due for wait in outlook.waits.values() if wait.until and (due := wait.until.timestamp()) > began]


def _worth_a_pause(referee: Referee[Any], duty: Duty[Any]) -> bool:
    """Only when players take turns, and the last order gave everybody something to read."""
    outlook = duty.outlook
    if duty.proxy != "bot" or outlook.call or referee.rules.all_at_once(outlook.state):
        return False
    return bool(referee.log(None, after=outlook.seq - 1))
