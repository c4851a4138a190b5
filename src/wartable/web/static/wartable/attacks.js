// A new attack comes first on the card, which turns back to it.

let shown = null;

export function showLatestAttack() {
  const latest = document.querySelector(".attack-card");
  if (latest && latest.id !== shown) latest.parentElement.scrollTo(0, 0);
  shown = latest?.id;
}
