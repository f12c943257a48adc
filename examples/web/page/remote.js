// The worker's backend, as an object whose calls give promises.
import { find } from "./dom.js";

/** @typedef {import("../worker/backend.js").Backend} Backend */
/**
 * @typedef {{ [Name in keyof Backend]:
 *   (...values: Parameters<Backend[Name]>) => Promise<ReturnType<Backend[Name]>> }} Remote
 */

const source = new Blob([find("worker", HTMLScriptElement).text], { type: "text/javascript" });
const worker = new Worker(URL.createObjectURL(source));
await new Promise((resolve) => worker.addEventListener("message", resolve, { once: true }));

/**
 * The worker answers in order.
 * @type {{ resolve: Function, reject: Function }[]}
 */
const waiting = [];
worker.onmessage = (/** @type {MessageEvent} */ { data }) => {
  const caller = waiting.shift();
  if ("error" in data) caller?.reject(new Error(data.error));
  else caller?.resolve(data.result);
};

/** Dispatches "change" at every call that may change what is shown. */
export const changes = new EventTarget();

export const backend = new Proxy(/** @type {Remote} */ ({}), {
  get:
    (_, name) =>
    (/** @type {unknown[]} */ ...values) =>
      new Promise((resolve, reject) => {
        worker.postMessage({ name, values });
        waiting.push({ resolve, reject });
        if (name !== "frame") changes.dispatchEvent(new Event("change"));
      }),
});
