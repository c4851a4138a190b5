"""A file that can't be written stays as it was, and the error names it."""

import os
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.installed import needs

resource = pytest.importorskip("resource")
pytestmark = needs("mechops", "nachtfalke")

SIM = ["sim", "mechops", "--games", "1", "--limit", "5", "--json"]


@contextmanager
def files_of_at_most(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def contents():
    return {file: file.read_bytes() for file in Path().rglob("*") if file.is_file()}


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ([*SIM, "--report", "old.html"], "old.html"),
        ([*SIM, "--csv", "old.csv"], "old.csv"),
        ([*SIM, "--games-csv", "old.csv"], "old.csv"),
        ([*SIM, "--save", "new.wartable"], "new.wartable"),
        (["sheet", "club.wartable", "roster", "old.xlsx", "--replace"], "old.xlsx"),
        (["export", "club.wartable", "club.json"], "club.json"),
        (["import", "club.json", "new.wartable"], "new.wartable"),
        (["new", "mechops", "new.wartable"], "new.wartable"),
        (["backup", "club.wartable"], "written in backups/club.wartable"),
        (["restore", "club.wartable", "1"], "club.wartable could not be restored"),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
def test_a_write_that_fails_changes_nothing_and_names_its_file(run, monkeypatch, command, named):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # the limit would leave Python's own caches cut short
    run("new", "nachtfalke", "club.wartable")
    run("export", "club.wartable", "club.json")
    run("backup", "club.wartable")
    for suffix in ("html", "csv", "xlsx"):
        Path(f"old.{suffix}").write_text("good")
    before = contents()
    with files_of_at_most(50):
        status, _, error = run._run(command)
    assert (status, named in error, error.count("\n")) == (1, True, 1), error
    assert contents() == before


def test_a_link_is_written_through_and_a_file_keeps_its_permissions(run):
    Path("real.csv").touch()
    Path("real.csv").chmod(0o640)
    Path("link.csv").symlink_to("real.csv")
    run(*SIM, "--games-csv", "link.csv")
    assert Path("link.csv").is_symlink()
    assert (b"setup,seed" in Path("real.csv").read_bytes(), Path("real.csv").stat().st_mode & 0o777) == (True, 0o640)


def test_a_pipe_is_written_to(run):
    out, into = os.pipe()
    run(*SIM, "--games-csv", f"/dev/fd/{into}")
    os.close(into)
    with os.fdopen(out, "rb") as pipe:
        assert b"setup,seed" in pipe.read()
