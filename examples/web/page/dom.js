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

/**
 * Writes a text whose first line is its title into `${id}-title` and `${id}-text`.
 * @param {string} id @param {string} text
 */
export function sayTitled(id, text) {
  const [title, ...lines] = text.split("\n");
  say(`${id}-title`, title);
  say(`${id}-text`, lines.join("\n"));
}

/** @param {string} id */
export function buttonsIn(id) {
  return [...find(id, HTMLElement).querySelectorAll("button")];
}

/**
 * Shows a message over the sky; an empty one takes it away. Uncaught errors go there too.
 * @param {string} text @param {"problem" | "news"} kind
 */
export function tell(text, kind = "problem") {
  say("message-text", text);
  show("message", text !== "");
  find("message", HTMLElement).dataset.kind = kind;
}

/**
 * Adds to any message that is showing.
 * @param {string[]} problems
 */
export function tellToo(problems) {
  const shown = find("message", HTMLElement).hidden
    ? []
    : [find("message-text", HTMLElement).textContent];
  if (problems.length > 0) tell([...new Set([...shown, ...problems])].join("\n"));
}

/**
 * Makes a button choose a file. A failure is told under the file's name.
 * @param {string} button @param {string} input @param {(file: File) => Promise<void>} use
 */
export function onFile(button, input, use) {
  const chooser = find(input, HTMLInputElement);
  onClick(button, () => chooser.click());
  chooser.onchange = () => {
    const [file] = chooser.files ?? [];
    chooser.value = "";
    if (file) use(file).catch(({ message }) => tell(`Cannot use ${file.name}: ${message}.`));
  };
}
