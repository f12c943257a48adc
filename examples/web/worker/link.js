// The page's address as a link to a moment: #seed=7&level=28&from=spacetime&paused
import { call, estimateMemory, names, parameters } from "../../../lib/js/bpt.js";

/** @typedef {import("../../../lib/js/bpt.js").Settings} Settings */
/**
 * @typedef {object} Link
 * @property {Settings} settings
 * @property {number | import("../../../lib/js/universe.js").Milestone} [from]
 * @property {boolean} [paused]
 * @property {string} [view] A pose.
 * @property {string} [pick] A target.
 * @property {number} [points]
 * @property {string} [colour_by]
 * @property {boolean} [comoving]
 * @property {boolean} [altered] Whether its universe had a painting, or something thrown in.
 */

// WebAssembly has 2 GiB, of which the keyframes and the scene need their share.
const MAX_UNIVERSE_BYTES = 1.5e9;
const MAX_POINTS = 2 ** 23;
const [YES, NO] = [
  ["", "true", "1", "yes", "on"],
  ["false", "0", "no", "off"],
];

/** @param {string} text */
function readSwitch(text) {
  if (![...YES, ...NO].includes(text.toLowerCase())) throw new Error("it must be yes or no");
  return YES.includes(text.toLowerCase());
}

/** How each key that is no parameter is read. A bad value throws. */
const READERS = /** @type {Record<string, (text: string) => unknown>} */ ({
  from: (text) =>
    /^\d+(\.\d*)?$/.test(text) ? Number(text) : names.milestone[call.milestone_find(text)],
  paused: readSwitch,
  view: (text) => call.pose_to_text(call.pose_from_text(text)),
  pick: (text) => call.target_to_text(call.target_from_text(text)),
  points(text) {
    const points = Number(text);
    if (Number.isInteger(points) && points >= 1 && points <= MAX_POINTS) return points;
    throw new Error(`it must be a whole number from 1 to ${MAX_POINTS.toLocaleString("en")}`);
  },
  colour_by(text) {
    if (names.colour_by.some((name) => name === text)) return text;
    throw new Error(`it must be ${names.colour_by.join(" or ")}`);
  },
  comoving: readSwitch,
  altered: readSwitch,
});

/**
 * The keys that are the page's own. Others belong to whoever passed the link on.
 * @param {string} query
 */
function ownPairs(query) {
  return [...new URLSearchParams(query.replace(/^#/, ""))]
    .map(([key, value]) => [key.trim().toLowerCase(), value.trim()])
    .filter(([key]) => Object.hasOwn(READERS, key) || parameters.some(({ name }) => name === key));
}

/** @param {Settings} settings */
function checkSettings(settings) {
  const bytes = estimateMemory(settings);
  if (bytes > MAX_UNIVERSE_BYTES)
    throw new Error(`it needs ${(bytes / 1e9).toFixed(1)} GB, which is more than a page may have`);
}

/**
 * Why an action fails; empty if it does not.
 * @param {() => unknown} action
 */
function failureOf(action) {
  try {
    action();
    return "";
  } catch (error) {
    return /** @type {Error} */ (error).message;
  }
}

/**
 * Reads the fragment or, if that has none of the page's keys, the query. What is wrong is left out.
 * @param {string} fragment @param {string} query
 */
export function readLink(fragment, query) {
  const pairs = [fragment, query].map(ownPairs).find(({ length }) => length > 0) ?? [];
  const settings = Object.fromEntries(pairs.filter(([key]) => !(key in READERS)).reverse());
  // Settings may be right together and wrong alone, so they are tried singly only if they must be.
  const sound = !failureOf(() => checkSettings(settings));
  /** @type {Link} */
  const link = { settings: {} };
  const problems = pairs.flatMap(([key, value], index) => {
    const why = failureOf(() => {
      if (pairs.findIndex(([first]) => first === key) < index)
        throw new Error(`it gives ${key} twice`);
      if (key in READERS) return Object.assign(link, { [key]: READERS[key](value) });
      if (!sound) checkSettings({ ...link.settings, [key]: value });
      link.settings[key] = value;
    });
    return why ? [`Left out ${key}=${value} from the address: ${why}.`] : [];
  });
  return { link, problems, empty: pairs.length === 0 };
}

/**
 * Keeps the seed and whatever differs from its default. No value needs escaping but a plus sign.
 * @param {Link} link
 */
export function writeLink({ settings, ...rest }) {
  const changed = parameters
    .filter(({ name, default_text }) => name === "seed" || settings[name] !== default_text)
    .map(({ name }) => `${name}=${encodeURIComponent(String(settings[name]))}`);
  const others = Object.entries(rest)
    .filter(([, value]) => value)
    .map(([key, value]) => (value === true ? key : `${key}=${value}`));
  return `#${[...changed, ...others].join("&")}`;
}
