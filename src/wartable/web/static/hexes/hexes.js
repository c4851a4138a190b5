// Picking a hex on an <svg data-hexes="columns rows" data-pick="address">, by a tap or with the arrow keys and Enter.
// data-pickable lists the hexes that can be picked, if not all can. The figures are those of grid.py.

import { showSpot } from "../wartable/board.js";

const [COLUMN, ROW, RADIUS] = [45, 52, 30];
const NEAR_MISS_PIXELS = 32; // from the centre of a hex
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let cursor = null;

const byId = (id) => document.getElementById(id);
const numbers = (text) => text.split(" ").map(Number);
const centre = ([column, row]) => [RADIUS + COLUMN * (column - 1), ROW * row - ((column % 2) * ROW) / 2];
const nameOf = (hex) => hex.map((number) => String(number).padStart(2, "0")).join("");
const isOn = (svg, hex) => numbers(svg.dataset.hexes).every((most, axis) => hex[axis] >= 1 && hex[axis] <= most);
const isPickable = (svg, hex) => isOn(svg, hex) && (!svg.dataset.pickable || svg.dataset.pickable.includes(nameOf(hex)));

function hexAt(clientX, clientY) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(byId("hexes").getScreenCTM().inverse());
  const left = Math.floor((x - RADIUS) / COLUMN) + 1;
  const [one, other] = [left, left + 1].map((column) => [column, Math.round(y / ROW + (column % 2) / 2)]);
  const away = (hex) => Math.hypot(centre(hex)[0] - x, centre(hex)[1] - y);
  return away(one) < away(other) ? one : other;
}

// Where hexes are smaller than a finger, a tap beside those that can be picked means the nearest of them.
function hexMeant(svg, clientX, clientY) {
  const tapped = hexAt(clientX, clientY);
  if (!svg.dataset.pickable || isPickable(svg, tapped)) return tapped;
  const toScreen = byId("hexes").getScreenCTM();
  const away = (hex) => {
    const { x, y } = new DOMPoint(...centre(hex)).matrixTransform(toScreen);
    return Math.hypot(x - clientX, y - clientY);
  };
  const pickable = svg.dataset.pickable.split(" ").map((name) => [name.slice(0, 2), name.slice(2)].map(Number));
  const nearest = pickable.reduce((one, other) => (away(other) < away(one) ? other : one));
  return away(nearest) <= NEAR_MISS_PIXELS ? nearest : tapped;
}

function pick(svg, hex) {
  if (!isPickable(svg, hex)) return;
  byId("hex-pick").setAttribute("href", svg.dataset.pick + nameOf(hex));
  byId("hex-pick").click();
}

function firstCursor(svg) {
  const box = svg.getBoundingClientRect();
  const chosen = svg.querySelector(".hex-token.chosen .halo")?.getBoundingClientRect() ?? box;
  const hex = hexAt(chosen.x + chosen.width / 2, chosen.y + chosen.height / 2);
  return isOn(svg, hex) ? hex : [1, 1];
}

addEventListener("click", (event) => {
  const svg = event.target.closest("[data-pick]");
  if (svg && !event.target.closest("a[href], [data-presses]")) pick(svg, hexMeant(svg, event.clientX, event.clientY));
});

addEventListener("keydown", (event) => {
  const [svg, step] = [event.target, STEPS[event.key]];
  if (!svg.dataset?.pick || !(step || event.key === "Enter") || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  event.stopPropagation(); // or the board would pan too
  if (!byId("hex-cursor").hasAttribute("transform")) cursor = firstCursor(svg);
  else if (!step) return pick(svg, cursor);
  const next = cursor.map((number, axis) => number + (step?.[axis] ?? 0));
  if (isOn(svg, next)) cursor = next;
  byId("hex-cursor").setAttribute("transform", `translate(${centre(cursor)})`);
  byId("hex-readout").textContent = `Hex ${nameOf(cursor)}${isPickable(svg, cursor) ? "" : ", which can't be picked"}`;
  showSpot(...centre(cursor));
}, true);
