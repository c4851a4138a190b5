// The terrain editor. The pieces live as JSON in the form's `pieces`; this draws them and writes each change back.

import { showBoard } from "../wartable/board.js";
import { keepDraft } from "../wartable/drafts.js";
import { apart, byId, clamp, copies, drawn, grip, minus, onTable, onTap, plus, rounded, set, table, tableSize } from "./grips.js";

const MOST_PIECES = 60;
const MOST_CORNERS = 40;
const NAMES = { woods: "Woods", blocking: "Blocking" };

let pieces = [];
let chosen = null; // the index of a piece
let corner = null; // and of one of its corners

const input = (name) => byId("editor").elements[name];
const points = () => pieces[chosen]?.points ?? [];
const indexOf = (element) => [...element.parentNode.children].indexOf(element);
const span = (corners, axis) => [Math.min, Math.max].map((end) => end(...corners.map((point) => point[axis])));

const isSquare = (corners) =>
  corners.every((at, index) => {
    const [a, b] = [corners.at(index - 1), corners[(index + 1) % corners.length]];
    const [[ax, ay], [bx, by]] = [minus(a, at), minus(b, at)];
    return Math.abs(ax * bx + ay * by) <= 0.05 * apart(a, at) * apart(b, at);
  });

function draw() {
  const control = { tabindex: 0, role: "button" };
  copies("terrain", ".piece", pieces.length).forEach((element, index) => {
    const { kind, points } = pieces[index];
    const label = `Piece ${index + 1}, ${kind}`;
    set(element, { ...control, class: `piece ${kind}${isSquare(points) ? " building" : ""}`, "data-grip": "piece", "aria-label": label, "aria-pressed": index === chosen });
    for (const layer of element.children) layer.setAttribute("points", drawn(...points));
  });
  copies("corners", ".corner", points().length).forEach((element, index) => {
    const transform = `translate(${drawn(points()[index])})`;
    set(element, { ...control, transform, "data-grip": "corner", "aria-label": `Corner ${index + 1}`, "aria-pressed": index === corner });
  });
  for (const button of document.querySelectorAll("[data-tool]")) button.disabled = !TOOLS[button.dataset.tool].can();
  const size = [0, 1].map((axis) => span(points(), axis)).map(([low, high]) => `${(high - low).toFixed(1)}″`);
  byId("piece-readout").textContent = chosen === null ? "" : `Piece ${chosen + 1} · ${NAMES[pieces[chosen].kind]} · ${size.join(" × ")}`;
}

function save() {
  input("pieces").value = JSON.stringify(pieces);
  keepDraft(byId("editor"), input("pieces"));
  draw();
}

function choose(piece, itsCorner = null) {
  [chosen, corner] = [piece, itsCorner];
  draw();
}

// Move the chosen piece from these corners, as far as the table's edges let it.
function slide(from, step) {
  const allowed = step.map((way, axis) => {
    const [low, high] = span(from, axis);
    return clamp(way, -low, tableSize()[axis] - high);
  });
  pieces[chosen].points = from.map((point) => onTable(plus(point, allowed)));
  save();
}

function bend(point) {
  points()[corner] = onTable(point);
  save();
}

// In the middle of the view, or beside the pieces that lie there already.
function add(kind, shape) {
  const { x, y, width, height } = table().viewBox.baseVal;
  const middle = [x + width / 2, tableSize()[1] - y - height / 2];
  const centres = pieces.map((piece) => [0, 1].map((axis) => span(piece.points, axis)).map(([low, high]) => (low + high) / 2));
  const places = [[0, 0], [7, 0], [-7, 0], [0, 7], [0, -7], [7, 7], [-7, -7], [-7, 7], [7, -7]].map((step) => plus(middle, step));
  const place = places.find((each) => centres.every((centre) => apart(centre, each) > 5)) ?? middle;
  [chosen, corner] = [pieces.push({ kind, points: shape }) - 1, null];
  slide(shape, place);
}

const blob = (count, radius) =>
  Array.from({ length: count }, (_, index) => {
    const [angle, out] = [(2 * Math.PI * index) / count, radius * (0.8 + 0.3 * Math.random())];
    return [out * Math.cos(angle), out * Math.sin(angle)];
  });

// Halfway along the side after the chosen corner, or else the longest.
function addCorner() {
  const sides = points().map((point, index) => [point, points()[(index + 1) % points().length]]);
  const lengths = sides.map((side) => apart(...side));
  const side = corner ?? lengths.indexOf(Math.max(...lengths));
  corner = side + 1;
  points().splice(corner, 0, rounded(plus(...sides[side]).map((sum) => sum / 2)));
}

function dropCorner() {
  points().splice(corner, 1);
  corner = null;
}

function dropPiece() {
  pieces.splice(chosen, 1);
  chosen = corner = null;
}

const hasRoom = () => pieces.length < MOST_PIECES;
const TOOLS = {
  woods: { can: hasRoom, use: () => add("woods", blob(7, 3.6)) },
  rock: { can: hasRoom, use: () => add("blocking", blob(6, 2.8)) },
  building: { can: hasRoom, use: () => add("blocking", [[-3, -2], [3, -2], [3, 2], [-3, 2]]) },
  addCorner: { can: () => chosen !== null && points().length < MOST_CORNERS, use: addCorner },
  dropCorner: { can: () => corner !== null && points().length > 3, use: dropCorner },
  dropPiece: { can: () => chosen !== null, use: dropPiece },
};

function resize() {
  if (!input("width").validity.valid || !input("height").validity.valid) return;
  const [width, height] = [input("width").valueAsNumber, input("height").valueAsNumber];
  for (const part of table().querySelectorAll("[data-mat]")) set(part, { width, height });
  byId("grid").setAttribute("y", height);
  Object.assign(table().dataset, { board: `${width} ${height}`, start: `-1 -1 ${width + 1} ${height + 1}` });
  draw();
  showBoard();
}

function showGround() {
  for (const { value, selected } of input("ground").options) byId("board").classList.toggle(value, selected);
}

export function showEditor() {
  if (!byId("terrain-editor")) return;
  pieces = JSON.parse(input("pieces").value);
  if (!pieces[chosen]) chosen = null;
  if (!points()[corner]) corner = null;
  showGround();
  draw();
}

grip("piece", {
  take(point, element) {
    choose(indexOf(element));
    const from = points();
    return (later) => slide(from, minus(later, point));
  },
  nudge: (step) => slide(points(), step),
});

grip("corner", {
  take(point) { // thumb-sized handles overlap, so the nearest is meant
    const distances = points().map((each) => apart(each, point));
    choose(chosen, distances.indexOf(Math.min(...distances)));
    const offset = minus(points()[corner], point);
    return (later) => bend(plus(later, offset));
  },
  nudge: (step) => bend(plus(points()[corner], step)),
});

onTap(() => byId("terrain-editor") && choose(null));

addEventListener("focusin", ({ target }) => {
  if (!target.matches?.("#terrain-editor :focus-visible")) return;
  if (target.dataset.grip === "piece") choose(indexOf(target));
  if (target.dataset.grip === "corner") choose(chosen, indexOf(target));
});

addEventListener("click", ({ target }) => {
  const tool = TOOLS[target.closest("[data-tool]")?.dataset.tool];
  if (!tool) return;
  tool.use();
  save();
});

addEventListener("input", ({ target }) => byId("terrain-editor") && target.type === "number" && resize());
addEventListener("input", ({ target }) => byId("terrain-editor") && target.name === "ground" && showGround());
