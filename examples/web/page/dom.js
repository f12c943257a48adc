// Finding the page's elements, and writing text into them.

/**
 * @template {HTMLElement} T
 * @param {string} id @param {new () => T} kind
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} called ${id}`);
  return element;
}

/**
 * Text that has not changed is left alone, so that it can be selected.
 * @param {string} id @param {string} text
 */
export function say(id, text) {
  const element = find(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} id @param {boolean} shown */
export function show(id, shown) {
  find(id, HTMLElement).hidden = !shown;
}

/** @param {string} id @param {() => void} action */
export function onClick(id, action) {
  find(id, HTMLButtonElement).onclick = action;
}
