// A running total in a form, or a part of one, with data-total="base": ticked boxes and selects add their data-value,
// and a number with data-times is multiplied by the field of that name.
// It goes to the form's <output>, and to the width of its [data-fill]. The server still judges the order.

const times = (part) => Number(part.form?.elements[part.dataset.times]?.value || 1);
const worth = (part) => times(part) * Number(part.dataset.value || part.selectedOptions?.[0]?.dataset.value || part.value);

export function showGauges() {
  for (const form of document.querySelectorAll("[data-total]")) {
    const parts = [...form.querySelectorAll("input[data-value]:checked, select[data-value], input[data-times]")];
    const total = parts.reduce((sum, part) => sum + worth(part), Number(form.dataset.total));
    const [least, most] = [Number(form.dataset.least ?? 0), Number(form.dataset.most)];
    const miss = total > most ? ` (${total - most} too much)` : total < least ? ` (${least - total} too little)` : "";
    form.querySelector("output").textContent = total + miss;
    form.querySelector("[data-fill]")?.setAttribute("width", total);
    form.classList.toggle("out-of-range", Boolean(miss));
  }
}

addEventListener("input", showGauges);

// A button with data-ticks ticks just the boxes with those values.
addEventListener("click", ({ target }) => {
  const button = target.closest("[data-ticks]");
  if (!button) return;
  const wanted = button.dataset.ticks.split(" ");
  for (const box of button.form.querySelectorAll("[type=checkbox]")) box.checked = wanted.includes(box.value);
  showGauges();
});
