"""Who may upload, how much, and where it leads."""

from urllib.parse import parse_qs

import pytest

from tests.installed import needs
from wartable import Refused
from wartable.web.serving.pending_uploads import MAX_UPLOADS, PendingUploads

LARGE = {"file": ("units.zip", b"x" * 3_000_000)}


@needs("mechops")
def test_only_the_host_may_send_a_large_file(served, browse):
    game_id, _ = served.start("mechops")
    host, player = browse(served.host_path), browse(served.join_path(game_id, "Red"))

    key = parse_qs(host.send_form("/upload", files=LARGE, _then="/rules/mechops").url.query.decode())["upload"][0]

    assert served.server.site.pending_uploads.get(key).files == [LARGE["file"]]
    assert player.send_form("/upload", files=LARGE).status_code == 413
    assert player.send_form("/upload", files={"file": ("a.mul", b"x")}).status_code == 401
    assert player.send_form(f"/games/{game_id}/1/upload", files=LARGE).status_code == 413
    assert player.send_form(f"/games/{game_id}/2/upload", files={"file": ("a.mul", b"x")}).status_code == 401


def test_an_upload_never_leads_to_another_site(served, browse):
    host = browse(served.host_path)
    host.follow_redirects = False

    assert host.send_form("/upload", _then="//elsewhere.test/").headers["location"].startswith("/?upload=")


def test_the_oldest_upload_makes_room():
    pending_uploads = PendingUploads()
    first, second, *_ = [pending_uploads.put([("a.mul", b"x")]) for _ in range(MAX_UPLOADS + 1)]

    assert pending_uploads.get(second).name == "a.mul"
    with pytest.raises(Refused, match="Choose it again"):
        pending_uploads.get(first)
