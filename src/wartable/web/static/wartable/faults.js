// A field at fault is no use inside a closed fold.

export function unfold(field) {
  for (let fold = field.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

// A form names the field that the server refused in data-fault: all of its name, or how that begins.
export function showFault() {
  const form = document.querySelector("[data-fault]");
  if (!form) return;
  const wanted = form.dataset.fault;
  const field = [...form.elements].find(({ name, type }) => type !== "hidden" && `${name}.`.replace("[", ".").startsWith(`${wanted}.`));
  delete form.dataset.fault;
  if (!field) return;
  unfold(field);
  field.setAttribute("aria-invalid", "true");
  field.focus({ preventScroll: true });
  field.scrollIntoView({ block: "center" });
}

addEventListener("invalid", ({ target }) => unfold(target), true);
