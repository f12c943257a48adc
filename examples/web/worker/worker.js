// The worker: it holds the library, and answers the page's calls in order.
import { Backend } from "./backend.js";

const backend = new Backend();

onmessage = ({ data: { name, values } }) => {
  try {
    const result = Reflect.get(backend, name).apply(backend, values);
    const buffers = /** @type {Uint8Array[]} */ (Object.values(result?.picture?.buffers ?? {}));
    postMessage({ result }, { transfer: buffers.map(({ buffer }) => buffer) });
  } catch (error) {
    postMessage({ error: /** @type {Error} */ (error).message });
  }
};
postMessage("ready");
