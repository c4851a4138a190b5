// What is typed into a form is kept in this browser tab's storage, and put back whenever that form shows again.
// A draft belongs to one seat of one game, or to one of the host's pages. It goes when its form is accepted, or when
// the game comes to another stage. A field whose starting value has changed since is left as the server drew it.
//
// On a field: data-draft names it, where its name can shift; data-unkept keeps it out of storage.
// On a form: data-grows says that the server adds rows to it, or redraws it. It does so when a field with data-redraws changes.
// data-one-draft gives a form the same draft whatever the address's query.

import { unfold } from "./faults.js";
import { showGauges } from "./gauge.js";
import { morph } from "./morph.js";

const PREFIX = "draft ";
const UNKEPT = ["password", "file", "hidden", "submit", "button"];

const filledFor = new WeakMap(); // a field, and the key of the draft that it has been given
let sentKey = null;

const isTick = (field) => ["checkbox", "radio"].includes(field.type);
const isPosted = (form) => form?.getAttribute("method") === "post";
const isKept = (field) => field.name && !UNKEPT.includes(field.type) && !("unkept" in field.dataset) && !field.readOnly;
const fieldsOf = (form) => [...form.elements].filter((field) => isKept(field) || field.dataset.draft);
const idOf = (field) => field.dataset.draft ?? (isTick(field) ? `${field.name}=${field.value}` : field.name);
const valueOf = (field) => (isTick(field) ? field.checked : field.value);
const stage = () => document.body.dataset.stage ?? "";
const scope = () => `${PREFIX}${document.body.dataset.home ?? location.pathname} `;

function startOf(field) {
  if (field.type === "hidden") return null;
  if (field.options) return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
  return isTick(field) ? field.defaultChecked : field.defaultValue;
}

// A form is known by its order, or else by what its page is about.
function keyOf(form) {
  const [query, id] = [new URLSearchParams(location.search), form.getAttribute("id")];
  const hidden = [...form.querySelectorAll("[type=hidden]")];
  const order = hidden.find(({ name }) => name === "_order")?.value;
  const asked = "oneDraft" in form.dataset ? [] : [...query.keys()].filter((name) => name !== "saved");
  const about = order ? ["upload"] : id === "setup" ? ["scenario"] : asked;
  const subject = id ?? hidden.filter(({ name }) => !/^(_|csrf)/.test(name)).map(({ value }) => value);
  return scope() + JSON.stringify([subject, order, about.map((name) => query.get(name))]);
}

// A browser may forbid storage, or have none left. The forms then work without it.
function stored(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

const read = (key) => stored((storage) => JSON.parse(storage.getItem(key)));
const write = (key, draft) => stored((storage) => storage.setItem(key, JSON.stringify(draft)));
const drop = (key) => stored((storage) => storage.removeItem(key));
const keysFrom = (start) => (stored(Object.keys) ?? []).filter((key) => key.startsWith(start));

// A script that rewrites a hidden field with data-draft names it here.
export function keepDraft(form, rewritten = null) {
  if (!isPosted(form)) return;
  const key = keyOf(form);
  const fields = read(key)?.fields ?? {};
  for (const field of fieldsOf(form)) {
    const [id, value, start] = [idOf(field), valueOf(field), startOf(field)];
    const changed = field.type === "hidden" ? field === rewritten : value !== start || id in fields;
    if (changed) fields[id] = { start, ...fields[id], value };
  }
  const scenario = new URLSearchParams(location.search).get("scenario");
  if (Object.keys(fields).length) write(key, { fields, stage: stage(), scenario, at: Date.now() });
}

export function dropSentDraft() {
  drop(sentKey);
}

// Ask for the rows that the draft has and the form lacks.
async function grow(form, missing) {
  const body = new FormData(form);
  body.append("_redraw", "1");
  for (const [id, { value }] of missing) if (typeof value === "string") body.append(id, value);
  const text = await fetch(location.href, { method: "POST", body }).then((answer) => answer.text(), () => "");
  const grown = new DOMParser().parseFromString(text, "text/html").querySelector("[data-grows]");
  if (!grown) return;
  morph(form, grown);
  restore(form);
  showGauges();
}

// Gives the draft's entries for which the form has no field, if the form is new on the page.
function restore(form) {
  const key = keyOf(form);
  const [draft, all] = [read(key), fieldsOf(form)];
  const fresh = all.filter((field) => filledFor.get(field) !== key);
  for (const field of fresh) filledFor.set(field, key);
  if (!draft) return [];
  const outdated = fresh.filter((field) => {
    const kept = draft.fields[idOf(field)];
    return kept && kept.start !== startOf(field) && kept.value !== startOf(field);
  });
  for (const field of fresh.filter((each) => outdated.some(({ name }) => name === each.name))) delete draft.fields[idOf(field)];
  write(key, draft);
  for (const field of fresh) {
    const { value } = draft.fields[idOf(field)] ?? {};
    if (value === undefined || value === valueOf(field)) continue;
    if (field.options && ![...field.options].some((option) => option.value === value)) continue;
    field[isTick(field) ? "checked" : "value"] = value;
    unfold(field);
    form.querySelector("[data-restored]")?.removeAttribute("hidden");
    queueMicrotask(() => field.dispatchEvent(new Event("input", { bubbles: true })));
  }
  const shown = new Set(all.map(idOf));
  return fresh.length === all.length ? Object.entries(draft.fields).filter(([id]) => !shown.has(id)) : [];
}

// A link with data-resumes leads to the scenario whose form was last typed in.
function pointAtDraft(link) {
  const url = new URL(link.href);
  const [latest] = keysFrom(`${PREFIX}${url.pathname} `).map(read).sort((a, b) => b.at - a.at);
  if (latest?.scenario) url.searchParams.set("scenario", latest.scenario);
  link.setAttribute("href", url.pathname + url.search);
}

export function restoreDrafts() {
  if (stage()) for (const key of keysFrom(scope())) if (read(key).stage !== stage()) drop(key);
  for (const form of [...document.forms].filter(isPosted)) {
    const missing = restore(form);
    const isStale = [...form.querySelectorAll("select[data-redraws]")].some((field) => field.value !== startOf(field));
    if ((missing.length || isStale) && "grows" in form.dataset) grow(form, missing);
  }
  document.querySelectorAll("[data-resumes]").forEach(pointAtDraft);
}

addEventListener("input", ({ target }) => keepDraft(target.form));
addEventListener("change", ({ target }) => "redraws" in target.dataset && grow(target.form, []));
addEventListener("submit", ({ target }) => (sentKey = keyOf(target)), true);
addEventListener("click", ({ target }) => {
  if (target.closest("[data-ticks]")) setTimeout(() => keepDraft(target.closest("[data-ticks]").form));
  if (!target.closest("[data-afresh]") || !confirm("Throw away what you have typed here?")) return;
  target.form.reset();
  drop(keyOf(target.form));
  location.reload();
});
