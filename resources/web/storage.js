// What lasts across a reload. A browser may refuse, which the page then says.

const held = new Map(); // for this visit, whatever the browser allows

export function recall(key) {
  try {
    return held.get(key) ?? JSON.parse(localStorage.getItem(`abgui-1-${key}`));
  } catch {
    return null;
  }
}

export function keep(key, value) {
  held.set(key, value);
  try {
    localStorage.setItem(`abgui-1-${key}`, JSON.stringify(value));
  } catch {
    document.getElementById("not-kept").hidden = false;
  }
}
