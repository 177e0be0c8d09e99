// Keeping a page current: after each "changed" on the socket, on waking, and on a slow timer.

import { isTouched } from "./morph.js";
import * as notices from "./notices.js";
import "./one-of.js";
import "./rolls.js";
import "./turn.js";
import { word } from "./words.js";

const SLOW_TIMER = 15000;
const RETRY = 700;

const follower = document.querySelector("#follower");
const offline = document.querySelector("#offline");
let socket = null;
let refreshing = null; // Requests in flight.
let choosing = null;
let acting = null;
let behind = false;
let shown = null; // The action whose outcome the last reply showed.
const heard = []; // From the socket, while an action is in flight.
let leaving = false; // A refresh of a page that its own action removed would only find a 404.
let slowTimer = setTimeout(refresh, SLOW_TIMER);

// One request at a time, so that an older reply can never land on top of a newer one.
function refresh() {
  clearTimeout(slowTimer);
  slowTimer = setTimeout(() => document.hidden || refresh(), SLOW_TIMER);
  behind = Boolean(refreshing || choosing || acting);
  if (!behind && !leaving) htmx.trigger(follower, "refresh");
}

const isNews = (message) => message !== `changed ${shown}`;

function hear({ data }) {
  if (acting) heard.push(data);
  else if (isNews(data)) refresh();
}

// Not htmx's extension, which retries blindly: Firefox holds each failed socket's successor back for longer.
function connect() {
  disconnect();
  socket = new WebSocket(location.origin.replace("http", "ws") + follower.dataset.socket);
  socket.onmessage = hear;
  socket.onclose = () => {
    socket = null;
    refresh();
  };
}

function disconnect() {
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

const isCutOff = () => !socket || !offline.hidden;

// Ask afresh each time: a request sent into a dead network can hang long after it is back.
async function reconnect() {
  if (!isCutOff() || document.hidden) return;
  const reply = await fetch("/healthz", { signal: AbortSignal.timeout(3000) }).catch(() => null);
  if (!reply?.ok || !isCutOff()) return;
  offline.hidden = true;
  refreshing?.abort();
  connect();
  refresh();
}

function wake() {
  if (document.hidden) return;
  refreshing?.abort();
  disconnect(); // After sleep, a dead socket can still look open.
  reconnect();
  refresh();
}

connect();
setInterval(reconnect, RETRY);
document.addEventListener("visibilitychange", wake);
window.addEventListener("online", wake);
window.addEventListener("offline", () => (offline.hidden = false));
window.addEventListener("pageshow", ({ persisted }) => {
  leaving = false;
  if (persisted) wake();
});

// A proxy answers for a stopped Kaer. Kaer's own 503 gives its reason in JSON.
const isJson = (xhr) => xhr.getResponseHeader("Content-Type")?.includes("json");
const isFromProxy = (xhr) => [502, 503, 504].includes(xhr.status) && !isJson(xhr);

const hasTyping = (part) => [...part.querySelectorAll("input")].some(isTouched);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  // The GM keeps a combatant's panel that they are typing in, though the turn moves on.
  const panel = document.querySelector("[data-pin]");
  if (detail.elt === follower && panel && hasTyping(panel)) {
    detail.parameters.pick = panel.dataset.pin;
  }
  detail.parameters.unfolded = [...document.querySelectorAll("[data-lazy]")]
    .filter((fold) => fold.open || hasTyping(fold))
    .map((fold) => fold.dataset.lazy)
    .join(" ");
});

// A night is dated in the table's own time, which a club's server doesn't know.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.hasAttribute("data-dated")) detail.parameters.utc_offset = -new Date().getTimezoneOffset();
});

// The server fills a lazy panel only while it is open.
function fill({ target }) {
  const willBeEmpty = target.children.length === 1 || refreshing || choosing || acting;
  if (target.matches("[data-lazy][open]") && willBeEmpty) refresh();
}
document.addEventListener("toggle", fill, true);

document.addEventListener("htmx:beforeRequest", (event) => {
  const { xhr, elt, requestConfig } = event.detail;
  if (elt.hasAttribute("data-aside")) return;
  // The second click of a double click would land on whatever the first one brought up.
  if (acting || (requestConfig.verb === "post" && requestConfig.triggeringEvent?.detail > 1)) {
    return event.preventDefault();
  }
  if (elt === follower) {
    refreshing = xhr;
  } else {
    const overtaken = [refreshing, choosing].filter(Boolean);
    if (requestConfig.verb === "post") acting = xhr;
    else choosing = xhr;
    overtaken.forEach((request) => request.abort());
    notices.clear();
  }
  document.body.setAttribute("aria-busy", "true");
  xhr.addEventListener("loadend", () => {
    [refreshing, choosing, acting] = [refreshing, choosing, acting].map((request) => (request === xhr ? null : request));
    if (xhr.status) offline.hidden = !isFromProxy(xhr);
    if (!refreshing && !choosing && !acting) document.body.removeAttribute("aria-busy");
    if (!acting && heard.splice(0).some(isNews)) behind = true;
    if (behind) setTimeout(refresh);
  });
});

// The map's scripts come only when there is one.
const loadMap = () => document.querySelector(".map") && import("./map.js");
document.addEventListener("htmx:afterSwap", loadMap);
loadMap();

// So do those of the journal's links.
const loadCards = () => document.querySelector("[data-card]") && import("./link-cards.js");
document.addEventListener("htmx:afterSwap", loadCards);
loadCards();

function askAndRepeat(question, values) {
  if (!confirm(word("{question} Go ahead?", { question }))) return;
  htmx.ajax("post", location.href, { source: "#live", values: { ...values, confirmed: true } });
}

document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, elt, target, requestConfig } }) => {
  const form = elt.form ?? elt.closest("form");
  shown = xhr.getResponseHeader("Kaer-Shown");
  leaving ||= Boolean(xhr.getResponseHeader("HX-Redirect"));
  if (xhr.status >= 400) {
    if (elt === follower && xhr.status < 500) return location.reload();
    if (elt === follower) return isJson(xhr) && notices.refuse(xhr);
    const question = isJson(xhr) && JSON.parse(xhr.responseText).confirm;
    if (question) setTimeout(askAndRepeat, 0, question, Object.fromEntries(requestConfig.formData));
    else notices.refuse(xhr, form);
    behind = true;
  } else if (requestConfig.verb === "post") {
    if (!elt.closest("[data-keeps-typing]")) form?.reset();
    behind ||= xhr.status === 204 || target.id !== "live";
  }
  if (xhr.status < 400 && !elt.matches(".pin")) elt.closest("[data-closes]")?.removeAttribute("open");
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.requestConfig?.verb === "post") document.querySelector("[data-wants-focus]")?.focus();
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => {
    offline.hidden = false;
    if (detail.requestConfig.verb === "post") notices.tell(word("The server didn't answer. Check the log before trying again."));
  });
}

document.addEventListener("warned", (event) => notices.tell(event.detail.warnings.join(" "), 8));

// Enter in a field of a form that only groups buttons would otherwise reload the page.
document.addEventListener("submit", (event) => event.target.hasAttribute("method") || event.preventDefault());
