from pathlib import Path

import pytest

from tests.installed import needs


@needs("mechops")
def test_a_backup_is_listed_and_restored(run):
    run("new", "mechops", "club.wartable")
    assert "has no backups" in run("restore", "club.wartable")
    made = run.json("backup", "club.wartable")
    run("do", "club.wartable", "--seat", "organiser", '{"type": "look_at_secrets"}')
    assert "up to step 1" in run("backup", "club.wartable")
    Path("club.wartable").write_text("overwritten by mistake")

    assert run.json("restore", "club.wartable")["backups"][1] == made
    assert "wartable restore club.wartable 1" in run("restore", "club.wartable")
    assert "no backup no. 3" in run.error("restore", "club.wartable", 3)
    assert "There is no game file" in run.error("restore", "club.wartable", "elsewhere.wartable")
    assert Path(run.json("restore", "club.wartable", 1)["replaced"]).read_text() == "overwritten by mistake"
    assert "looks at the players' secrets" in run("log", "club.wartable")
    assert "is kept as" in run("restore", "club.wartable", made["file"])
    assert "secrets" not in run("log", "club.wartable")


@pytest.mark.parametrize("name", ["shelf/maps.json", "notices.json"])
def test_a_shelfs_file_is_backed_up_and_restored(run, name):
    file = Path(name)
    file.parent.mkdir(exist_ok=True)
    file.write_text('{"Ost": 1}')
    assert Path(run.json("backup", file)["file"]).resolve().parent == Path("backups", name).resolve()
    file.write_text('{"Ost": ')
    assert f"{name} is damaged" in run.error("backup", file)

    run("restore", file, 1)
    assert file.read_text() == '{"Ost": 1}'
    assert [Path(each["file"]).read_text() for each in run.json("restore", file)["set_aside"]] == ['{"Ost": ']
    assert "is damaged" in run.error("restore", file, 2)
