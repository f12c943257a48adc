// The pause button, the scrub bar and the chapters. Each chapter has an equal share of the bar.
import { buttonsIn, find, onClick } from "./dom.js";
import { backend } from "./remote.js";

const bar = find("scrub", HTMLInputElement);
const chapters = buttonsIn("chapters");
/** The tick at which each chapter starts, and then the last of all. */
let edges = [0];

/** Whether the user holds the bar, which holds the run. */
export let scrubbing = false;

/** @param {number} place In chapters. */
function timeAt(place) {
  const chapter = Math.min(Math.floor(place), chapters.length - 1);
  return edges[chapter] + (place - chapter) * (edges[chapter + 1] - edges[chapter]);
}

/** @param {number} time */
function placeOf(time) {
  const chapter = edges.findIndex((edge) => edge > time) - 1;
  if (chapter < 0) return chapters.length;
  return chapter + (time - edges[chapter]) / (edges[chapter + 1] - edges[chapter]);
}

/**
 * Space pauses wherever the focus is, and so must not also press what has it.
 * @param {KeyboardEvent} event
 */
function onSpace(event) {
  if (event.key !== " ") return;
  event.preventDefault();
  if (event.type === "keydown" && !event.repeat) backend.togglePause();
}

export function followTimeline() {
  onClick("pause", () => backend.togglePause());
  addEventListener("keydown", onSpace);
  addEventListener("keyup", onSpace);
  chapters.forEach((chapter, index) => (chapter.onclick = () => backend.seek(edges[index])));
  bar.oninput = () => backend.seek(timeAt(bar.valueAsNumber));
  bar.onpointerdown = () => (scrubbing = true);
  for (const name of ["pointerup", "pointercancel"])
    addEventListener(name, () => (scrubbing = false));
}

/** @param {import("../worker/backend.js").Report} report */
export function showTimeline({ playback }) {
  edges = [0, ...playback.milestone_ticks];
  const place = placeOf(playback.goal);
  const reached = placeOf(playback.reached_tick);
  if (!scrubbing) bar.valueAsNumber = place;
  bar.setAttribute("aria-valuetext", `tick ${Math.floor(playback.goal)}`);
  chapters.forEach((chapter, index) => {
    chapter.style.setProperty("--played", `${100 * (Math.min(place, reached) - index)}%`);
    chapter.style.setProperty("--reached", `${100 * (reached - index)}%`);
    chapter.setAttribute("aria-current", String(Math.floor(place) === index));
  });
  find("pause", HTMLElement).setAttribute("aria-label", playback.paused ? "Play" : "Pause");
}
