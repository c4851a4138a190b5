// A file that is chosen in a new-game form is read at once, and shown under its field.

export async function previewFile(field) {
  const [file] = field.files;
  const under = field.closest("label") ?? field;
  const body = new FormData();
  body.append("csrfmiddlewaretoken", field.form.elements.csrfmiddlewaretoken.value);
  body.append("file", file ?? "");
  const response = file && (await fetch(`${location.pathname}/preview`, { method: "POST", body }).catch(() => null));
  const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  if (field.files[0] !== file) return;
  if (under.nextElementSibling?.matches("[data-file-preview]")) under.nextElementSibling.remove();
  under.after(...page.querySelectorAll("[data-file-preview]"));
}
