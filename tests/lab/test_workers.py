"""However the work is shared out, the results are the same."""

import multiprocessing

import pytest
from distributed import LocalCluster

from tests.installed import needs
from wartable import WartableError, simulate, tournament
from wartable.lab.workers import check_scheduler

pytestmark = needs("mechops")


def played(**how):
    found = simulate("mechops", games=8, bots="heuristic,random", seed=5, compare={"round_limit": 4}, **how)
    table = tournament("mechops", games=2, bots="heuristic,random", changes={"round_limit": 1}, **how)
    return found | {"seconds": None}, found.csv(), table


@pytest.fixture(scope="module")
def alone():
    return played()


def test_in_processes_that_are_spawned(alone, monkeypatch):
    spawn = multiprocessing.get_context("spawn")
    monkeypatch.setattr(multiprocessing, "get_context", lambda method=None: spawn)
    assert played(jobs=2) == alone


@pytest.mark.parametrize("address", ["", "8786", "127.0.0.1", "http://127.0.0.1:8787", "127.0.0.1:87860"])
def test_what_is_no_schedulers_address_is_refused_without_a_call(address):
    with pytest.raises(WartableError, match="Give one such as tcp://"):
        check_scheduler(address)


def test_on_a_dask_cluster(alone):
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0", "processes": False}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        assert played(scheduler=cluster.scheduler_address) == alone
