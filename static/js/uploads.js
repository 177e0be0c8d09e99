// Choosing a portrait is all that there is to do, so it needs no second button.

document.addEventListener("change", ({ target }) => {
  if (target.type === "file" && target.files.length) target.form.requestSubmit();
});
