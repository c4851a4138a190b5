// The map editor. The nodes and routes live as JSON in the form's `drawing`; this draws them and writes each change back.

import { apart, byId, clamp, copies, grip, minus, onTap, plus, rounded, set } from "../tabletop/grips.js";
import { showBoard } from "../wartable/board.js";
import { keepDraft } from "../wartable/drafts.js";
import { uploadPicture } from "./picture.js";

const MOST_NODES = 400;
const DRAG_PIXELS = 6;
const THUMB_PIXELS = 24; // a drag that ends this near to a node ends on it
const ROOM_PIXELS = 90; // of the board's side, for each pin in a row
const NUDGE_PIXELS = 16;
const CHECK_AFTER_MS = 300;
const BLANK = '{"nodes": [], "routes": [], "size": [1000, 1000]}';
const FIELDS = ["name", "type", "terrain"];

let drawing = null;
let chosen = null; // the index of a node
let atFault = "";
let checking = null;
let unsaved = false;

const input = (name) => byId("editor").elements[name];
const board = () => byId("map-editor");
const tapping = () => input("_tap").value;
const spot = (node) => [node.x, node.y];
const southward = ([x, y]) => [x, drawing.size[1] - y]; // grips count y up
const pixel = () => 1 / board().getScreenCTM().a;
const indexOf = (element) => [...byId("map-nodes").children].indexOf(element);

function promptFor(node) {
  if (tapping() === "draw") return node ? "Tap for the next node, or drag a route" : "Tap the map to add a node";
  if (tapping() === "link") return node ? `Tap a node to link or unlink ${node.name}` : "Tap a node, then another";
  return "Tap a node to edit it, or drag it";
}

function draw() {
  const { nodes, routes } = drawing;
  const isBlamed = (name) => !name || [..." ,."].some((after) => atFault.includes(` ${name}${after}`));
  board().style.setProperty("--room", Math.max(...drawing.size) / Math.sqrt(nodes.length || 1) / ROOM_PIXELS);
  copies("map-nodes", ".site", nodes.length).forEach((element, index) => {
    const { name, type, x, y } = nodes[index];
    set(element, { tabindex: 0, role: "button", "data-grip": "site", "aria-label": name, "aria-pressed": index === chosen });
    set(element, { transform: `translate(${x} ${y})`, "data-spot": `${x} ${y}` });
    element.classList.toggle("base", type === "MB");
    element.classList.toggle("at-fault", isBlamed(name.trim()));
    set(element.querySelector("use"), { href: `/static/nachtfalke/icons.svg#${type}` });
    element.querySelector("text").textContent = name;
  });
  const d = routes.map(([start, end]) => `M${spot(nodes[start])}L${spot(nodes[end])}`).join("");
  for (const path of board().querySelectorAll("[data-routes]")) set(path, { d });
  byId("map-prompt").textContent = promptFor(nodes[chosen]);
  byId("map-fault").textContent = nodes.length > 1 ? atFault : "";
}

// The server checks the map as it would on saving, and says what it finds.
function check() {
  clearTimeout(checking);
  const mine = (checking = setTimeout(async () => {
    const body = new FormData(byId("editor"));
    body.append("_check", "1");
    const answer = await fetch(location.href, { method: "POST", body }).then((got) => got.json()).catch(() => null);
    if (mine !== checking || !board()) return;
    atFault = answer?.fault ?? "";
    byId("map-verdict").textContent = answer ? (answer.fault ?? `${answer.gist}.`) : "The referee can't be reached to check the map.";
    byId("map-verdict").classList.toggle("bad", !answer?.gist);
    draw();
  }, CHECK_AFTER_MS));
}

function save() {
  unsaved = true;
  atFault = ""; // until it is checked again
  input("drawing").value = JSON.stringify(drawing);
  keepDraft(byId("editor"), input("drawing"));
  draw();
  check();
}

function choose(index) {
  chosen = index;
  byId("map-node").disabled = index === null;
  input("_name").value = "";
  for (const type of input("_type")) type.checked = false;
  if (index !== null) for (const field of FIELDS) input(`_${field}`).value = drawing.nodes[index][field];
  draw();
}

function move(node, point) {
  [node.x, node.y] = rounded(point.map((value, axis) => clamp(value, 1, drawing.size[axis] - 1)));
}

// The first is a base. Later ones are small cities, with a route from the chosen node and its terrain.
function add(point) {
  const { nodes } = drawing;
  if (nodes.length >= MOST_NODES) return;
  let number = nodes.length + 1;
  while (nodes.some(({ name }) => name === `Node ${number}`)) number += 1;
  const node = { name: `Node ${number}`, type: nodes.length ? "SC" : "MB", terrain: nodes.at(chosen ?? -1)?.terrain ?? "plains" };
  move(node, point);
  if (chosen !== null) drawing.routes.push([chosen, nodes.length]);
  choose(nodes.push(node) - 1);
  save();
}

function linkOrUnlink(start, end) {
  const others = drawing.routes.filter((route) => !(route.includes(start) && route.includes(end)));
  if (start !== end) drawing.routes = others.length < drawing.routes.length ? others : [...others, [start, end]];
  save();
}

// A second tap on the chosen node lets go of it, so that the next one starts without a route.
function tap(index) {
  if (tapping() !== "link" || chosen === null) return choose(index === chosen ? null : index);
  linkOrUnlink(chosen, index);
  choose(null);
}

function nearestTo(point) {
  const distances = drawing.nodes.map((node) => apart(spot(node), point));
  return distances.indexOf(Math.min(...distances));
}

// A route that is dragged to another node links or unlinks the two. One that ends in the open adds a node there.
function endRoute(start, point) {
  const end = nearestTo(point);
  choose(start);
  if (apart(spot(drawing.nodes[end]), point) > THUMB_PIXELS * pixel()) return add(point);
  linkOrUnlink(start, end);
  choose(end);
}

function dropNode() {
  const renumbered = (route) => route.map((end) => end - (end > chosen));
  drawing.nodes.splice(chosen, 1);
  drawing.routes = drawing.routes.filter((route) => !route.includes(chosen)).map(renumbered);
  choose(null);
  save();
}

// Scale the nodes with the board, so that they keep their bearings and stay on it.
function resize(size) {
  const scale = Math.min(...size.map((side, axis) => side / drawing.size[axis]));
  const [from, to] = [drawing.size, size].map((sides) => sides.map((side) => side / 2));
  drawing.size = size;
  for (const node of drawing.nodes) move(node, plus(to, minus(spot(node), from).map((way) => way * scale)));
}

function setPicture(choice, size) {
  input("picture").value = choice;
  keepDraft(byId("editor"), input("picture"));
  resize(size);
  save();
  show();
}

function show() {
  drawing = JSON.parse(input("drawing").value || BLANK);
  const [width, height] = drawing.size;
  const picture = input("picture").value;
  for (const part of board().querySelectorAll("[data-whole]")) set(part, { width, height });
  if (picture) set(byId("map-picture"), { href: `${board().dataset.pictures}?${picture}` });
  else byId("map-picture").removeAttribute("href");
  byId("drop-picture").disabled = !picture;
  Object.assign(board().dataset, { board: `${width} ${height}`, start: `0 0 ${width} ${height}`, shown: "" });
  choose(null);
  check();
  showBoard();
}

let held = null; // the index of the node that a finger is on, and the point that it has been dragged to

grip("site", {
  take(from) {
    const index = nearestTo(southward(from)); // thumb-sized pins overlap
    const node = drawing.nodes[index];
    const offset = minus(spot(node), southward(from));
    held = { index, to: null };
    return (later) => {
      if (!held.to && apart(later, from) < DRAG_PIXELS * pixel()) return;
      held.to = southward(later);
      if (tapping() !== "choose") return set(byId("map-sketch"), { d: `M${spot(node)}L${held.to}` });
      if (chosen !== index) choose(index);
      move(node, plus(held.to, offset));
      save();
    };
  },
  drop() {
    byId("map-sketch").removeAttribute("d");
    if (held && !held.to) tap(held.index);
    else if (held && tapping() !== "choose") endRoute(held.index, held.to);
    held = null;
  },
  nudge([east, north], element) {
    const node = drawing.nodes[indexOf(element)];
    move(node, plus(spot(node), [east, -north].map((way) => way * NUDGE_PIXELS * pixel())));
    save();
  },
});

onTap((point) => board() && (tapping() === "draw" ? add(southward(point)) : choose(null)));

addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !board()) return;
  const { x, y, width, height } = board().viewBox.baseVal;
  if (event.target.matches(".site")) tap(indexOf(event.target));
  else if (event.target === board() && tapping() === "draw") add([x + width / 2, y + height / 2]);
  else if (event.target === input("_name")) event.preventDefault(); // it would save the map
});

addEventListener("input", ({ target }) => {
  if (!board()) return;
  if (target.name === "_tap") choose(null);
  const field = FIELDS.find((each) => target.name === `_${each}`);
  if (!field || chosen === null) return;
  drawing.nodes[chosen][field] = target.value;
  save();
});

addEventListener("focusin", ({ target }) => board() && target === input("_name") && target.select());

addEventListener("click", ({ target }) => {
  if (target.id === "drop-node" && confirm(`Delete ${drawing.nodes[chosen].name} and its routes?`)) dropNode();
  if (target.id === "drop-picture") setPicture("", JSON.parse(BLANK).size);
});

addEventListener("change", async ({ target }) => {
  if (target.id !== "picture-file" || !target.files.length) return;
  byId("picture-trouble").textContent = "";
  try {
    setPicture(...(await uploadPicture(target.files[0], board().dataset.pictures, input("csrfmiddlewaretoken").value)));
  } catch (error) {
    byId("picture-trouble").textContent = error.message;
  }
  target.value = "";
});

// Saving morphs the page into the server's, which is blank, and then resets the form.
addEventListener("boarddrawn", () => board() && !("shown" in board().dataset) && show());
addEventListener("reset", () => {
  unsaved = false;
  setTimeout(() => board() && choose(null));
});
addEventListener("beforeunload", (event) => unsaved && board() && event.preventDefault());
show();
