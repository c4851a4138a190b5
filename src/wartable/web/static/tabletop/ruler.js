// A tape measure: while its button is down, a drag on the table measures instead of panning.

import { apart, byId, drawn, grip, inInches } from "./grips.js";

let out = false;
let ends = [];

export function showRuler() {
  const ruler = byId("ruler");
  if (!ruler) return void ([out, ends] = [false, []]);
  const length = ends.length ? inInches(apart(...ends)) : "";
  const label = ruler.querySelector("text");
  ruler.classList.toggle("out", out);
  for (const tape of ruler.querySelectorAll(".tape")) tape.setAttribute("points", drawn(...ends));
  label.textContent = length;
  if (length) label.parentNode.setAttribute("transform", `translate(${drawn(ends[0].map((from, axis) => (from + ends[1][axis]) / 2))})`);
  byId("ruler-button").setAttribute("aria-pressed", out);
  byId("ruler-readout").textContent = out ? `Ruler: ${length || "drag between two points"}` : "";
}

grip("measure", {
  take: (from) => (to) => {
    ends = [from, to];
    showRuler();
  },
});

addEventListener("click", ({ target }) => {
  if (!target.closest("#ruler-button")) return;
  [out, ends] = [!out, []];
  showRuler();
});
