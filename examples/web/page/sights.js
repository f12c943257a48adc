// Looking round: gestures, the pick and its ring, flights, notable galaxies, and throwing things in.
import { buttonsIn, find, onClick, sayTitled, show, tell } from "./dom.js";
import { followGestures } from "./gestures.js";
import { makeRoom, openPanel } from "./panels.js";
import { backend } from "./remote.js";

/** @typedef {import("../worker/backend.js").Report} Report */

const MAX_PIXEL_RATIO = 2;
const REACH_PIXELS = { mouse: 8, finger: 20 };
const MIN_MARKER_PIXELS = 14;
/** In heights of the picture. What is larger needs no ring. */
const MAX_MARKER_RADIUS = 0.08;

const sky = find("sky", HTMLCanvasElement);
const things = buttonsIn("things");
let [thing, picked] = [things[0].value, ""];

/**
 * From CSS pixels to the picture's.
 * @param {number} length
 */
export function pixels(length) {
  return length * Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
}

/** @param {number} x @param {number} y */
async function throwAt(x, y) {
  const waits = await backend.throwIn(thing, pixels(x), pixels(y));
  tell(waits ? "It will land when you play on." : "", "news");
  const splash = find("splash", HTMLElement);
  Object.assign(splash.style, { left: `${x}px`, top: `${y}px` });
  splash.animate({ opacity: [1, 0], transform: ["scale(0.1)", "scale(1)"] }, 700);
}

/** @param {Promise<void>} flight */
async function fly(flight) {
  await flight;
  tell("");
  show("hint", false);
  makeRoom();
}

export function followSights() {
  followGestures(sky, {
    orbit: (dx, dy) => backend.explore("orbit", [pixels(dx), pixels(dy)]),
    pan: (dx, dy) => backend.explore("pan", [pixels(dx), pixels(dy)]),
    zoom: (factor, x, y) => backend.explore("zoom", [factor, pixels(x), pixels(y)]),
    tap(x, y, finger) {
      const reach = finger ? REACH_PIXELS.finger : REACH_PIXELS.mouse;
      if (openPanel === "throw") throwAt(x, y);
      else backend.explore("pickAt", [pixels(x), pixels(y), pixels(reach)]);
    },
  });
  for (const name of ["pointerdown", "wheel"])
    sky.addEventListener(name, () => show("hint", false), { once: true, passive: true });

  onClick("home", () => backend.explore("goHome", []));
  onClick("drop", () => backend.dropPick());
  onClick("fly", () => fly(backend.explore("visit", [picked])));
  for (const id of ["tour", "any-star", "its-star"]) onClick(id, () => fly(backend.visitStar()));
  for (const button of things)
    button.onclick = () => {
      thing = button.value;
      for (const each of things) each.setAttribute("aria-pressed", String(each === button));
    };
}

/**
 * The buttons stay, and only their words change, so that a press is never lost.
 * @param {Report} report
 */
function showGalaxies({ galaxies }) {
  const list = find("notable", HTMLElement);
  while (list.children.length > galaxies.length) list.lastElementChild?.remove();
  while (list.children.length < galaxies.length) {
    const index = list.children.length;
    const button = list.appendChild(document.createElement("button"));
    for (const [tag, part] of [
      ["b", "title"],
      ["small", "text"],
    ])
      button.appendChild(document.createElement(tag)).id = `notable-${index}-${part}`;
    button.onclick = () => fly(backend.explore("visit", [button.value]));
  }
  buttonsIn("notable").forEach((button, index) => {
    const { target, text } = galaxies[index];
    const [, shape, ...facts] = text.split("\n")[0].split(" · ");
    sayTitled(`notable-${index}`, `${shape}\n${facts.join(" · ")}`);
    button.value = target;
    button.setAttribute("aria-current", String(target === picked));
  });
  show("no-galaxies", galaxies.length === 0);
}

/** @param {Report} report */
function showMarker({ marker }) {
  show("marker", marker !== null);
  if (!marker) return;
  const { style, classList } = find("marker", HTMLElement);
  const side = `${2 * Math.max(marker.radius * sky.clientHeight, MIN_MARKER_PIXELS)}px`;
  Object.assign(style, {
    left: `${100 * marker.x}%`,
    top: `${100 * marker.y}%`,
    width: side,
    height: side,
  });
  classList.toggle("large", marker.radius > MAX_MARKER_RADIUS);
  classList.toggle("behind", marker.behind);
}

/** @param {Report} report */
export function showSights(report) {
  const { pick, away } = report;
  picked = pick?.target ?? "";
  show("home", away);
  show("pick", pick !== null);
  // A long first line is broken after its second part.
  sayTitled("pick", pick?.text.replace(/^(.*? · .*?) · /, "$1\n") ?? "");
  show("fly", pick?.worthFlying ?? false);
  show("its-star", pick?.isGalaxy ?? false);
  showMarker(report);
  showGalaxies(report);
}
