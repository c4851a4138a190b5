// Pan and zoom for an <svg data-board="width height">: drag, pinch, wheel, buttons and arrow keys.
// data-focus="x0 y0 x1 y1" is brought into view whenever it changes, zooming in to data-focus-scale if it fits.
// What has data-grip handles its own drags and keys.
// A board drawn in large units says with data-unit how many pixels one is at ordinary zoom, and is told by --pixel
// how many units a pixel is now.

const DRAG_PIXELS = 7;
const MAX_SCALE = 3;

let view = null; // the centre in board units, and pixels per unit
let focus = null;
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

function draw(svg) {
  const whole = wholeBoard(svg);
  view.scale = clamp(view.scale, whole.scale * 0.8, Math.max(MAX_SCALE * unit(svg), whole.scale));
  view.x = clamp(view.x, 0, whole.x * 2);
  view.y = clamp(view.y, 0, whole.y * 2);
  const [width, height] = [svg.clientWidth / view.scale, svg.clientHeight / view.scale];
  svg.setAttribute("viewBox", `${view.x - width / 2} ${view.y - height / 2} ${width} ${height}`);
  if (svg.dataset.unit) svg.style.setProperty("--pixel", 1 / view.scale);
  svg.dispatchEvent(new Event("boarddrawn", { bubbles: true }));
}

// Move, and if need be zoom out, as little as it takes to show the box.
function reveal(svg, [x0, y0, x1, y1]) {
  view.scale = Math.min(view.scale, svg.clientWidth / (x1 - x0), svg.clientHeight / (y1 - y0));
  const [reachX, reachY] = [svg.clientWidth / view.scale / 2, svg.clientHeight / view.scale / 2];
  view.x = clamp(view.x, x1 - reachX, x0 + reachX);
  view.y = clamp(view.y, y1 - reachY, y0 + reachY);
}

export function showBoard() {
  const svg = board();
  if (!svg) return;
  if (view?.of !== svg.dataset.start) {
    view = { ...wholeBoard(svg), of: svg.dataset.start };
    view.scale = Math.max(view.scale, Number(svg.dataset.scale));
    if (view.of) reveal(svg, numbers(view.of));
    focus = null;
  }
  if (svg.dataset.focus && svg.dataset.focus !== focus) {
    view.scale = Math.max(view.scale, Number(svg.dataset.focusScale ?? 0));
    reveal(svg, numbers(svg.dataset.focus));
  }
  focus = svg.dataset.focus;
  draw(svg);
}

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
  draw(svg);
});

for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => pointers.delete(event.pointerId));
addEventListener("dragstart", (event) => event.target.closest?.("[data-board]") && event.preventDefault());
addEventListener("resize", showBoard);

addEventListener("wheel", (event) => {
  const svg = event.target.closest?.("[data-board]");
  if (!svg) return;
  event.preventDefault();
  zoomAt(svg, Math.exp(-clamp(event.deltaY, -100, 100) / 400), event.clientX, event.clientY);
  draw(svg);
}, { passive: false });

addEventListener("click", (event) => {
  if (dragged && event.detail && event.target.closest("[data-board]")) { // the end of a drag is no tap
    event.preventDefault();
    event.stopPropagation();
  }
  const zoom = event.target.closest("[data-zoom]")?.dataset.zoom;
  if (!zoom) return;
  Object.assign(view, zoom === "fit" ? wholeBoard(board()) : { scale: view.scale * Number(zoom) });
  draw(board());
}, true);

addEventListener("keydown", (event) => {
  const svg = event.target.closest?.("[data-board]");
  const step = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key];
  const factor = { "+": 1.3, "=": 1.3, "-": 1 / 1.3 }[event.key];
  if (!svg || !(step || factor) || (step && gripped(event)) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (step) pan(...step);
  else view.scale *= factor;
  draw(svg);
});

export function showSpot(x, y) {
  const room = 60 / unit(board());
  reveal(board(), [x - room, y - room, x + room, y + room]);
  draw(board());
}

addEventListener("focusin", (event) => {
  const spot = event.target.dataset?.spot;
  if (spot && event.target.matches(":focus-visible")) showSpot(...numbers(spot));
});
