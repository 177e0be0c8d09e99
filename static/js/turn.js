// A long initiative order scrolls to whoever acts, once for each turn.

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
