// Words in the reader's language. The server finds each text that is passed here as a literal.

const words = JSON.parse(document.querySelector("#words")?.textContent ?? "{}");

export const word = (text, values = {}) => (words[text] ?? text).replace(/\{(\w+)\}/g, (place, name) => values[name] ?? place);
