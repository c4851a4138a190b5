"""The manual's configurations for an HTTPS proxy, in the real programs."""

import html
import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from tests.installed import needs

MANUAL = (Path(__file__).parents[2] / "docs" / "remote.md").read_text(encoding="utf-8")
SPOOLS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def program(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return found or (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} isn't installed.")


def from_the_manual(language, upstream):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1].replace(":8420", f":{upstream}")


def nginx(folder, port, upstream):
    site = (
        from_the_manual("nginx", upstream).replace("443", f"127.0.0.1:{port}").replace("/etc/ssl/wartable", str(folder))
    )
    spools = "".join(f"{name}_temp_path {folder}/{name};" for name in SPOOLS)
    (folder / "conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {spools} {site} }}"
    )
    return [program("nginx"), "-e", "stderr", "-c", folder / "conf"]


def caddy(folder, port, upstream):
    """With our certificate, and none of the ports that it would otherwise open."""
    own = f"https://127.0.0.1:{port} {{\nbind 127.0.0.1\ntls {folder}/certificate.pem {folder}/key.pem"
    site = from_the_manual("caddyfile", upstream).replace("games.example.org {", own)
    (folder / "conf").write_text("{\nadmin off\nauto_https off\n}\n" + site)
    return [program("caddy"), "run", "--adapter", "caddyfile", "--config", folder / "conf"]


@contextmanager
def proxied(proxy, folder, upstream):
    """Its address, and what a client has to trust."""
    make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out certificate.pem"
    named = "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([program("openssl"), *make.split(), *named.split()], cwd=folder, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with subprocess.Popen(proxy(folder, port, upstream), env=os.environ | home) as process:
        try:
            while not listening(port):
                assert process.poll() is None
                time.sleep(0.05)
            yield f"https://127.0.0.1:{port}", ssl.create_default_context(cafile=folder / "certificate.pem")
        finally:
            process.kill()


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@needs("mechops")
@pytest.mark.parametrize("proxy", [nginx, caddy])
def test_a_host_and_a_player_play_through_it(served, tmp_path_factory, proxy):
    game_id, referee = served.start("mechops")
    seat = referee.seat_view(None).waiting[0]
    with proxied(proxy, tmp_path_factory.mktemp("proxy"), served.port) as (origin, trust):
        how = {"base_url": origin, "verify": trust, "follow_redirects": True, "trust_env": False}
        with httpx.Client(**how) as host, httpx.Client(**how, headers={"Origin": origin}) as player:
            host.get(served.host_path).raise_for_status()
            link = origin + served.join_path(game_id, seat)
            assert link in host.get(f"/games/{game_id}/seats").text

            page = player.get(link).raise_for_status()
            assert all(cookie.secure for cookie in player.cookies.jar)
            home = re.search(r'data-home="([^"]+)"', page.text)[1]
            order = html.unescape(re.search(r'name="_order"\s+value="([^"]*(?:attack|move|hold)[^"]*)"', page.text)[1])
            with player.stream("GET", f"{home}events", timeout=30) as stream:
                news = (line for line in stream.iter_lines() if line.startswith("data"))
                assert next(news) == "data: 0"
                form = {"csrfmiddlewaretoken": player.cookies["wartable_csrf"], "_order": order}
                assert player.post(home, data=form, headers={"Origin": "https://example.org"}).status_code == 403
                player.post(home, data=form).raise_for_status()
                assert next(news) == "data: 1"
