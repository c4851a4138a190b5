import httpx
import pytest


class Browser(httpx.Client):
    """Keeps cookies and sends forms, as a browser without JavaScript would."""

    def send_form(self, path, **fields):
        files = fields.pop("files", None)
        return self.post(path, data={"csrfmiddlewaretoken": self.cookies["wartable_csrf"], **fields}, files=files)


@pytest.fixture
def browse(served):
    browsers = []

    def opening(*paths):
        browsers.append(Browser(base_url=served.origin, follow_redirects=True, trust_env=False))
        for path in paths:
            browsers[-1].get(path).raise_for_status()
        return browsers[-1]

    yield opening
    for browser in browsers:
        browser.close()
