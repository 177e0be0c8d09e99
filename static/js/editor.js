// The journal's editor: its toolbar. Suggestions and drafts have files of their own.

import "./drafts.js";
import "./link-suggestions.js";

const form = document.querySelector("#editor");
let text = form.elements.text;
form.addEventListener("focusin", ({ target }) => target.matches("textarea") && (text = target));

function write(written, start = text.selectionStart, end = text.selectionEnd, back = 0) {
  text.focus();
  text.setRangeText(written, start, end, "end");
  text.setSelectionRange(text.selectionEnd - back, text.selectionEnd - back);
  text.dispatchEvent(new Event("input", { bubbles: true }));
}

const selected = () => text.value.slice(text.selectionStart, text.selectionEnd);

function beforeLines(mark, above) {
  const { value, selectionStart, selectionEnd } = text;
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
  const lines = value.slice(start, end).replace(/^/gm, mark);
  // Without a blank line after it, a quotation would take in the next line, and a secret with it.
  const after = above && !value.startsWith("\n\n", end) ? "\n\n" : "";
  const before = above ? `${start && value[start - 2] !== "\n" ? "\n" : ""}${above}\n` : "";
  write(before + lines + after, start, end, after.length);
}

document.querySelector("#toolbar").addEventListener("click", ({ target }) => {
  const { around, beforeLines: mark, above, links, opens } = target.closest("button")?.dataset ?? {};
  if (around) write(around + selected() + around, undefined, undefined, selected() ? 0 : around.length);
  if (mark) beforeLines(mark, above);
  if (links === "") write(`[[${selected()}`);
  if (opens) document.getElementById(opens).showModal();
});

function part(field) {
  if (field.type === "checkbox") return field.checked ? field.dataset.as : "";
  const value = field.value.replace(/[[\]|]/g, "").trim() || field.dataset.empty;
  return value ? field.dataset.as.replace("{}", () => value) : "";
}

document.addEventListener("submit", ({ target: asked, submitter }) => {
  if (!asked.dataset.begins || submitter?.value !== "write") return;
  const parts = [...asked.querySelectorAll("[data-as]")].map(part);
  asked.closest("dialog").close();
  write(`[[${asked.dataset.begins}${parts.join("")}]]`, text.selectionEnd);
  asked.reset();
});
