from pathlib import Path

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
