"""What covers what on a page, by bounding boxes."""

from itertools import combinations, product

BOXES = """(elements) => elements.filter((each) => each.checkVisibility({ visibilityProperty: true })).map((each) => {
  const { left, top, right, bottom } = each.getBoundingClientRect();
  const name = each.textContent.trim() || each.closest("[aria-label]")?.getAttribute("aria-label");
  return { name, left, top, right, bottom };
})"""


def boxes(page, selector):
    return page.locator(selector).evaluate_all(BOXES)


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return across > 0.5 and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 0.5


def labels_shown(page):
    return [label["name"] for label in boxes(page, "[data-label]")]


def covered_by(page, selector):
    """The controls and units that a message lies over."""
    (message,) = boxes(page, selector)
    others = boxes(page, f":is(a[href], button, input, select, [data-body]):not({selector} *, .skip)")
    return [each["name"] for each in others if overlap(message, each)]


def fills_the_width(page):
    """Does the map of hexes reach both sides of its frame?"""
    return page.locator("#hex-map").evaluate("map => map.viewBox.baseVal.width <= parseInt(map.dataset.board)")


def clashes(page):
    """Labels that cover a unit or each other or are cut by the board's edge, and buttons that lie on the board."""
    labels, (board,) = boxes(page, "[data-label]"), boxes(page, "[data-board]")
    pairs = [
        *combinations(labels, 2),
        *product(labels, boxes(page, "[data-body]")),
        *product(
            boxes(page, ".zoom button, .readouts output, #notice, .map-caption, .attack-card"),
            [board | {"name": "the board"}],
        ),
    ]
    cut = [
        (label["name"], "the edge")
        for label in labels
        if any(label[side] < board[side] - 0.5 for side in ("left", "top"))
        or any(label[side] > board[side] + 0.5 for side in ("right", "bottom"))
    ]
    return [(a["name"], b["name"]) for a, b in pairs if overlap(a, b)] + cut
