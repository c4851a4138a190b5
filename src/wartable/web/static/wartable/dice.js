// The tap that gives the last of several dice enters them all. Arrow keys pass over values, so they never do.

addEventListener("click", ({ target, detail }) => {
  const form = target.form;
  if (!detail || target.type !== "radio" || !form || !("sendsWhenFull" in form.dataset)) return;
  const radios = [...form.querySelectorAll("[type=radio]")];
  if (radios.every(({ name }) => form.elements[name].value !== "")) form.requestSubmit();
});
