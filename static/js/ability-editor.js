// The server redraws the sentences after each change. The form holds all that was asked, pressed buttons too.

import { word } from "./words.js";

const form = document.querySelector("#ability");
const wording = document.querySelector("#wording");
const kind = document.querySelector("#id_kind");
let isBehind = false; // Something has changed since the last request left.

function ask(event) {
  isBehind = true;
  htmx.trigger(wording, event);
}

function showFieldsOfItsKind() {
  for (const field of form.querySelectorAll("[data-kinds]")) {
    field.hidden = !field.dataset.kinds.split(" ").includes(kind.value) && !field.querySelector(".errorlist");
  }
}

form.addEventListener("input", ({ target }) => {
  if (target === kind) showFieldsOfItsKind();
  if (target === kind || wording.contains(target)) ask(target.matches("select") ? "redraw" : "retype");
});

wording.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("[data-do]");
  // The second click of a double click would remove the next effect too.
  if (!button || detail > 1) return;
  form.elements.do.value = button.dataset.do;
  ask("redraw");
});

wording.addEventListener("htmx:beforeRequest", () => {
  isBehind = false;
  document.body.setAttribute("aria-busy", "true");
});

// A reply to an earlier state would undo what was typed since.
wording.addEventListener("htmx:beforeSwap", ({ detail }) => (detail.shouldSwap &&= !isBehind));

wording.addEventListener("htmx:afterRequest", () => isBehind || document.body.removeAttribute("aria-busy"));

function warn(text) {
  const warning = Object.assign(document.createElement("p"), { className: "warning", textContent: text });
  document.querySelector("#summary").replaceChildren(warning);
}

wording.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const isJson = xhr.getResponseHeader("Content-Type")?.includes("json");
  warn(isJson ? Object.values(JSON.parse(xhr.responseText)).flat().join(" ") : word("Kaer answered {status}.", { status: xhr.status }));
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  wording.addEventListener(failure, () => warn(word("Kaer didn't answer. What you typed is still here.")));
}

showFieldsOfItsKind();
