"""Working the table by real pointer events, in its own inches."""

from math import cos, radians, sin

ON_SCREEN = """(svg, [x, y]) => {
  const spot = new DOMPoint(x, svg.dataset.board.split(" ")[1] - y).matrixTransform(svg.getScreenCTM());
  return [spot.x, spot.y];
}"""


def on_screen(page, x, y):
    return page.locator("[data-board]").evaluate(ON_SCREEN, [x, y])


def pull(page, start, end):
    """Drag between two points of the screen."""
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def _centre(page, selector):
    return page.locator(f"{selector} .thumb").evaluate(
        "thumb => { const box = thumb.getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2] }"
    )


def _stand_back(page):
    """So that the whole table is on the screen, with room round it for the handle."""
    page.wait_for_selector("html:not(.busy, .loading) #drag-base")
    for button in ("Show the whole table", "Zoom out"):
        page.get_by_role("button", name=button).click()
    page.evaluate("scrollTo(0, 0)")


def drag_to(page, x, y):
    """Drag the base that is being moved to this point."""
    _stand_back(page)
    pull(page, _centre(page, "#drag-base"), on_screen(page, x, y))


def face(page, heading):
    """Turn the base that is being moved, by its handle."""
    _stand_back(page)
    (x, y), turn = _centre(page, "#drag-base"), radians(heading)
    pull(page, _centre(page, "#drag-handle"), (x + 80 * sin(turn), y - 80 * cos(turn)))
