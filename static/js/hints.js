// Shows the dice beside a step as it is typed. The server works them out; this only looks them up.

function show(input) {
  const table = JSON.parse(document.getElementById(input.dataset.hints).textContent);
  const hints = table[input.form.elements.campaign?.value] ?? table;
  if (!input.nextElementSibling?.matches("output")) input.after(document.createElement("output"));
  input.nextElementSibling.textContent = hints[Number(input.value)] ?? "";
}

const showAll = () => document.querySelectorAll("[data-hints]").forEach(show);
document.addEventListener("input", showAll);
showAll();
