// Narrows a long list to the entries that hold each typed word, and picks the best of them.

const ROWS = 7;
const whole = new WeakMap(); // Each list as it came. Safari ignores `hidden` on an option, so they are removed.
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

function narrow(search) {
  const select = search.nextElementSibling;
  if (!whole.has(select)) whole.set(select, select.cloneNode(true));
  const [list, chosen, typed] = [whole.get(select).cloneNode(true), select.value, fold(search.value).trim()];
  const words = typed.split(/\s+/);
  for (const option of list.querySelectorAll("optgroup option")) {
    const text = fold(`${option.text} ${option.dataset.names ?? ""} ${option.parentElement.label}`);
    if (!words.every((word) => text.includes(word))) option.remove();
  }
  for (const group of list.querySelectorAll("optgroup")) if (!group.children.length) group.remove();
  const found = [...list.querySelectorAll("optgroup option")];
  const best = found.find((option) => fold(option.text).startsWith(typed)) ?? found[0];
  select.replaceChildren(...list.children);
  if (typed) select.size = ROWS;
  else select.removeAttribute("size");
  select.value = typed ? (best?.value ?? "") : chosen;
}

function settle(search) {
  search.value = "";
  narrow(search);
  search.closest("tr").querySelector("[type=number]").focus();
}

document.addEventListener("input", ({ target }) => target.matches("[data-narrows]") && narrow(target));
document.addEventListener("click", ({ target }) => {
  if (target.matches(".picker select[size] option")) settle(target.closest(".picker").firstElementChild);
});
document.addEventListener("keydown", (event) => {
  const search = event.target.closest(".picker")?.firstElementChild;
  if (!search) return;
  if (event.key === "ArrowDown" && event.target === search) search.nextElementSibling.focus();
  else if (event.key === "Enter") settle(search);
  else return;
  event.preventDefault(); // Or Enter would save the creature.
});
