// Words in the reader's language. The server finds each text that is passed here as a literal.

const words = JSON.parse(document.querySelector("#words")?.textContent ?? "{}");

export const word = (text, values = {}) => (words[text] ?? text).replace(/\{(\w+)\}/g, (place, name) => values[name] ?? place);

// The stylesheets write these, and have the English themselves.
const styled = {
  "defenses": word("Defenses"),
  "armor": word("Armor"),
  "circle": word("Circle"),
  "dead": word("Dead"),
  "name": word("Name"),
  "attack-step": word("Attack step"),
  "damage-step": word("Damage step"),
  "step": word("Step"),
  "effect-step": word("Effect step"),
  "reduced-by": word("Reduced by"),
  "delete": word("Delete?"),
  "rank": word("Rank"),
};
Object.entries(Object.keys(words).length ? styled : {}).forEach(([name, text]) => document.documentElement.style.setProperty(`--${name}`, JSON.stringify(text)));
