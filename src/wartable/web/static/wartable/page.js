// Links and forms work without this file. With it they update the page in place, and so does the game.

import "../hexes/hexes.js";
import { showTable } from "../tabletop/table.js";
import { showLatestAttack } from "./attacks.js";
import { showBoard } from "./board.js";
import { copyFrom } from "./copy.js";
import "./dice.js";
import { dropSentDraft, restoreDrafts } from "./drafts.js";
import { showFault } from "./faults.js";
import { showFlowingBoard } from "./flowing.js";
import { showGauges } from "./gauge.js";
import { showGuide } from "./guide.js";
import { showHouseRules } from "./house_rules.js";
import { listen } from "./live.js";
import { guardEveryButton, guardLastTap } from "./mistaps.js";
import { morph } from "./morph.js";
import "./numbers.js";
import { previewFile } from "./preview.js";
import { makeRoom, placeToast } from "./room.js";
import "./rules.js";
import "./skip.js";
import { notePlaces, slide } from "./slides.js";

const DOUBLE_TAP_MS = 350;
const TOAST_MS = 3_500;
const PATIENCE_MS = 15_000;
const REPLAY_MS = 1_200;

const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const here = () => location.pathname + location.search;
const questionOn = (page) => page.querySelector(".status.mine .prompt")?.textContent;
// data-event marks where a page shows what has just happened. Another player's doing brings it into view.
const eventOn = (page) => page.querySelector("[data-event]")?.dataset.event;
const sheetsOf = (page) => [...page.querySelectorAll("link[rel=stylesheet]")].map((link) => link.getAttribute("href"));

let latestRequest = 0;
let underWay = 0; // the user's own requests; a live update waits for them
let announced = 0;
let remarks = 0; // of table talk, as announced
let toastTimer = null;
let replayTimer = null;
let shown = here();
let wasAway = false; // hidden or cut off, since the page was last known to be up to date

const lacksTalk = () => remarks > Number(document.body.dataset.talk);

function toast(text) {
  byId("toast").textContent = text;
  placeToast();
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), TOAST_MS);
}

function playOn() {
  const slider = document.querySelector("#slider [type=range]");
  if (slider && underWay < 2 && !slider.matches(":active")) slider.value = slider.defaultValue;
  const next = document.querySelector("[data-next]")?.dataset.next;
  clearTimeout(replayTimer);
  if (next && !document.hidden) replayTimer = setTimeout(() => underWay || act(next, { replace: true }), REPLAY_MS);
}

function settle(moves = []) {
  restoreDrafts();
  showTable();
  showLatestAttack();
  showGauges();
  showGuide();
  showHouseRules();
  makeRoom();
  showBoard(moves);
  placeToast();
  moves.forEach(slide);
  showFault();
  for (const time of document.querySelectorAll("time")) {
    const when = new Date(time.dateTime);
    const today = when.toDateString() === new Date().toDateString();
    const year = when.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    const [day, hour] = [{ day: "numeric", month: "short", year }, { hour: "2-digit", minute: "2-digit", hourCycle: "h23" }];
    time.textContent = when.toLocaleString([], today ? hour : "exact" in time.dataset ? { ...day, ...hour } : day);
  }
  playOn();
  wasAway ||= document.hidden;
  const { home, still } = document.body.dataset;
  listen(home && still === undefined && `${home}events`, (seq, interrupted, said = 0) => {
    announced = seq ?? 0;
    remarks = said;
    wasAway = seq === null || (wasAway && seq !== Number(document.body.dataset.seq));
    if (!underWay && (interrupted || lacksTalk() || seq !== Number(document.body.dataset.seq))) load(here(), { live: true }).catch(() => {});
  });
}

async function load(url, { live = false, replace = false, body = null } = {}) {
  const request = ++latestRequest;
  const headers = wasAway || byId("news") ? {} : { "Wartable-Keeping-Up": "yes" };
  const response = await fetch(url, { method: body ? "POST" : "GET", body, headers, signal: AbortSignal.timeout?.(PATIENCE_MS) });
  if (body && response.ok) dropSentDraft();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (request !== latestRequest || (live && response.status >= 500)) return response;

  const { pathname, search } = new URL(response.url);
  const [address, newPage] = [pathname + search, pathname !== new URL(shown, location).pathname];
  if (!sheetsOf(page).every((sheet) => sheetsOf(document).includes(sheet))) {
    location.assign(address);
    return response;
  }
  if (address !== here()) history[replace ? "replaceState" : "pushState"](null, "", address);
  const lasting = byId("notice").querySelector("button") ? ["notice", "toast"] : ["toast"]; // a refusal stays
  if (live) for (const id of lasting) page.getElementById(id)?.replaceWith(byId(id).cloneNode(true));
  const moved = address !== shown && !replace && !(document.querySelector("[data-stay]") && !newPage);
  if (newPage || (moved && !document.querySelector("[data-board]"))) byId("main").remove();
  const [asked, happened] = [questionOn(document), eventOn(document)];
  const movesSince = notePlaces();
  morph(document.body, page.body);
  showFlowingBoard();
  document.title = page.title;
  shown = address;
  wasAway = false;
  if (moved) {
    scrollTo(0, 0);
    document.querySelector(".menu")?.removeAttribute("open");
  }
  if ((moved || body) && document.activeElement === document.body) {
    (document.querySelector("#panel[tabindex]") ?? byId("main")).focus({ preventScroll: true });
  }
  if (live && eventOn(document) && eventOn(document) !== happened) {
    document.querySelector("[data-event]").scrollIntoView({ block: "nearest" });
  }
  settle(!newPage || document.querySelector(".replay") ? movesSince() : []);
  if (!live) requestAnimationFrame(guardLastTap); // once the page has scrolled
  else if (asked && asked !== questionOn(document)) guardEveryButton();
  return response;
}

async function act(url, options) {
  underWay += 1;
  root.classList.add("loading");
  try {
    return await load(url, options);
  } catch {
    const text = "The referee can't be reached. Check the Wi-Fi, and try again.";
    byId("notice").replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
    makeRoom();
    return null;
  } finally {
    underWay -= 1;
    root.classList.toggle("loading", underWay > 0);
    if (!underWay && (lacksTalk() || announced > Number(document.body.dataset.seq))) load(here(), { live: true }).catch(() => {});
  }
}

async function submit(form, submitter) {
  const question = submitter?.dataset.confirm;
  if (root.classList.contains("busy") || (question && !confirm(question))) return;
  const body = new FormData(form);
  if (submitter?.name) body.append(submitter.name, submitter.value);
  root.classList.add("busy");
  const pause = new Promise((resume) => setTimeout(resume, DOUBLE_TAP_MS));
  const response = await act(form.getAttribute("action") ?? here(), { body });
  if (response?.ok) {
    form.reset();
    showGauges();
    showHouseRules();
    const isSaved = response.redirected && form.matches("#editor"); // which the top of the page says
    if (isSaved || String(body.getAll("_order")).includes('"_then"')) scrollTo(0, 0);
    if (body.has("_order") && document.body.dataset.latest) toast(document.body.dataset.latest);
  }
  await pause;
  root.classList.remove("busy");
}

function search(form) {
  act(`${location.pathname}?${new URLSearchParams(new FormData(form))}`, { replace: true });
}

addEventListener("submit", (event) => {
  const form = event.target;
  if ("plain" in form.dataset) {
    const question = event.submitter?.dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
    return;
  }
  event.preventDefault();
  if (form.method === "post") submit(form, event.submitter);
  else if ("live" in form.dataset) search(form);
  else act(`${location.pathname}?${new URLSearchParams(new FormData(form))}`);
});

addEventListener("input", ({ target }) => target.form && "live" in target.form.dataset && search(target.form));

addEventListener("change", ({ target }) => target.matches("#setup [type=file]") && previewFile(target));

addEventListener("change", ({ target }) => {
  if (!target.matches("[data-sends]") || !target.value) return;
  target.form.setAttribute("aria-busy", "true");
  target.form.requestSubmit();
});

addEventListener("click", (event) => {
  const within = (selector) => event.target.closest(selector);
  const href = within("a[href]")?.getAttribute("href");
  const home = document.body.dataset.home;
  if (!within(".menu")) document.querySelector(".menu")?.removeAttribute("open");
  if (within("[data-presses]")) {
    event.preventDefault();
    byId(within("[data-presses]").dataset.presses).click();
  } else if (within("[data-dismiss]")) {
    byId("notice").replaceChildren();
    makeRoom();
  } else if (within("[data-back]")) {
    history.length > 1 ? history.back() : location.assign("/");
  } else if (within("[data-copy]")) {
    const copied = copyFrom(within(".link-to-copy").querySelector("input"));
    toast(copied ? "The link is copied." : "The link is selected: copy it by hand.");
  } else if (within("[data-select]")) {
    event.target.select();
  } else if (home && href?.startsWith(home) && !within("[download]") && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    act(href, { replace: Boolean(within("[data-stay], [data-in-place]")) });
  }
});

addEventListener("popstate", () => (underWay || here() !== shown) && act(here()));
addEventListener("pageshow", (event) => event.persisted && act(here()));
addEventListener("pagehide", () => listen(null));
addEventListener("resize", makeRoom);
document.addEventListener("visibilitychange", () => settle());
settle();
