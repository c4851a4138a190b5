"""How many fields a form may have."""

import pytest


@pytest.mark.parametrize(
    ("is_host", "fields", "refused"), [(False, 30_000, False), (False, 30_001, True), (True, 30_001, False)]
)
def test_only_the_host_may_send_more_than_30_000_fields(served, browse, is_host, fields, refused):
    browser = browse(served.host_path) if is_host else browse()

    answer = browser.post("/", data={"a": ["1"] * fields})

    assert (answer.status_code == 400 and "up to 30,000 fields" in answer.text) is refused
