// What is typed in the editor stays in this browser until it is saved, so it outlasts a closed tab or a stopped Kaer.

const form = document.querySelector("#editor");
const key = `draft ${form.dataset.draft}`;
// Each with what the page first showed, so that saving merges an old draft with what was written since.
const fields = ["title", "text", "gm_text", "kind", "tags", "parent", "figures"]
  .flatMap((name) => [name, `initial-${name}`])
  .map((name) => form.elements[name])
  .filter(Boolean);

const keep = () => localStorage.setItem(key, JSON.stringify(Object.fromEntries(fields.map(({ name, value }) => [name, value]))));
const forget = () => localStorage.removeItem(key);

function restore(draft) {
  if (fields.every(({ name, value }) => name.startsWith("initial-") || draft[name] === value)) return forget();
  fields.forEach((field) => (field.value = draft[field.name] ?? field.value));
  document.querySelector("#draft-notice").hidden = false;
}

if ("wasSent" in form.dataset) keep();
else if (localStorage.getItem(key)) restore(JSON.parse(localStorage.getItem(key)));

form.addEventListener("input", keep);
form.addEventListener("change", keep);
form.addEventListener("saved", forget);
form.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-discards-draft]")) return;
  forget();
  if (target.closest("button")) location.replace(location.pathname + location.search);
});
