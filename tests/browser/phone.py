"""A player's phone, worked by what is written on its screen."""

import os
from pathlib import Path

from playwright.sync_api import expect

TEST_HOST = "club.test"
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True, "reduced_motion": "reduce"}
SMALL = {"viewport": {"width": 360, "height": 640}}
LAPTOP = {"viewport": {"width": 1280, "height": 800}, "is_mobile": False, "has_touch": False}


class Phone:
    def __init__(self, browser, port, **settings):
        self.page = browser.new_context(base_url=f"http://{TEST_HOST}:{port}", **(PHONE | settings)).new_page()
        self.page.set_default_timeout(15_000)
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda said: "Security Policy" in said.text and self.faults.append(said.text))
        self.page.on("response", lambda answer: answer.status == 500 and self.faults.append(answer.url))
        self.page.on("dialog", lambda dialog: dialog.accept())

    def visit(self, path):
        self.page.goto(path)
        return self

    def settle(self):
        expect(self.page.locator("html.busy, html.loading")).to_have_count(0)
        return self

    def part(self, within):
        return self.page.locator(within) if isinstance(within, str) else within

    def tap(self, name, within="body"):
        """Tap the button, link or fold that bears this name: exactly, or as a regular expression."""
        part = self.part(within)
        found = part.get_by_role("button", name=name, exact=True).or_(part.get_by_role("link", name=name, exact=True))
        fold = part.locator("summary").filter(has_text=name)
        if not found.count():
            found.or_(fold).first.wait_for()
            found = found if found.count() else fold
        found.first.click()
        return self.settle()

    def open(self, text, within="main"):
        """Follow the first link that holds this text."""
        self.part(within).get_by_role("link").filter(has_text=text).first.click()
        return self.settle()

    def tab(self, title):
        return self.open(title, "#tabs")

    def fill(self, label, value, within="main"):
        field = self.part(within).get_by_label(label).locator("visible=true").first
        if value is True:
            field.check()
        elif field.evaluate("field => field.nodeName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(str(value))
        return self

    def tap_on_board(self, name):
        spot = self.page.locator(f"[data-board] a[aria-label^='{name},']")
        self.page.keyboard.press("Shift")  # focus by keyboard brings a spot into view
        spot.focus()
        spot.locator("circle").first.click(force=True)
        return self.settle()

    def roll(self, *faces):
        """Numbers are entered as their total, in one tap. Faces that are given as text are tapped one by one."""
        if len(faces) == 1 or isinstance(faces[0], int):
            return self.tap(str(faces[0] if len(faces) == 1 else sum(faces)), ".die")
        for number, face in enumerate(faces, 1):
            die = self.page.get_by_role("radiogroup", name=f"Die {number}")
            die.get_by_role("radio", name=face, exact=True).click()
        return self.settle()

    def roll_each(self, *totals):
        """Several rolls on one screen. The last tap enters them."""
        for row, total in zip(self.part(".total-row").all(), totals, strict=True):
            row.get_by_label(str(total), exact=True).click()
        return self.settle()

    def sees(self, text, within="body"):
        expect(self.part(within)).to_contain_text(text, use_inner_text=False)
        return self

    def is_told(self, text):
        return self.sees(text, ".status")

    def look(self, name, whole=False):
        """Check that the page fits the screen. With WARTABLE_SCREENSHOTS set to a folder, save a picture there."""
        width = self.page.viewport_size["width"]
        assert self.page.evaluate("document.documentElement.scrollWidth") <= width, f"{name} scrolls sideways"
        if folder := os.environ.get("WARTABLE_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}.png", full_page=whole)
        return self


def choose(phone, label, name, content, media_type="text/csv"):
    phone.page.get_by_label(label).set_input_files({"name": name, "mimeType": media_type, "buffer": content})
    return phone
