// Turn the page into a newer one in place, so that focus, scrolling and half-filled forms survive.
// A browser ignores changes to the attributes of a field that its user has touched, which is what we want.

const same = (a, b, name) => a.getAttribute?.(name) === b.getAttribute?.(name);
const alike = (a, b) => a.nodeName === b.nodeName && same(a, b, "id") && same(a, b, "name") && same(a, b, "type");

function copyAttributes(old, fresh) {
  const usersOwn = (name) => name === "open" && old.nodeName === "DETAILS";
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !usersOwn(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !usersOwn(name)) old.setAttribute(name, value);
  }
}

// The old node that `fresh` continues. One without an id never reaches past one with an id.
function counterpart(cursor, fresh) {
  for (let old = cursor; old; old = old.nextSibling) {
    if (alike(old, fresh)) return old;
    if (!fresh.id && (old.id || fresh.nodeType !== Node.ELEMENT_NODE)) break;
  }
  return null;
}

function removeBetween(first, end) {
  while (first !== end) {
    const next = first.nextSibling;
    first.remove();
    first = next;
  }
}

export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  copyAttributes(old, fresh);
  let cursor = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const match = counterpart(cursor, child);
    if (match) {
      removeBetween(cursor, match);
      morph(match, child);
      cursor = match.nextSibling;
    } else {
      old.insertBefore(child, cursor);
    }
  }
  removeBetween(cursor, null);
}
