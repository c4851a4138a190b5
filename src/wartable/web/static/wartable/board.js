// Pan and zoom for an <svg data-board="width height">: drag, pinch, wheel, buttons and arrow keys.
// data-focus="x0 y0 x1 y1" is brought into view whenever it changes, zooming in to data-focus-scale if it fits.
// So is whatever has just moved, and the view glides there. With data-closes-in, it goes on to the focus alone once
// the moves are over; and with data-fills, it zooms in that far to fill the width.
// What has data-grip handles its own drags and keys.
// A board drawn in large units says with data-unit how many pixels one is at ordinary zoom, and is told by --pixel
// how many units a pixel is now.

import { placeLabels } from "./labels.js";
import { reducedMotion } from "./slides.js";

const GLIDE_MS = 450;
const DRAG_PIXELS = 7;
const MAX_SCALE = 3;

let view = null; // the centre in board units, and pixels per unit
let focus = null;
let framed = null; // the boxes last brought into view, until the user moves the view
let next = null; // the focus to close in on
let showing = null; // the view on the screen, which lags during a glide
let glide = null;
let dragged = false;
const pointers = new Map();

const board = () => document.querySelector("[data-board]");
const numbers = (text) => text.split(" ").map(Number);
const unit = (svg) => Number(svg.dataset.unit ?? 1);
const gripped = (event) => event.target.closest?.("[data-grip]");
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function wholeBoard(svg) {
  const [width, height] = numbers(svg.dataset.board);
  return { x: width / 2, y: height / 2, scale: Math.min(svg.clientWidth / width, svg.clientHeight / height) };
}

function show(svg, { x, y, scale }) {
  const [width, height] = [svg.clientWidth / scale, svg.clientHeight / scale];
  showing = { x, y, scale };
  svg.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
  if (svg.dataset.unit) svg.style.setProperty("--pixel", 1 / scale);
  svg.dispatchEvent(new Event("boardscaled", { bubbles: true }));
}

function draw(svg) {
  const whole = wholeBoard(svg);
  cancelAnimationFrame(glide);
  view.scale = clamp(view.scale, whole.scale * 0.8, Math.max(MAX_SCALE * unit(svg), whole.scale));
  view.x = clamp(view.x, 0, whole.x * 2);
  view.y = clamp(view.y, 0, whole.y * 2);
  show(svg, view);
  placeLabels(svg);
}

function drawByHand(svg) {
  framed = next = null;
  draw(svg);
}

function glideFrom(svg, from) {
  const [began, axes] = [performance.now(), ["x", "y", "scale"]];
  const step = () => {
    const share = Math.min((performance.now() - began) / GLIDE_MS, 1);
    if (share === 1) return draw(svg);
    const eased = share * share * (3 - 2 * share);
    show(svg, Object.fromEntries(axes.map((axis) => [axis, from[axis] + (view[axis] - from[axis]) * eased])));
    glide = requestAnimationFrame(step);
  };
  if (axes.some((axis) => from[axis] !== view[axis])) step();
}

// Move, and if need be zoom out, as little as it takes to show the box.
function reveal(svg, [x0, y0, x1, y1]) {
  view.scale = Math.min(view.scale, svg.clientWidth / (x1 - x0), svg.clientHeight / (y1 - y0));
  const [reachX, reachY] = [svg.clientWidth / view.scale / 2, svg.clientHeight / view.scale / 2];
  view.x = clamp(view.x, x1 - reachX, x0 + reachX);
  view.y = clamp(view.y, y1 - reachY, y0 + reachY);
}

// Show all the boxes, and as little as possible of what lies beyond the board.
function frame(svg, boxes, leastScale) {
  const box = [Math.min, Math.min, Math.max, Math.max].map((end, side) => end(...boxes.map((each) => each[side])));
  const scale = Math.max(leastScale, wholeBoard(svg).scale);
  if (view.scale < scale) Object.assign(view, { x: (box[0] + box[2]) / 2, y: (box[1] + box[3]) / 2, scale });
  reveal(svg, box);
  const [width, height] = numbers(svg.dataset.board);
  const snug = (middle, size, seen) => (seen < size ? clamp(middle, seen / 2, size - seen / 2) : size / 2);
  view.x = snug(view.x, width, svg.clientWidth / view.scale);
  view.y = snug(view.y, height, svg.clientHeight / view.scale);
  reveal(svg, box);
  framed = { boxes, leastScale };
}

function boxRound(svg, { x, y }) {
  const [room, [width, height]] = [60 / unit(svg), numbers(svg.dataset.board)];
  return [Math.max(x - room, 0), Math.max(y - room, 0), Math.min(x + room, width), Math.min(y + room, height)];
}

// `moves` are those of slides.js.
export function showBoard(moves = []) {
  const svg = board();
  if (!svg?.clientHeight) return;
  const { start, scale, focusScale = 0 } = svg.dataset;
  const [from, size] = [view?.svg === svg && showing, `${svg.clientWidth} ${svg.clientHeight}`];
  if (!view || view.of !== start) {
    view = { ...wholeBoard(svg), of: start, size };
    focus = framed = null;
    if (start) frame(svg, [numbers(start)], Number(scale));
    else view.scale = Math.max(view.scale, Number(scale));
  }
  if (view.scale === view.wholeScale) view.scale = wholeBoard(svg).scale; // a whole board stays whole as its space changes
  const moved = moves.filter(({ element }) => svg.contains(element)).flatMap(({ way }) => way.map((at) => boxRound(svg, at)));
  const wanted = svg.dataset.focus ? [numbers(svg.dataset.focus)] : [];
  const least = Math.max(focusScale, Math.min(svg.clientWidth / numbers(svg.dataset.board)[0], svg.dataset.fills ?? 0));
  const closesIn = "closesIn" in svg.dataset && wanted.length > 0 && moved.length > 0;
  if (moved.length || svg.dataset.focus !== focus) next = closesIn && !reducedMotion.matches ? { wanted, least } : null;
  if (closesIn && reducedMotion.matches) frame(svg, wanted, least);
  else if (wanted.length && svg.dataset.focus !== focus) frame(svg, [...wanted, ...moved], least);
  else if (moved.length) frame(svg, [...wanted, ...moved], 0);
  else if (framed && view.size !== size) frame(svg, framed.boxes, framed.leastScale);
  Object.assign(view, { svg, size, wholeScale: wholeBoard(svg).scale });
  focus = svg.dataset.focus;
  draw(svg);
  if (from && !reducedMotion.matches && !document.hidden && !svg.closest(".in-editor")) glideFrom(svg, from);
  sizes.observe(svg);
}

const sizes = new ResizeObserver(() => {
  const svg = board();
  if (svg && view.size !== `${svg.clientWidth} ${svg.clientHeight}`) showBoard();
});

addEventListener("slid", () => {
  const [svg, from] = [board(), showing];
  if (!svg) return;
  if (!next) return placeLabels(svg);
  frame(svg, next.wanted, next.least);
  next = null;
  draw(svg);
  glideFrom(svg, from);
});

function pan(dx, dy) {
  view.x -= dx / view.scale;
  view.y -= dy / view.scale;
}

function zoomAt(svg, factor, clientX, clientY) {
  const box = svg.getBoundingClientRect();
  const [dx, dy] = [clientX - box.x - box.width / 2, clientY - box.y - box.height / 2];
  pan(-dx, -dy);
  view.scale = clamp(view.scale * factor, wholeBoard(svg).scale * 0.8, MAX_SCALE * unit(svg));
  pan(dx, dy);
}

addEventListener("pointerdown", (event) => {
  if (!pointers.size) dragged = false;
  if (gripped(event)) return;
  if (event.target.closest?.("[data-board]")) pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
});

addEventListener("pointermove", (event) => {
  const [last, svg] = [pointers.get(event.pointerId), board()];
  if (!last || !svg) return;
  const now = { x: event.clientX, y: event.clientY };
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  if (!dragged && pointers.size === 1 && apart(now, last) < DRAG_PIXELS) return;
  dragged = true;
  const other = [...pointers.values()].find((pointer) => pointer !== last);
  if (other) zoomAt(svg, apart(now, other) / (apart(last, other) || 1), other.x, other.y);
  else pan(now.x - last.x, now.y - last.y);
  pointers.set(event.pointerId, now);
  drawByHand(svg);
});

for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => pointers.delete(event.pointerId));
addEventListener("dragstart", (event) => event.target.closest?.("[data-board]") && event.preventDefault());

addEventListener("wheel", (event) => {
  const svg = event.target.closest?.("[data-board]");
  if (!svg) return;
  event.preventDefault();
  zoomAt(svg, Math.exp(-clamp(event.deltaY, -100, 100) / 400), event.clientX, event.clientY);
  drawByHand(svg);
}, { passive: false });

addEventListener("click", (event) => {
  if (dragged && event.detail && event.target.closest("[data-board]")) { // the end of a drag is no tap
    event.preventDefault();
    event.stopPropagation();
  }
  const zoom = event.target.closest("[data-zoom]")?.dataset.zoom;
  if (!zoom) return;
  Object.assign(view, zoom === "fit" ? wholeBoard(board()) : { scale: view.scale * Number(zoom) });
  drawByHand(board());
}, true);

addEventListener("keydown", (event) => {
  const svg = event.target.closest?.("[data-board]");
  const step = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key];
  const factor = { "+": 1.3, "=": 1.3, "-": 1 / 1.3 }[event.key];
  if (!svg || !(step || factor) || (step && gripped(event)) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (step) pan(...step);
  else view.scale *= factor;
  drawByHand(svg);
});

export function showSpot(x, y) {
  const room = 60 / unit(board());
  reveal(board(), [x - room, y - room, x + room, y + room]);
  drawByHand(board());
}

addEventListener("focusin", (event) => {
  const spot = event.target.dataset?.spot;
  if (spot && event.target.matches(":focus-visible")) showSpot(...numbers(spot));
});
