// A browser drops a decimal comma or a typeset minus from a number field, unasked: 1,5 becomes 15, and −2 becomes 2.

const THOUSANDS = /^-?[1-9]\d{0,2}\.\d{3}$/;
const tookAComma = new WeakSet();

addEventListener("beforeinput", (event) => {
  const { target, data } = event;
  if (target.type !== "number" || !data) return;
  const plain = data.replace(/[−‐‑‒–—]/g, "-").replaceAll(",", ".");
  if (plain === data) return;
  if (data.includes(",")) tookAComma.add(target);
  event.preventDefault();
  document.execCommand("insertText", false, plain);
});

// The mark in 1,500 or 1.000 may be one for thousands.
addEventListener("input", ({ target }) => {
  if (target.type !== "number") return;
  const { value } = target;
  const isUnclear = THOUSANDS.test(value) && (tookAComma.has(target) || value.endsWith("0"));
  const question = `Is that ${value.replace(".", "")} or ${Number(value)}? Write it without a mark for thousands.`;
  target.setCustomValidity(isUnclear ? question : "");
});
