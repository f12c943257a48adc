// The page's address as a link to a universe: #seed=7&level=28&from=spacetime&paused
import { parameters } from "../../../lib/js/bpt.js";

/** All but `from`, `paused` and `points` are parameters. */
export function readLink() {
  const pairs = [...new URLSearchParams(location.hash.slice(1) || location.search)];
  const names = pairs.map(([name]) => name.trim().toLowerCase());
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated) throw new Error(`The address gives ${repeated} twice.`);
  const {
    from = "0",
    paused = "false",
    points,
    ...settings
  } = Object.fromEntries(pairs.map(([, value], index) => [names[index], value]));
  if (points !== undefined && !Number.isInteger(Number(points)))
    throw new Error(`points must be a whole number, not ${points}`);
  return { from, paused: !["false", "0"].includes(paused), points, settings };
}

/**
 * @param {import("../../../lib/js/bpt.js").Universe} universe
 * @param {string} moment A tick or a milestone.
 */
export function tickAt(universe, moment) {
  if (/^\s*\d+\s*$/.test(moment)) return Number(moment);
  return universe.tickOf(/** @type {import("../../../lib/js/universe.js").Milestone} */ (moment));
}

/**
 * Keeps the seed and whatever differs from its default.
 * @param {Record<string, string>} config
 */
export function writeLink(config) {
  const kept = parameters.filter(
    ({ name, default_text }) => name === "seed" || config[name] !== default_text,
  );
  history.replaceState(
    null,
    "",
    `#${new URLSearchParams(kept.map(({ name }) => [name, config[name]]))}`,
  );
}
