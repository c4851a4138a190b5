// Pointers and arrow keys on the table, as [x, y] in inches with y up.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const grips = new Map();
let held = null;
let wasHeld = false;

export const byId = (id) => document.getElementById(id);
export const table = () => document.querySelector(".tabletop > svg");
export const tableSize = () => table().dataset.board.split(" ").map(Number);
export const drawn = (...points) => points.map(([x, y]) => `${x} ${tableSize()[1] - y}`).join(" ");
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const rounded = (point) => point.map((value) => Number(value.toFixed(2)));
export const onTable = (point) => rounded(point.map((value, axis) => clamp(value, 0, tableSize()[axis])));

// Rounded up, so that what is out of reach never reads as within it.
export const inInches = (length) => `${(Math.ceil(Math.max(length * 10 - 1e-6, 0)) / 10).toFixed(1)}″`;

// As many copies of a blank as are wanted. Those already there stay, and so keep the focus.
export function copies(id, blank, count) {
  const group = byId(id);
  while (group.children.length > count) group.lastElementChild.remove();
  while (group.children.length < count) group.append(byId("blanks").querySelector(blank).cloneNode(true));
  return [...group.children];
}

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

function pointOf({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(table().getScreenCTM().inverse());
  return [x, tableSize()[1] - y];
}

// For elements with data-grip="name". `take(point, element)` returns what to do with each later point of the drag,
// `drop()` ends it, and `nudge(step, element)` answers an arrow key.
export const grip = (name, handlers) => grips.set(name, handlers);

// A click on the table that ended no drag and followed no link.
export function onTap(act) {
  addEventListener("click", (event) => {
    if (!wasHeld && table()?.contains(event.target) && !event.target.closest("a")) act(pointOf(event));
  });
}

addEventListener("pointerdown", (event) => {
  if (held) return;
  const element = event.target.closest?.("[data-grip]");
  wasHeld = Boolean(element);
  if (!element || event.button) return;
  const { take, drop } = grips.get(element.dataset.grip);
  held = { id: event.pointerId, drop, follow: take(pointOf(event), element) };
  table().setPointerCapture(event.pointerId);
});

addEventListener("pointermove", (event) => event.pointerId === held?.id && table() && held.follow(pointOf(event)));

for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, (event) => {
    if (event.pointerId !== held?.id) return;
    const { drop } = held;
    held = null;
    if (table()) drop?.();
  });
}

addEventListener("keydown", (event) => {
  const [handlers, arrow] = [grips.get(event.target.dataset?.grip), ARROWS[event.key]];
  if (!handlers?.nudge || !arrow || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  handlers.nudge(arrow.map((way) => (event.shiftKey ? way : way / 4)), event.target);
  handlers.drop?.();
});
