// Scrolling to what matters: whoever acts, once for each turn, and a panel that the GM has just opened.

let shown;

function follow() {
  const row = document.querySelector("[data-follows-turn] li[aria-current]");
  if (row?.id === shown) return;
  shown = row?.id;
  if (!row) return;
  const list = row.closest("[data-follows-turn]");
  const [inner, outer] = [row, list].map((part) => part.getBoundingClientRect());
  if (inner.top < outer.top || inner.bottom + inner.height > outer.bottom) {
    list.scrollTop += inner.top - outer.top - inner.height;
  }
}

document.addEventListener("htmx:afterSettle", follow);
follow();

let opened;

// "Change" and the names in the order can be far from the panel that they open.
document.addEventListener("htmx:afterSettle", ({ detail }) => {
  const picked = document.querySelector("#order .picked") && document.querySelector(".actor");
  const panel = document.querySelector("[id^=amend-]") ?? picked;
  const byHand = detail.requestConfig?.elt.id !== "follower";
  if (byHand && panel?.id !== opened) panel?.firstElementChild.scrollIntoView({ block: "nearest" });
  opened = panel?.id;
});
