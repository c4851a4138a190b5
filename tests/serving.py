"""A real server on a loopback port, for the tests of the API and the pages."""

import subprocess
import sys
import time
from contextlib import contextmanager
from threading import Thread

import pytest

from wartable.referee.referee import Referee
from wartable.registry import rule_set
from wartable.web.access import join_url
from wartable.web.serving.server import Server


class Served:
    def __init__(self, server):
        self.server, self.data_folder = server, server.site.data_folder
        self.port = server.site.network.port
        self.origin = f"http://127.0.0.1:{self.port}"
        self.host_path = f"/host/{self.data_folder.host_token}"

    def start(self, game, setup=None, seed=1):
        """Start a game in the club's folder, by default the demo, and return its id and its referee."""
        rules = rule_set(game)
        game_id = self.data_folder.add(Referee.start(rules, setup or rules.shipped_setup("demo"), seed))
        return game_id, self.data_folder.game(game_id)

    def join_path(self, game_id, *seats):
        links = self.data_folder.game(game_id).links
        return join_url(
            game_id, next((link for link in links.all() if link.seats == seats), None) or links.issue(seats)
        )


@contextmanager
def serving(folder, port=0):
    server = Server(folder, port, "127.0.0.1")
    thread = Thread(target=server.run)
    thread.start()
    try:
        yield Served(server)
    finally:
        server.stop()
        thread.join()


@contextmanager
def serve(folder, *flags, **how):
    """`wartable serve` as its own process, and what it printed."""
    command = [sys.executable, "-m", "wartable", "serve", "--data", str(folder), "--port", "0", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **how) as process:
        try:
            printed = ""
            while "Ctrl-C" not in printed:
                printed += process.stdout.readline() or pytest.fail(process.stderr.read())
            yield process, printed
        finally:
            process.kill()


def until(happened):
    for _ in range(1200):
        if found := happened():
            return found
        time.sleep(0.05)
    pytest.fail("It never happened.")
