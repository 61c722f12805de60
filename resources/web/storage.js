// What lasts across a reload, for this sheet alone. A browser may refuse, which the page then says.

const refused = new Map(); // what the browser would not keep, for this visit

function stored(key) {
  try {
    return refused.get(key) ?? JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    refused.delete(key);
  } catch {
    refused.set(key, value);
    document.getElementById("not-kept").hidden = false;
  }
}

// It is the same sheet as on an earlier visit if it has any of these pairs in common with it.
function sheetName() {
  const { title, content, seed } = JSON.parse(document.querySelector("main").dataset.signs);
  const address = location.pathname;
  const pairs = [`${title} ${content}`, `${title} ${address}`, `${content} ${address}`];
  if (seed) pairs.push(`${seed} ${address}`);
  if (seed && title) pairs.push(`${seed} ${title}`);
  const keys = pairs.map((pair) => `abgui-2-sheet ${pair}`);
  const name = keys.map(stored).find(Boolean) ?? title + content;
  for (const key of keys) store(key, name);
  return name;
}

const PREFIX = `abgui-2-${sheetName()} `;

export function recall(key) {
  return stored(PREFIX + key);
}

export function keep(key, value) {
  store(PREFIX + key, value);
}

// What a page made by abgui 0.1 has kept.
export function recallVersion1(key) {
  return stored(`abgui-1-${key}`);
}

export function whenKeptInAnotherTab(follow) {
  window.addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && follow(key.slice(PREFIX.length)));
}
