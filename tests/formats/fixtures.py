"""Spreadsheets that a test types out."""

import pytest

import wartable


@pytest.fixture
def csv_file(tmp_path):
    def written(text):
        (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
        return tmp_path / "roster.csv"

    return written


@pytest.fixture
def read(tmp_path):
    def reading(text, encoding="utf-8", **how):
        (tmp_path / "ours.csv").write_bytes(text.encode(encoding))
        return wartable.read(tmp_path / "ours.csv", **how)

    return reading
