// A running total in a <form data-total="base">: ticked boxes add their data-value, and so do selects their choice.
// It goes to the form's <output>, and to the width of its [data-fill]. The server still judges the order.

export function showGauges() {
  for (const form of document.querySelectorAll("form[data-total]")) {
    const parts = [...form.querySelectorAll("[data-value]:checked, select[data-value]")];
    const total = parts.reduce((sum, part) => sum + Number(part.dataset.value || part.value), Number(form.dataset.total));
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
