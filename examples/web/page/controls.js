// The panel's controls, the chapters and the summary's buttons.
import { constants, parameters } from "../../../lib/js/bpt.js";
import { find, onClick, say, show } from "./dom.js";
import { followEasel } from "./easel.js";
import { tickAt, writeLink } from "./link.js";

/** @typedef {import("./player.js").Player} Player */

/** @type {Record<string, number>} */
const PACES = {
  paced: constants.PACE_PACED,
  slider: constants.PACE_FIXED,
  max: constants.PACE_FLAT_OUT,
};
/** @type {Record<string, number>} */
const COLOURINGS = { lineage: constants.COLOUR_BY_LINEAGE, kind: constants.COLOUR_BY_KIND };

/** @param {Player} player @param {() => void} painted */
function followUniverse(player, painted) {
  const level = find("level", HTMLInputElement);
  const seed = find("seed", HTMLInputElement);
  const range = parameters.find(({ name }) => name === "level");
  Object.assign(level, { min: range?.minimum, max: range?.maximum });

  const showConfig = () => {
    ({ level: level.value, seed: seed.value } = player.universe.config);
    say("level-value", level.value);
  };
  /** @param {import("../../../lib/js/bpt.js").Settings} changes */
  const restart = (changes) => {
    try {
      player.restart({ ...player.universe.config, ...changes });
    } finally {
      showConfig();
    }
    player.paused = false;
    writeLink(player.universe.config);
    show("repaint", false);
    show("error", false);
  };

  showConfig();
  level.oninput = () => say("level-value", level.value);
  level.onchange = () => restart({ level: level.value });
  seed.onchange = () => restart({ seed: seed.value });
  for (const id of ["restart", "repaint", "again"]) onClick(id, () => restart({}));
  onClick("next", () => restart(player.universe.nextConfig));
  followEasel((painting) => {
    player.paint(painting);
    show("repaint", player.universe.epoch !== "filling");
    painted();
  });
}

/**
 * The slider counts doublings, as that of the points does.
 * @param {Player} player
 */
function followPace(player) {
  const speed = find("speed", HTMLSelectElement);
  const slider = find("pace", HTMLInputElement);
  const apply = () => {
    const flips = 2 ** slider.valueAsNumber;
    player.pace = { pace: PACES[speed.value], flips_per_second: flips };
    say("pace-value", speed.value === "slider" ? `${Number(flips.toPrecision(2))} flips/s` : "");
  };
  apply();
  speed.onchange = apply;
  slider.oninput = () => {
    speed.value = "slider";
    apply();
  };

  const togglePause = () => (player.paused = !player.paused);
  onClick("pause", togglePause);
  document.onkeydown = ({ key, target }) => {
    if (key === " " && (target === document.body || target instanceof HTMLCanvasElement))
      togglePause();
  };
  onClick("decay", () => {
    player.allowDecay();
    player.paused = false;
  });
  for (const chapter of find("chapters", HTMLElement).querySelectorAll("button"))
    chapter.onclick = () => player.skipTo(tickAt(player.universe, chapter.value));
}

/** @param {Player} player */
function followLook(player) {
  const colour = find("colour-by", HTMLSelectElement);
  const comoving = find("comoving", HTMLInputElement);
  const points = find("points", HTMLInputElement);
  const { look } = player;
  const apply = () => {
    look.colour_by = COLOURINGS[colour.value];
    look.comoving = Number(comoving.checked);
    say("points-value", look.point_budget.toLocaleString("en"));
  };
  apply();
  colour.onchange = comoving.onchange = apply;
  points.valueAsNumber = Math.log2(look.point_budget);
  points.oninput = () => {
    look.point_budget = 2 ** points.valueAsNumber;
    apply();
  };
}

/** @param {Player} player @param {() => void} painted Called when the painting changes. */
export function followControls(player, painted) {
  followUniverse(player, painted);
  followPace(player);
  followLook(player);
}
