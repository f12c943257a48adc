// The laws of the model, as pure functions.
import { call } from "./call.js";

/** @typedef {import("./functions.js").Calls} Calls */
/**
 * @typedef {{ [K in keyof Calls as K extends `law_${infer Law}` ? Law : never]: Calls[K] }} Laws
 */

const PREFIX = "law_";

/** Each bpt_law_NAME() as laws.NAME(). Out of its range, a law gives NaN. */
export const laws = /** @type {Laws} */ (
  Object.fromEntries(
    Object.entries(call)
      .filter(([name]) => name.startsWith(PREFIX))
      .map(([name, law]) => [name.slice(PREFIX.length), law]),
  )
);
