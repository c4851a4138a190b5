// The base that a player is moving, and the x, y and heading of its form. The server still judges the move.

import { overlap, placeLabels, within } from "../wartable/labels.js";
import { apart, byId, clamp, drawn, grip, inInches, minus, onTable, onTap, plus, rounded, table } from "./grips.js";

const NAMES = ["x", "y", "heading"];
const SNAP_INCHES = 0.25; // a drag that overshoots a ring or a zone by less stops at it
const STEER_INCHES = 0.3; // a shorter move has no direction to speak of
const DEGREES_A_STEP = 20; // with Shift; a quarter of it without
const HANDLE_DISTANCES = [40, 56, 72, 88, 104, 120]; // pixels

let move = null; // the terms from the server, where the base is now, and whether the player has moved or turned it

const input = (name) => byId(move.form).elements[name];
const origin = () => [move.start.x, move.start.y];
const bearing = ([dx, dy]) => (Math.atan2(dx, dy) * 180) / Math.PI;
const degrees = (angle) => ((Math.round(angle) % 360) + 360) % 360;

function read(property) {
  const [x, y, heading] = NAMES.map((name) => {
    const value = parseFloat(input(name)?.[property]);
    return Number.isFinite(value) ? value : move.start[name];
  });
  return { at: [x, y], heading };
}

function write() {
  [...move.at, move.heading].forEach((value, index) => {
    const field = input(NAMES[index]);
    if (field && parseFloat(field.value) !== value) field.value = value;
  });
}

const shortened = (start, end, inches) => plus(start, minus(end, start).map((part) => (part * inches) / apart(start, end)));

// A zone is a box or a circle. With a margin, the answer is that far inside it.
function nearestIn({ left, bottom, right, top, centre, radius }, point, margin = 0) {
  if (centre) return apart(centre, point) <= radius - margin ? point : shortened(centre, point, radius - margin);
  return [clamp(point[0], left + margin, right - margin), clamp(point[1], bottom + margin, top - margin)];
}

function verdict() {
  const { at, zones, inches } = move;
  if (move.slides) return ["Slide it along the line", false];
  if (zones.length) {
    const inside = zones.some((zone) => apart(at, nearestIn(zone, at)) < 1e-6);
    return [inside ? "In the zone" : "Outside the zone", !inside];
  }
  const far = apart(at, origin());
  if (inches === null) return [inInches(far), false];
  const words = `${inInches(far)} of ${Number(inches.toFixed(2))}″`;
  return far > inches + 1e-6 ? [`Too far: ${words}`, true] : [words, false];
}

// The handle stands as near as it can without lying over a unit.
function placeHandle() {
  const [handle, frame] = [byId("drag-handle"), table().getBoundingClientRect()];
  const bodies = [...table().querySelectorAll(".miniature [data-body]")].map((body) => body.getBoundingClientRect());
  const setAt = (length) => {
    handle.setAttribute("transform", `translate(0 ${-length})`);
    handle.previousElementSibling.setAttribute("d", `M0-6V${10 - length}`);
    return handle.querySelector(".knob").getBoundingClientRect();
  };
  const isClear = (knob) => within(knob, frame) && !bodies.some((body) => overlap(knob, body));
  setAt(HANDLE_DISTANCES.find((length) => isClear(setAt(length))) ?? HANDLE_DISTANCES[0]);
}

function showFollowers() {
  const ticked = new FormData(byId(move.form)).getAll("others[]");
  for (const each of byId("drag").querySelectorAll(".follower")) each.classList.toggle("following", ticked.includes(each.dataset.follower));
}

function draw() {
  const [words, bad] = verdict();
  byId("dragged").setAttribute("transform", `translate(${drawn(move.at)})`);
  for (const part of byId("drag").querySelectorAll(".facing")) part.setAttribute("transform", `rotate(${move.heading})`);
  for (const way of byId("drag").querySelectorAll(".way")) way.setAttribute("points", move.zones.length ? "" : drawn(origin(), move.at));
  for (const id of ["drag-base", "drag-handle"]) byId(id).dataset.spot = drawn(move.at);
  for (const id of ["drag-base", "drag-readout"]) byId(id).classList.toggle("barred-here", bad);
  byId("drag-handle").setAttribute("aria-valuenow", degrees(move.heading));
  byId("drag-readout").textContent = move.turns ? `${words} · facing ${degrees(move.heading)}°` : words;
  showFollowers();
  if (move.turns) placeHandle();
}

function change(changes) {
  if (!move) return;
  Object.assign(move, changes, { touched: true });
  write();
  draw();
  placeLabels(table());
}

function snapped(point) {
  if (move.slides) return rounded(nearestIn(move.zones[0], point));
  const rings = [...move.marks, move.inches].filter(Boolean).map((radius) => ({ centre: origin(), radius }));
  const overshot = [...move.zones, ...rings].find((zone) => {
    const over = apart(point, nearestIn(zone, point));
    return over > 0 && over <= SNAP_INCHES;
  });
  return overshot ? rounded(nearestIn(overshot, point, 0.01)) : point; // inside, even once rounded
}

function moveTo(point) {
  if (!move) return;
  const at = snapped(onTable(point));
  const steers = move.turns && !move.turned && !move.zones.length && apart(at, origin()) > STEER_INCHES;
  change({ at, heading: steers ? degrees(bearing(minus(at, origin()))) : move.heading });
}

const turnTo = (angle) => change({ heading: degrees(angle), turned: true });
const announce = (name) => move && input(name)?.dispatchEvent(new Event("input", { bubbles: true }));

export function showDrag() {
  const terms = byId("drag")?.dataset.terms;
  if (!terms || !byId(JSON.parse(terms).form)) return void (move = null);
  if (move?.terms !== terms) move = { ...JSON.parse(terms), terms };
  move.served = read("defaultValue");
  if (!move.touched) Object.assign(move, move.served);
  write();
  draw();
}

grip("move", {
  take(point) {
    const offset = minus(move?.at ?? point, point);
    return (later) => moveTo(plus(later, offset));
  },
  nudge: (step) => move && moveTo(plus(move.at, step)),
  drop: () => announce("x"),
});

grip("turn", {
  take: () => (point) => move && turnTo(bearing(minus(point, move.at))),
  nudge: ([dx, dy]) => move && turnTo(move.heading + (dx + dy) * DEGREES_A_STEP),
  drop: () => announce("heading"),
});

onTap((point) => {
  moveTo(point);
  announce("x");
});

addEventListener("input", ({ target, isTrusted }) => {
  if (!move || !isTrusted || !NAMES.some((name) => input(name) === target)) return;
  Object.assign(move, read("value"), { touched: true, turned: move.turned || target.name === "heading" });
  draw();
});

addEventListener("change", ({ target }) => move && target.form === byId(move.form) && showFollowers());

export const refitHandle = () => move?.turns && byId("drag-handle") && placeHandle();

addEventListener("reset", ({ target }) => {
  if (!move || target !== byId(move.form)) return;
  Object.assign(move, move.served, { touched: false, turned: false });
  write(); // resetting does nothing to a hidden input
  draw();
});
