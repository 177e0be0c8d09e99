// Telling the person at the page why something was refused.

import { word } from "./words.js";

const notice = document.querySelector("#notice");
let timer;

notice.addEventListener("click", clear);

export function clear() {
  notice.hidden = true;
  document.querySelectorAll(".field-error").forEach((error) => error.remove());
  document.querySelectorAll("[aria-invalid]").forEach((field) => field.removeAttribute("aria-invalid"));
}

export function tell(text, seconds = 12) {
  notice.textContent = text;
  notice.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (notice.hidden = true), seconds * 1000);
}

// {"rolls": {"attack": ["…"]}} becomes [["rolls.attack", "…"]].
function flatten(errors, path = []) {
  if (typeof errors === "string") return [[path.join("."), errors]];
  return Object.entries(errors).flatMap(([key, value]) =>
    flatten(value, Array.isArray(errors) ? path : [...path, key]),
  );
}

export function refuse(xhr, form) {
  if (!xhr.getResponseHeader("Content-Type")?.includes("json")) {
    return tell(word("Not done: the server answered {status}. Reload the page if this goes on.", { status: xhr.status }));
  }
  for (const [name, message] of flatten(JSON.parse(xhr.responseText))) {
    const field = form?.elements[name] ?? (name.startsWith("rolls.") ? form?.elements.roll : null);
    if (!(field instanceof HTMLElement) || !field.offsetParent || field.type === "checkbox") {
      tell(message);
      continue;
    }
    const error = Object.assign(document.createElement("p"), { className: "field-error", textContent: message });
    error.setAttribute("role", "alert");
    (field.closest(".row, li") ?? field.parentElement).append(error);
    field.setAttribute("aria-invalid", "true");
    field.focus();
  }
}
