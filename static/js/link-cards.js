// A link in the journal shows a card: under a resting mouse, on the first tap, or with the space bar.

const DELAY = 250;
const MARGIN = 8;
const card = Object.assign(document.createElement("div"), { id: "link-card", className: "panel stack tight", popover: "manual" });
card.setAttribute("role", "dialog");
document.body.append(card);
let timer, shownFor, pointer;

function close() {
  shownFor = null;
  card.hidePopover();
  card.replaceChildren(); // Or a forecast would go on playing.
}

function place(link) {
  const { left, top, bottom } = link.getBoundingClientRect();
  const isAbove = top > innerHeight - bottom;
  Object.assign(card.style, {
    left: `${Math.max(MARGIN, Math.min(left, innerWidth - card.offsetWidth - MARGIN))}px`,
    top: isAbove ? "auto" : `${bottom + 2}px`,
    bottom: isAbove ? `${innerHeight - top + 2}px` : "auto",
    maxHeight: `${(isAbove ? top : innerHeight - bottom) - MARGIN}px`,
  });
}

async function open(link) {
  if (shownFor === link) return;
  shownFor = link;
  const reply = await fetch(link.dataset.card, { redirect: "error" }).catch(() => null);
  const html = reply?.ok && (await reply.text());
  if (shownFor !== link) return;
  if (!html) return close();
  card.innerHTML = html;
  card.setAttribute("aria-label", link.textContent);
  card.showPopover();
  place(link);
  htmx.process(card);
}

function soon(act) {
  clearTimeout(timer);
  timer = setTimeout(act, DELAY);
}

document.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType !== "mouse") return;
  const link = target.closest("[data-card]");
  if (card.contains(target)) clearTimeout(timer);
  else if (link) soon(() => open(link));
  else soon(close);
});

card.addEventListener("htmx:afterRequest", ({ detail }) => detail.requestConfig.verb === "post" && close());
document.addEventListener("pointerdown", ({ pointerType }) => (pointer = pointerType));

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-card]");
  if (link && event.detail && pointer !== "mouse" && shownFor !== link) {
    event.preventDefault();
    open(link);
  } else if (!link && !card.contains(event.target)) close();
});

document.addEventListener("keydown", async (event) => {
  if (event.key === "Escape" && shownFor) {
    if (card.contains(document.activeElement)) shownFor.focus();
    close();
  } else if (event.key === " " && event.target.matches("[data-card]")) {
    event.preventDefault();
    await open(event.target);
    card.querySelector("button, a")?.focus();
  }
});
