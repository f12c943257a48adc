// The readouts, the banner, the summary and the progress through the chapters.
import { speedText } from "../../../lib/js/bpt.js";
import { find, say, show } from "./dom.js";
import { tickAt } from "./link.js";

/** @typedef {import("./player.js").Player} Player */

/**
 * Shows a readout whose first line is its title, or hides it.
 * @param {string} id @param {string} text
 */
function announce(id, text) {
  const [title, ...lines] = text.split("\n");
  show(id, text !== "");
  say(`${id}-title`, title);
  say(`${id}-text`, lines.join("\n"));
}

/** @param {Player} player */
function showChapters({ universe }) {
  const chapters = [...find("chapters", HTMLElement).querySelectorAll("button")];
  const ticks = [
    ...chapters.map(({ value }) => tickAt(universe, value)),
    universe.tickOf("dissipated"),
  ];
  chapters.forEach((chapter, index) => {
    const done = (universe.tick - ticks[index]) / (ticks[index + 1] - ticks[index]);
    chapter.style.setProperty("--done", `${100 * Math.min(Math.max(done, 0), 1)}%`);
    chapter.setAttribute("aria-current", String(done >= 0 && done < 1));
  });
}

/**
 * All that changes only with a tick or at the user's hand.
 * @param {Player} player
 */
export function showReadouts(player) {
  const { scene, universe, paused, ended, skipping } = player;
  for (const name of /** @type {const} */ (["epoch", "stars", "wells"]))
    say(name, scene.text(name));
  announce("banner", ended || skipping ? "" : scene.text("banner"));
  announce("summary", ended ? scene.text("summary") : "");
  show("decay", universe.epoch !== "dissipated");
  say("pause", paused ? "Play" : "Pause");
  say("tick", `tick ${universe.tick}`);
  say("digest", (paused || ended) && !skipping ? `digest ${universe.digest}` : "");
  showChapters(player);
}

/** @param {Partial<import("../../../lib/js/bpt.js").structs.bpt_speed>} speed */
export function showSpeed(speed) {
  if (speed.frames_per_second) say("work", speedText(speed));
}
