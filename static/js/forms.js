// A form that holds typing is sent by script, so that the page is still there if saving fails.

import "./numbers.js";
import { word } from "./words.js";

const TYPED = "textarea, input[type=text], input[type=number]";
const SECOND_CLICK = 1000;
const sending = new WeakSet();
const failed = new WeakSet();
const shownWithErrors = new WeakSet();

async function fail(form, submitter, reply) {
  const reason = await reasonIn(reply);
  failed.add(form);
  const notice = Object.assign(document.createElement("div"), { className: "message error row unsaved" });
  const text = Object.assign(document.createElement("span"), { className: "grow" });
  const retry = Object.assign(document.createElement("button"), { type: "button", textContent: word("Try again") });
  text.textContent = reply?.headers.has("Kaer-Fault")
    ? word("{reason} What you typed is still here.", { reason })
    : word("Not saved. {reason} What you typed is still here.", { reason });
  retry.addEventListener("click", () => form.requestSubmit(submitter));
  notice.setAttribute("role", "alert");
  notice.append(text, retry);
  document.body.append(notice);
}

async function reasonIn(reply) {
  if (!reply) return word("Kaer didn't answer.");
  if (reply.type === "opaqueredirect") return word("You are signed out. Copy your text before you sign in again.");
  const errors = await reply.json().catch(() => null);
  return errors ? Object.values(errors).flat().join(" ") : word("Kaer answered {status}.", { status: reply.status });
}

async function send(form, submitter) {
  const body = new FormData(form);
  if (submitter?.name) body.append(submitter.name, submitter.value);
  // A multipart body costs a hundred bytes a field, and a sheet has thousands.
  const encoded = form.enctype === "multipart/form-data" ? body : new URLSearchParams(body);
  const headers = { "Kaer-Form": failed.has(form) ? "again" : "first" };
  const options = { method: "post", body: encoded, headers, redirect: "manual" };
  const reply = await fetch(form.getAttribute("action") || location.href, options).catch(() => null);
  const next = reply?.headers.get("HX-Redirect");
  if (next) {
    form.dispatchEvent(new Event("saved"));
    return location.assign(next);
  }
  sending.delete(form);
  const isRefusedForm = reply?.status === 400 && reply.headers.get("Content-Type").includes("html");
  if (!reply?.ok && !isRefusedForm && !reply?.headers.has("Kaer-Form")) return fail(form, submitter, reply);
  // The form came back unsaved, with its errors. Sending it the browser's own way shows that page.
  shownWithErrors.add(form);
  form.requestSubmit(submitter);
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.getAttribute("method") !== "post" || shownWithErrors.delete(form)) return;
  if (sending.has(form)) return event.preventDefault();
  sending.add(form);
  // Signing in has nothing to lose, and an import shows its own progress.
  if (!form.querySelector(TYPED) || form.matches("[data-progress], :has([type=password])")) {
    return setTimeout(() => sending.delete(form), SECOND_CLICK);
  }
  event.preventDefault();
  document.querySelector(".unsaved")?.remove();
  document.body.setAttribute("aria-busy", "true");
  await send(form, submitter);
  if (!sending.has(form)) document.body.removeAttribute("aria-busy");
});

// The Back button brings the page back as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.removeAttribute("aria-busy");
  [...document.forms].forEach((form) => sending.delete(form));
});
