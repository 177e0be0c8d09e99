// Shows how far an import has got while its form is on its way, and takes a picked line as a creature's name.

import { word } from "./words.js";

const POLL_MS = 300;
let timer;

function show(form, { doing, done, total }) {
  if (!doing) return;
  const bar = form.querySelector(".progress progress");
  if (total) Object.assign(bar, { max: total, value: done });
  const number = (count) => count.toLocaleString(document.documentElement.lang);
  const count = total ? word("{done} of {total}", { done: number(done), total: number(total) }) : number(done);
  form.querySelector(".progress span").textContent = `${doing} ${count}`;
}

function setBusy(form, busy) {
  form.querySelector(".progress").hidden = !busy;
  form.querySelector("button.primary").disabled = busy;
}

document.addEventListener("submit", ({ target: form }) => {
  if (!("progress" in form.dataset)) return;
  setBusy(form, true);
  if (!form.dataset.progress) return;
  // A poll that fails changes nothing: the form's own reply says how it went.
  const poll = () => fetch(form.dataset.progress).then((reply) => reply.json()).then((state) => show(form, state), () => {});
  timer = setInterval(poll, POLL_MS);
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-name]")) target.closest(".beast").querySelector(".name").value = target.textContent;
});

// The Back button brings the page back as it was left.
addEventListener("pageshow", () => {
  clearInterval(timer);
  document.querySelectorAll("form[data-progress]").forEach((form) => setBusy(form, false));
});
