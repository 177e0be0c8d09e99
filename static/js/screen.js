// The GM's screen as a side panel: S opens and closes it, over whatever page this is.

import { word } from "./words.js";

const opener = document.querySelector("#screen-opener");
const roomy = matchMedia("(min-width: 760px)");
let panel;

function toggle() {
  if (!roomy.matches) return location.assign(opener.href);
  if (panel) panel.hidden = !panel.hidden;
  else create();
  opener.setAttribute("aria-expanded", !panel.hidden);
  if (panel.hidden) opener.focus({ preventScroll: true });
  else panel.contentWindow.focus();
}

function create() {
  panel = Object.assign(document.createElement("iframe"), {
    className: "screen-panel",
    title: word("The GM's screen"),
    src: opener.dataset.panel,
  });
  panel.addEventListener("load", () => {
    panel.contentDocument?.addEventListener("keydown", onKey, true);
    panel.contentDocument?.addEventListener("click", ({ target }) => target.closest("[data-closes-screen]") && toggle());
  });
  document.body.append(panel);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const typing = event.target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  const closing = event.key === "Escape" && panel && !panel.hidden;
  if (!closing && (typing || event.key?.toLowerCase() !== "s")) return;
  event.preventDefault();
  event.stopPropagation(); // The combat page has a use of its own for Escape.
  toggle();
}

document.addEventListener("keydown", onKey, true);
opener.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  toggle();
});
