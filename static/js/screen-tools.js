// Ticking a condition unticks those that it excludes. This runs before the page asks for the new steps.
document.addEventListener(
  "input",
  ({ target }) => {
    if (!target.dataset.oneOf || !target.checked) return;
    for (const rival of document.querySelectorAll(`[data-one-of="${target.dataset.oneOf}"]`)) {
      rival.checked = rival === target;
    }
  },
  true,
);

// In a narrow window the results are below the form that asked for them.
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.requestConfig?.elt.hasAttribute("data-shows-results")) {
    document.querySelector(".tally")?.scrollIntoView({ block: "nearest" });
  }
});
