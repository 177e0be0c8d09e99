// A control with data-key is pressed, or focused, by that key.

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.target.matches("textarea, select, input:not([type=checkbox], [type=radio])")) {
    // Leaving the field frees the number keys to pick a target.
    const done = event.key === "Escape" || (event.key === "Enter" && event.target.closest(".actor"));
    return done ? event.target.blur() : undefined;
  }
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input:not([type=checkbox])")) control.focus();
  else control.click();
});
