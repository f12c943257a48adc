// The settings, and the choices at the end of a run.
import { find, onClick, say, sayTitled, show, tell } from "./dom.js";
import { openPanel, showPanel } from "./panels.js";
import { backend } from "./remote.js";

/** @typedef {import("../worker/backend.js").Report} Report */

const boxes = [find("level", HTMLInputElement), find("seed", HTMLInputElement)];
const colour = find("colour-by", HTMLSelectElement);
const size = find("size", HTMLSelectElement);
const points = find("points", HTMLInputElement);
let ended = false;

/** @param {HTMLInputElement} box Its id is a parameter's name. */
async function restartFrom(box) {
  try {
    await backend.restart({ [box.id]: box.value });
    tell("");
  } catch (error) {
    box.value = box.defaultValue;
    throw error;
  }
}

/** The sliders count doublings. */
function followPace() {
  const speed = find("speed", HTMLSelectElement);
  const slider = find("pace", HTMLInputElement);
  const apply = () => {
    const flips = 2 ** slider.valueAsNumber;
    backend.setPace(/** @type {"paced" | "fixed" | "flat_out"} */ (speed.value), flips);
    say("pace-value", speed.value === "fixed" ? `${Number(flips.toPrecision(2))} flips/s` : "");
  };
  speed.onchange = apply;
  slider.oninput = () => {
    speed.value = "fixed";
    apply();
  };
}

export function followSettings() {
  for (const box of boxes) box.onchange = () => restartFrom(box);
  onClick("restart", () => backend.restart({}));
  followPace();
  colour.onchange = () => backend.setLook({ colour_by: colour.value });
  size.onchange = () => backend.setLook({ comoving: size.value === "comoving" });
  points.oninput = () => backend.setLook({ points: 2 ** points.valueAsNumber });

  onClick("show-summary", () => showPanel("summary"));
  onClick("again", () => backend.playAgain());
  onClick("next", () => backend.playNext());
  onClick("decay", () => backend.playToDecay());
}

/**
 * It opens by itself at the end, unless the user is busy with something else.
 * @param {Report} report
 */
function showSummary({ summary, decayed, away }) {
  if (summary && !ended && !away && ["", "about"].includes(openPanel)) showPanel("summary");
  if (!summary && openPanel === "summary") showPanel("");
  ended = summary !== "";
  sayTitled("summary", summary);
  show("decay", !decayed);
  show("show-summary", ended && !away && openPanel !== "summary");
}

/**
 * What the user is setting is left alone.
 * @param {Report} report
 */
export function showSettings(report) {
  const { config, look } = report;
  for (const box of boxes)
    if (box.defaultValue !== config[box.id]) box.value = box.defaultValue = config[box.id];
  /** @type {[HTMLInputElement | HTMLSelectElement, string][]} */
  const values = [
    [colour, look.colour_by],
    [size, look.comoving ? "comoving" : "true"],
    [points, String(Math.log2(look.points))],
  ];
  for (const [control, value] of values)
    if (control !== document.activeElement) control.value = value;
  say("points-value", look.points.toLocaleString("en"));
  showSummary(report);
}
