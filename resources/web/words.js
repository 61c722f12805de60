// The page's own sentences, already in its language.

const WORDS = JSON.parse(document.querySelector("main").dataset.words);
const NUMBERS = new Intl.NumberFormat(document.documentElement.lang, { maximumFractionDigits: 2 });

export function say(key, fields = {}) {
  return WORDS[key].replace(/\{(\w+)\}/g, (_, name) =>
    typeof fields[name] === "number" ? NUMBERS.format(fields[name]) : fields[name],
  );
}

export function paragraph(text, className = "") {
  return Object.assign(document.createElement("p"), { textContent: text, className });
}
