import pytest

from tests.web.browsing import Browser


@pytest.fixture
def browse(served):
    browsers = []

    def opening(*paths):
        browsers.append(Browser(served))
        for path in paths:
            browsers[-1].get(path).raise_for_status()
        return browsers[-1]

    yield opening
    for browser in browsers:
        browser.close()
