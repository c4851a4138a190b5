// The editor of a set of house rules: its search, its marks on changed figures, and resetting one.

const byId = (id) => document.getElementById(id);
const plain = (text) => text.toLowerCase().replace(/['’]/g, "");
const groups = () => [...document.querySelectorAll(".figure-group")];
const rowsOf = (group) => [...group.querySelectorAll(".figure-row")];
const wanted = () => plain(byId("figure-search").value).split(/\s+/).filter(Boolean);
const isSearching = () => wanted().length > 0 || byId("changed-only").checked;

function markChanges(group) {
  for (const row of rowsOf(group)) {
    const { value, validity } = row.querySelector("input");
    row.classList.toggle("changed", validity.badInput || (value !== "" && Number(value) !== Number(row.dataset.usual)));
  }
  const count = group.querySelectorAll(".changed").length;
  Object.assign(group.querySelector("mark"), { hidden: !count, textContent: `${count} changed` });
}

// A word fits the start of a word, and a number all of a number. A figure at fault always shows.
function fits(row, title) {
  const words = plain(`${title} ${row.querySelector("label").firstChild.textContent}`).split(/[\s,:]+/);
  const has = (part) => words.some((word) => (/^\d+$/.test(part) ? word === part : word.startsWith(part)));
  const isWanted = wanted().every(has) && (!byId("changed-only").checked || row.matches(".changed"));
  return isWanted || row.querySelector("[aria-invalid], :invalid") !== null;
}

function search() {
  for (const group of groups()) {
    const title = group.querySelector("summary span").textContent;
    for (const row of rowsOf(group)) row.hidden = !fits(row, title);
    group.hidden = rowsOf(group).every((row) => row.hidden);
    group.open = isSearching() || group.querySelector(".changed") !== null;
  }
  byId("no-figures").hidden = groups().some((group) => !group.hidden);
}

export function showHouseRules() {
  groups().forEach(markChanges);
  if (byId("figure-search") && isSearching()) search();
}

addEventListener("input", ({ target }) => {
  if (target.closest(".figure-search")) search();
  const row = target.closest(".figure-row");
  if (!row) return;
  target.removeAttribute("aria-invalid");
  row.querySelector(".field-error")?.remove();
  markChanges(row.closest(".figure-group"));
});

addEventListener("click", ({ target }) => {
  const row = target.closest("[data-resets]")?.closest(".figure-row");
  if (!row) return;
  const field = row.querySelector("input");
  field.value = row.dataset.usual;
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
