"""The server's own backups, and restoring one while it runs."""

import re

import pytest

from tests.installed import needs
from tests.serving import until
from wartable.cli import main
from wartable.store.backups import backups_of
from wartable.web.serving import backup_job
from wartable.web.serving.backup_job import BackupJob

pytestmark = needs("mechops")

NOTE = {"type": "look_at_secrets"}


@pytest.fixture
def keeper(served):
    """It does its rounds when a test says, in place of the server's own."""
    served.server.site.backup_job.stop()
    return BackupJob(served.data_folder)


def test_a_game_is_backed_up_when_it_has_changed_and_five_minutes_have_passed(served, keeper, monkeypatch):
    (served.data_folder.path / "broken.wartable").write_text("not a game" * 100)
    game_id, referee = served.start("mechops")

    def steps_saved_at(seconds, by=keeper):
        monkeypatch.setattr(backup_job, "monotonic", lambda: seconds)
        by.back_up_changed_files()
        return [backup.seq for backup in backups_of(served.data_folder.file(game_id))]

    assert steps_saved_at(0) == [0]
    referee.submit("organiser", NOTE)
    assert steps_saved_at(299) == [0]
    assert steps_saved_at(300) == steps_saved_at(900) == [1, 0]
    assert steps_saved_at(0, by=BackupJob(served.data_folder)) == [1, 0]  # as after a restart
    assert list(keeper.troubles) == ["broken"]


def test_the_server_takes_backups_unasked(request, monkeypatch):
    monkeypatch.setattr(backup_job, "POLL_SECONDS", 0.05)
    served = request.getfixturevalue("served")
    file = served.data_folder.file(served.start("mechops")[0])
    assert until(lambda: backups_of(file))


@pytest.mark.usefixtures("keeper")
def test_the_command_restores_a_game_that_is_being_served(served, browse):
    game_id, referee = served.start("mechops")
    file, red = str(served.data_folder.file(game_id)), browse(served.join_path(game_id, "Red"))
    assert main(["backup", file]) == 0
    with red.stream("GET", f"/games/{game_id}/1/events", timeout=60) as stream:
        news = (line for line in stream.iter_lines() if line.startswith("data"))
        assert next(news) == "data: 0"
        referee.submit("organiser", NOTE)
        assert next(news) == "data: 1"
        assert main(["restore", file, "1"]) == 0
        assert next(news, None) is None  # the restored game is at 1 too, so only the stream's end tells the page
    assert "restores the game from a backup" in red.get(f"/games/{game_id}/1/log").text
    assert red.send_form(f"/games/{game_id}/1/", type="set_standing_choice", choice="pass").status_code == 200
    assert served.data_folder.game(game_id).verify() == 3


def test_the_host_restores_a_damaged_game(served, keeper, browse):
    game_id, _ = served.start("mechops")
    host, red = browse(served.host_path), browse(served.join_path(game_id, "Red"))
    keeper.back_up_changed_files()
    served.data_folder.file(game_id).write_text("not a game" * 100)
    assert "is not a wartable game" in red.get("/").text

    path = re.search(r'href="([^"]*)">Restore a backup', host.get("/").text)[1]
    assert host.send_form(path, restore="../../host-token").status_code == 422
    name = re.search(r'name="restore"\s+value="([^"]*)"', host.get(path).text)[1]
    assert "The game is restored" in host.send_form(path, restore=name).text
    assert red.get(f"/games/{game_id}/1/").status_code == 200
