// A citation or an underlined term opens its rule over the page.

const PATIENCE_MS = 15_000;

const make = (name, properties) => Object.assign(document.createElement(name), properties);

async function ruleAt({ pathname, search, hash }) {
  const query = new URLSearchParams([...new URLSearchParams(search), ["only", hash.slice(1)]]);
  const response = await fetch(`${pathname}?${query}`, { signal: AbortSignal.timeout?.(PATIENCE_MS) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return page.querySelector(".rule") ?? make("p", { textContent: "The rule reference has no entry for this." });
}

async function openRule(link) {
  const text = make("div", { textContent: "Looking it up…", ariaLive: "polite" });
  const all = make("a", { href: link.href, target: "_blank", textContent: "All the rules, in a new tab" });
  const close = make("button", { type: "button", textContent: "Close" });
  const footer = make("footer", { className: "row spread" });
  const dialog = make("dialog", { className: "rule-dialog", ariaLabel: `Rule: ${link.textContent}` });
  footer.append(close, all);
  dialog.append(text, footer);
  dialog.addEventListener("click", ({ target }) => [dialog, close].includes(target) && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.documentElement.append(dialog); // outside the body, which a live update rewrites
  dialog.showModal();
  text.replaceChildren(await ruleAt(link).catch(() => "The referee can't be reached. Check the Wi-Fi, and try again."));
}

addEventListener("click", (event) => {
  const link = event.target.closest("a.cite, a.term");
  if (!link?.hash || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  openRule(link);
});
