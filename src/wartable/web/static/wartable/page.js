// Links and forms work without this file. With it they update the page in place, and so does the game.

import { showTable } from "../tabletop/table.js";
import { showBoard } from "./board.js";
import { showFault } from "./faults.js";
import { showGauges } from "./gauge.js";
import { listen } from "./live.js";
import { morph } from "./morph.js";

const DOUBLE_TAP_MS = 350;
const TOAST_MS = 3_500;
const PATIENCE_MS = 15_000;

const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const here = () => location.pathname + location.search;
const sheetsOf = (page) => [...page.querySelectorAll("link[rel=stylesheet]")].map((link) => link.getAttribute("href"));

let latestRequest = 0;
let underWay = 0; // the user's own requests; a live update waits for them
let announced = 0;
let toastTimer = null;
let shown = here();

function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), TOAST_MS);
}

function settle() {
  showTable();
  showBoard();
  showGauges();
  showFault();
  for (const time of document.querySelectorAll("time")) {
    const when = new Date(time.dateTime);
    const today = when.toDateString() === new Date().toDateString();
    time.textContent = when.toLocaleString([], today ? { timeStyle: "short", hour12: false } : { day: "numeric", month: "short" });
  }
  const home = document.body.dataset.home;
  listen(home && `${home}events`, (seq) => {
    announced = seq ?? 0;
    if (!underWay && seq !== Number(document.body.dataset.seq)) load(here(), { live: true }).catch(() => {});
  });
}

async function load(url, { live = false, replace = false, body = null } = {}) {
  const request = ++latestRequest;
  const response = await fetch(url, { method: body ? "POST" : "GET", body, signal: AbortSignal.timeout?.(PATIENCE_MS) });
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
  morph(document.body, page.body);
  document.title = page.title;
  shown = address;
  if (moved) {
    scrollTo(0, 0);
    document.querySelector(".menu")?.removeAttribute("open");
    if (document.activeElement === document.body) byId("main").focus({ preventScroll: true });
  }
  settle();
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
    return null;
  } finally {
    underWay -= 1;
    root.classList.toggle("loading", underWay > 0);
    if (!underWay && announced > Number(document.body.dataset.seq)) load(here(), { live: true }).catch(() => {});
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
    if (String(body.getAll("_order")).includes('"_then"')) scrollTo(0, 0);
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
  if ("plain" in form.dataset) return;
  event.preventDefault();
  if (form.method === "post") submit(form, event.submitter);
  else if ("live" in form.dataset) search(form);
  else act(`${location.pathname}?${new URLSearchParams(new FormData(form))}`);
});

addEventListener("input", ({ target }) => target.form && "live" in target.form.dataset && search(target.form));

addEventListener("click", (event) => {
  const within = (selector) => event.target.closest(selector);
  const href = within("a[href]")?.getAttribute("href");
  const home = document.body.dataset.home;
  if (within("[data-presses]")) {
    event.preventDefault();
    byId(within("[data-presses]").dataset.presses).click();
  } else if (within("[data-dismiss]")) {
    byId("notice").replaceChildren();
  } else if (within("[data-back]")) {
    history.length > 1 ? history.back() : location.assign("/");
  } else if (within("[data-select]")) {
    event.target.select();
  } else if (home && href?.startsWith(home) && !within("[download]") && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    act(href, { replace: Boolean(within("[data-stay]")) });
  }
});

addEventListener("popstate", () => here() !== shown && act(here()));
addEventListener("pageshow", (event) => event.persisted && act(here()));
addEventListener("pagehide", () => listen(null));
document.addEventListener("visibilitychange", settle);
settle();
