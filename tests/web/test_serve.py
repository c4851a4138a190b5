"""`wartable serve`, as its own process."""

import re
import signal
import subprocess
import sys

import httpx
import pytest

import wartable
from tests.installed import needs
from tests.serving import serve


@needs("nachtfalke")
@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C can't be sent to one process on Windows.")
def test_a_stream_tells_of_orders_from_another_program_and_ends_on_ctrl_c(tmp_path):
    with serve(tmp_path, "--demo") as (process, printed), httpx.Client(follow_redirects=True, trust_env=False) as http:
        assert "Your games" in http.get(re.search(r"http://127\.0\.0\.1:\d+/host/\w+", printed)[0]).text
        seat = http.get(re.search(r"http://\S+/join/nachtfalke\S+", printed)[0]).url
        with http.stream("GET", f"{seat}events", timeout=30) as stream:
            news = (line for line in stream.iter_lines() if line.startswith("data"))
            assert next(news) == "data: 0"
            with wartable.load(tmp_path / "nachtfalke-demo.wartable") as game:
                game.submit(game.waiting[0], game.choices(game.waiting[0])[0])
            assert next(news) == "data: 1"
            process.send_signal(signal.SIGINT)
            assert list(news) == []
        assert process.wait(30) == 0
        assert process.stderr.read() == ""


def test_the_hosts_link_outlasts_a_restart(tmp_path):
    tokens = []
    for _ in range(2):
        with serve(tmp_path) as (_, printed):
            tokens.append(re.search(r"/host/(\w+)", printed)[1])
    assert tokens[0] == tokens[1]


def test_a_port_in_use_is_a_clear_error(served, tmp_path):
    command = [sys.executable, "-m", "wartable", "serve", "--data", str(tmp_path), "--port", str(served.port)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode != 0
    assert "--port" in done.stderr
    assert "Traceback" not in done.stderr
