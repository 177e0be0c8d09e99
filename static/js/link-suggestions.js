// Typing [[ in a text, or anything in a field that names something, suggests what there is.

const form = document.querySelector("#editor");
const list = document.querySelector("#suggestions");
const OPEN_LINK = /\[\[([^[\]|\n]{0,100})$/;
let field, asking;

function typedIn(control) {
  if (control.dataset.suggests) return control.value;
  return control.matches("textarea") ? control.value.slice(0, control.selectionStart).match(OPEN_LINK)?.[1] : undefined;
}

function close() {
  asking?.abort();
  list.hidden = true;
  field?.removeAttribute("aria-activedescendant");
}

function mark(option) {
  [...list.children].forEach((one) => one.setAttribute("aria-selected", one === option));
  field.setAttribute("aria-activedescendant", option.id);
  option.scrollIntoView({ block: "nearest" });
}

function option({ name, kind, title }, at) {
  const item = Object.assign(document.createElement("li"), { id: `suggestion-${at}`, textContent: `${name} ` });
  item.append(Object.assign(document.createElement("small"), { textContent: kind }));
  item.setAttribute("role", "option");
  Object.assign(item.dataset, { name, title });
  return item;
}

async function suggest({ target }) {
  const typed = typedIn(target);
  if (typed === undefined) return close();
  asking?.abort();
  asking = new AbortController();
  const query = new URLSearchParams({ q: typed, kinds: target.dataset.suggests ?? "" });
  const found = await fetch(`${form.dataset.suggestions}?${query}`, { signal: asking.signal })
    .then((reply) => reply.json())
    .catch(() => null);
  if (!found) return;
  field = target;
  list.replaceChildren(...found.suggestions.map(option));
  list.hidden = !found.suggestions.length;
  field.parentElement.append(list);
  field.setAttribute("aria-controls", list.id);
  if (!list.hidden) mark(list.firstChild);
}

function take({ dataset: { name, title } }) {
  const typed = typedIn(field);
  if (field.dataset.suggests) field.value = title;
  else if (typed !== undefined) {
    const end = field.selectionStart + (field.value.startsWith("]]", field.selectionStart) ? 2 : 0);
    // An id stands for what no name can single out.
    const words = title.endsWith(name) ? "" : `|${name.replace(/[[\]|]/g, "")}`;
    field.setRangeText(`${title}${words}]]`, field.selectionStart - typed.length, end, "end");
  }
  field.dispatchEvent(new Event("change", { bubbles: true }));
  close();
}

form.addEventListener("input", suggest);
form.addEventListener("focusout", close);
list.addEventListener("mousedown", (event) => event.preventDefault()); // The field keeps its focus.
list.addEventListener("click", ({ target }) => target.closest("li") && take(target.closest("li")));
form.addEventListener("keydown", (event) => {
  if (list.hidden || event.isComposing) return;
  const marked = list.querySelector("[aria-selected=true]");
  const act = {
    ArrowDown: () => mark(marked.nextSibling ?? list.firstChild),
    ArrowUp: () => mark(marked.previousSibling ?? list.lastChild),
    Enter: () => take(marked),
    Escape: close,
  }[event.key];
  if (act) event.preventDefault();
  act?.();
});
