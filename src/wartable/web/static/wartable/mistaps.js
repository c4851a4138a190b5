// Keeps a finger or the Enter key from giving an order that nobody meant.

const DEAF_MS = 700; // longer than any double tap

let lastTap = null;

const submits = (element) => element?.type === "submit" && !element.disabled;
const deafen = (button) => button.animate({ pointerEvents: ["none", "none"] }, DEAF_MS);

// A button that has just arrived under the finger ignores the second half of a double tap.
export function guardLastTap() {
  if (!lastTap) return;
  const { x, y } = lastTap;
  lastTap = null;
  for (const button of [...document.querySelectorAll("button")].filter(submits)) {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    if (left - 12 <= x && x <= right + 12 && top - 12 <= y && y <= bottom + 12) deafen(button);
  }
}

// Somebody else has changed the question, perhaps as a finger was coming down.
export function guardEveryButton() {
  [...document.querySelectorAll("button")].filter(submits).forEach(deafen);
}

addEventListener("click", ({ detail, clientX: x, clientY: y }) => (lastTap = detail ? { x, y } : null), true);

const isTyped = (field) => ["text", "number"].includes(field.type) && !field.disabled && field.offsetParent;

// A browser would press the form's first button. Enter goes on to the next field to type in. After the last, it presses
// a button only where the form has no other to mean.
addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key !== "Enter" || event.isComposing || event.defaultPrevented) return;
  if (!target.matches("input, select") || target.form?.method !== "post") return;
  const fields = [...target.form.elements];
  const next = fields.slice(fields.indexOf(target) + 1).find(isTyped);
  if (next) {
    event.preventDefault();
    next.focus();
    return;
  }
  const buttons = fields.filter((each) => each.type === "submit");
  if (buttons.length < 2) return;
  event.preventDefault();
  const meant = buttons.filter((each) => !each.formNoValidate);
  if (meant.length === 1) meant[0].click();
});
