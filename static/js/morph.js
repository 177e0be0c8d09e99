// A live update must leave alone what someone has typed, ticked or opened.

const touched = new WeakSet();
const shut = new WeakSet(); // Panels that the server sends open, and that someone has closed.

document.addEventListener("click", ({ target }) => {
  const panel = target.closest("summary")?.parentElement;
  if (panel?.open) shut.add(panel);
  else shut.delete(panel);
});

// Choosing a move asks the server at once. A tile that is moved past the chosen one would leave none checked.
const MOVES = ".choice input";
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "live") document.querySelectorAll(`${MOVES}[checked]`).forEach((radio) => (radio.checked = true));
});

export function isTouched(control) {
  if (control.matches(MOVES)) return false;
  if (control instanceof HTMLSelectElement) {
    const usual = Math.max(0, [...control.options].findIndex((option) => option.defaultSelected));
    return control.selectedIndex !== usual;
  }
  if (control.type === "checkbox" || control.type === "radio") return control.checked !== control.defaultChecked;
  return control.value !== control.defaultValue;
}

const callbacks = Idiomorph.defaults.callbacks;

callbacks.beforeNodeMorphed = (old, fresh) => {
  if (!(old instanceof Element)) return true;
  if (old.matches("details") && !fresh.open) shut.delete(old);
  if (old.matches("input, textarea, select")) {
    // Once the server agrees with the control, it is the server's again.
    const agreed = old.value === fresh.value && old.checked === fresh.checked;
    // Dice typed for one question are no answer to the next.
    const isSame = old.name === fresh.name && old.dataset.for === fresh.dataset.for;
    if (isSame && isTouched(old) && !agreed) touched.add(old);
    else touched.delete(old);
  }
  // The token tells the server that two sendings of a form came from one page.
  return !old.matches("[data-keep], [name=csrfmiddlewaretoken]");
};

callbacks.beforeAttributeUpdated = (attribute, element, change) => {
  // After a swap htmx looks only at elements that have such an attribute, so this one would go on sending.
  if (change === "remove" && /^hx-(get|post)$/.test(attribute)) queueMicrotask(() => htmx.process(element));
  if (attribute === "open") return change !== "remove" && !shut.has(element);
  if (attribute === "aria-invalid" || attribute === "data-fresh" || attribute === "style") return false;
  const isState = attribute === "value" || attribute === "checked" || attribute === "selected";
  return !(isState && touched.has(element.closest("select") ?? element));
};

callbacks.beforeNodeRemoved = (node) => !(node instanceof Element && node.matches(".field-error"));
