// A number field reads digits the browser's way, not the page's: a German “2.000” would become 2, and “2,5” 25.

const parts = new Intl.NumberFormat(document.documentElement.lang).formatToParts(10000.5);
const [group, decimal] = ["group", "decimal"].map((type) => parts.find((part) => part.type === type).value);

document.addEventListener("beforeinput", (event) => {
  const { target, data } = event;
  if (decimal === "." || target.type !== "number" || !data) return;
  const isWhole = !/any|\./.test(target.step);
  const typed = (isWhole || data.includes(decimal) ? data.replaceAll(group, "") : data).replace(decimal, ".");
  if (typed === data) return;
  event.preventDefault();
  if (typed) document.execCommand("insertText", false, typed); // Such a field has no other way to its caret.
});
