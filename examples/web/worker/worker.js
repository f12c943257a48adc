// The worker: it holds the library, and answers the page's calls in order.
import { Session } from "./session.js";

const session = new Session();

onmessage = ({ data: { name, values } }) => {
  try {
    const result = Reflect.get(session, name).apply(session, values);
    const buffers = /** @type {Uint8Array[]} */ (Object.values(result?.picture?.buffers ?? {}));
    postMessage({ result }, { transfer: buffers.map(({ buffer }) => buffer) });
  } catch (error) {
    postMessage({ error: /** @type {Error} */ (error).message });
  }
};
postMessage("ready");
