// A guided game's card lists the taps of its lesson. Say the last one that can be made, and highlight its control.

const isDrawn = (control) => control.getClientRects().length && !control.closest("details:not([open]) > :not(summary)");
const find = (selector) => selector && [...document.querySelectorAll(selector)].find(isDrawn);

let pointedAt = "";

function bringIntoView(control) {
  const { left, top, width, height } = control.getBoundingClientRect();
  const isInSight = [top + 2, top + height - 2].every((y) => control.contains(document.elementFromPoint(left + width / 2, y)));
  if (!isInSight && !control.closest("svg")) control.scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function showGuide() {
  const card = document.getElementById("coach");
  for (const old of document.querySelectorAll("[data-pointed]")) old.removeAttribute("data-pointed");
  const tap = card && JSON.parse(card.dataset.taps).findLast(({ control }) => find(control));
  if (!tap) return;
  const control = find(tap.control);
  document.getElementById("coach-says").textContent = tap.words;
  control.setAttribute("data-pointed", "");
  if (!control.hasAttribute("aria-describedby")) control.setAttribute("aria-describedby", "coach-says");
  const now = `${document.body.dataset.seq} ${tap.control}`;
  if (now !== pointedAt) requestAnimationFrame(() => bringIntoView(control));
  pointedAt = now;
}

// A tick or a fold may bring on the next tap without a new page.
addEventListener("click", () => requestAnimationFrame(showGuide));
