"""The server's background work: bots' moves, deadlines and notices. Each game that has any gets a thread."""

import logging
from dataclasses import dataclass
from threading import Event, Thread
from time import time
from typing import Any

from wartable.engine.refusals import WartableError
from wartable.referee.bot_driver import BotDriver, DueDecision
from wartable.referee.referee import Referee
from wartable.web.serving.site import Site

POLL_SECONDS = 0.2
PACE_SECONDS = 1.0  # before a bot's move, while somebody is watching
RETRY_SECONDS = 3  # after trouble with a game's file
RECHECK_SECONDS = 30  # for a game whose file seems not to have changed


@dataclass
class Check:
    """One look at a game, and when the next is due even if its file stays as it is."""

    stamp: object
    thread: Thread | None = None
    next_at: float = 0


class Scheduler:
    def __init__(self, site: Site, stopping: Event) -> None:
        self._site, self._stopping = site, stopping
        self._checks: dict[str, Check] = {}

    def run(self) -> None:
        """Until the server stops. It watches the files, since the command line may write to them too."""
        Thread(target=self._site.notifier.run, daemon=True).start()  # no notice holds up the end
        while not self._stopping.wait(POLL_SECONDS):
            for game_id, stamp in self._site.data_folder.stamps(archived=False).items():
                last = self._checks.get(game_id, Check(None))
                if (stamp != last.stamp or time() >= last.next_at) and not (last.thread and last.thread.is_alive()):
                    this = self._checks[game_id] = Check(stamp, next_at=time() + RECHECK_SECONDS)
                    this.thread = Thread(target=self._check, args=[game_id, this], daemon=True)
                    this.thread.start()
        self._site.notifier.stop()
        self._site.bot_pool.close()
        for each in self._checks.values():
            if each.thread:
                each.thread.join()

    def _check(self, game_id: str, this: Check) -> None:
        try:
            if referee := self._site.data_folder.game(game_id, patience=1):
                this.next_at = min([this.next_at, *self._play_on(game_id, referee)])
                self._site.notifier.look_at(game_id)
        except WartableError:
            this.next_at = time() + RETRY_SECONDS  # a locked or damaged file says so on its own pages
        except Exception:
            logging.getLogger("wartable").exception("The bots of %r could not move.", game_id)

    def _may_play(self, game_id: str) -> bool:
        return not self._stopping.is_set() and not self._site.data_folder.is_archived(game_id)

    def _play_on(self, game_id: str, referee: Referee[Any]) -> list[float]:
        """Returns the deadlines that lie ahead."""
        pool, live_updates, began = self._site.bot_pool, self._site.live_updates, time()
        driver = BotDriver(referee, pool.think, pool.play_run)
        while self._may_play(game_id) and (due_decision := driver.due_decision()):
            watched = live_updates.has_listeners(game_id)
            if driver.play_a_run(watched=watched):
                continue
            if watched and _worth_a_pause(referee, due_decision):
                live_updates.publish(game_id, due_decision.seat_view.seq)
                self._stopping.wait(PACE_SECONDS)
            driver.carry_out(due_decision)
        seat_view = referee.seat_view(None)
        live_updates.publish(game_id, seat_view.seq)
        return [due for wait in seat_view.waits.values() if wait.until and (due := wait.until.timestamp()) > began]


def _worth_a_pause(referee: Referee[Any], due_decision: DueDecision[Any]) -> bool:
    """Only when players take turns, and the last order gave everybody something to read."""
    seat_view = due_decision.seat_view
    if due_decision.proxy != "bot" or seat_view.call or referee.rules.all_at_once(seat_view.state):
        return False
    return bool(referee.log(None, after=seat_view.seq - 1))
