// A link with data-to-controls takes the keyboard to whatever this page has for the step in hand.

const CONTROLS = [".roll", "#panel", "#actions", "#beside", ".steps"]; // the first that is there

addEventListener("click", (event) => {
  if (!event.target.closest("[data-to-controls]")) return;
  const controls = CONTROLS.map((selector) => document.querySelector(selector)).find(Boolean);
  if (!controls) return;
  event.preventDefault();
  controls.tabIndex = -1;
  controls.focus();
});
