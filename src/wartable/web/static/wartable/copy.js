// Copies a field's text, and says whether that worked. Browsers offer navigator.clipboard only over HTTPS.

export function copyFrom(field) {
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, field.value.length);
  return document.execCommand("copy");
}
