// The builder follows no table, so it needs only to say why a tap failed.

import "./morph.js";
import * as notices from "./notices.js";
import { word } from "./words.js";

document.addEventListener("htmx:beforeRequest", () => {
  notices.clear();
  document.body.setAttribute("aria-busy", "true");
});
document.addEventListener("htmx:afterRequest", () => document.body.removeAttribute("aria-busy"));
// Before the swap, which may remove the control that asked.
document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, elt } }) => {
  document.body.removeAttribute("aria-busy");
  if (xhr.status >= 400) notices.refuse(xhr, elt.closest("form"));
  if (elt.matches("select")) elt.selectedIndex = 0;
});
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => notices.tell(word("The server didn't answer. Your earlier choices are kept.")));
}
