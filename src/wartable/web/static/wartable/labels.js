// Finds room for a board's labels, so that none covers a unit or another label, or is cut by the board's edge.
// data-body marks what must stay uncovered. A data-label within a data-token goes beside that token's body; any other
// stays near where it is drawn. Tokens of one data-group have one body. A label with no room is left out, until zooming in makes some.

const GAP = 2; // pixels
const ORDER = ["figure", "badge", "name", "place"];
const UNCOVERED = "[data-body], .hex-labels > text, .ghost .plinth";

// Each place is a step across and a step down from the body.
const PLACES = {
  figure: [[0, 0], [0, -1], [0, 1], [-2, 0], [-2, -1], [-2, 1], [-1, -2], [-1, 2]],
  badge: [[1, -0.6], [-1, -0.6], [1, 0], [-1, 0], [0, -1], [1, 0.6], [-1, 0.6], [0, 1]],
  name: [[0, 1], [0, -1], [1, 0], [-1, 0], [0.25, 1], [-0.25, 1], [0.25, -1], [-0.25, -1]],
  place: [[0, 0], [0, -1], [0, 1], [1, 0], [-1, 0], [0, -2], [0, 2]],
};

const boxOf = (element) => element.getBoundingClientRect();
export const overlap = (a, b) => a.left - 1 < b.right && b.left - 1 < a.right && a.top < b.bottom && b.top < a.bottom;
export const within = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;

function beside(body, { width, height }, [across, down]) {
  const x = body.x + body.width / 2 + across * ((body.width + width) / 2 + GAP);
  const y = body.y + body.height / 2 + down * ((body.height + height) / 2 + GAP);
  return new DOMRect(x - width / 2, y - height / 2, width, height);
}

function bodyOf(token) {
  const { group } = token.dataset;
  const members = group ? [...token.parentNode.children].filter((each) => each.dataset.group === group) : [token];
  const boxes = members.map((each) => boxOf(each.querySelector("[data-body]")));
  const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...boxes.map((box) => box[side])));
  return new DOMRect(left, top, right - left, bottom - top);
}

function measured(label) {
  const [token, box] = [label.closest("[data-token]"), boxOf(label)];
  const chosen = token?.matches(".chosen, .target, :has([aria-current])");
  const body = token ? bodyOf(token) : box;
  const rank = chosen ? 0.5 : ORDER.indexOf(label.dataset.label); // the unit in play comes straight after the figures
  return { label, box, body, rank, toUnits: label.parentNode.getScreenCTM()?.inverse() };
}

export function placeLabels(svg) {
  const labels = [...svg.querySelectorAll("[data-label]")];
  for (const label of labels) label.style.translate = "";
  const [frame, taken] = [boxOf(svg), [...svg.querySelectorAll(UNCOVERED)].map(boxOf)];
  for (const { label, box, body, toUnits } of labels.map(measured).sort((a, b) => a.rank - b.rank)) {
    const places = overlap(body, frame) ? PLACES[label.dataset.label].map((step) => beside(body, box, step)) : [];
    const place = places.find((each) => within(each, frame) && !taken.some((other) => overlap(each, other)));
    label.style.visibility = place ? "" : "hidden";
    if (!place) continue;
    const space = label.dataset.label === "name" ? place.height / 2 : 0; // or two names would read as one
    taken.push(new DOMRect(place.x - space, place.y, place.width + 2 * space, place.height));
    label.style.translate = `${(place.x - box.x) * toUnits.a}px ${(place.y - box.y) * toUnits.d}px`;
  }
}
