// The memory that frames are written to.
import { allocate, bytesAt, native } from "./heap.js";
import * as c from "./structs.js";

/** @typedef {"points" | "sources" | "sprites" | "line_vertices"} BufferName */

/** Each buffer's item, and the count that it goes by. */
const BUFFERS = /** @type {const} */ ({
  points: [c.bpt_point, "points"],
  sources: [c.bpt_point_source, "points"],
  sprites: [c.bpt_sprite, "sprites"],
  line_vertices: [c.bpt_line_vertex, "line_vertices"],
});
const NAMES = /** @type {BufferName[]} */ (Object.keys(BUFFERS));

/** Buffers that grow to hold every frame. */
export class FrameBuffers {
  #room = { points: 0, sources: 0, sprites: 0, line_vertices: 0 };
  #pointers = { ...this.#room };
  #written = { ...this.#room };

  /**
   * Makes room, and gives the bpt_buffers to emit into.
   * @param {c.bpt_counts} capacity @param {boolean} sources Whether those are wanted.
   */
  prepare(capacity, sources) {
    for (const name of NAMES) {
      const [item, count] = BUFFERS[name];
      this.#written[name] = 0;
      if (capacity[count] <= this.#room[name] || (name === "sources" && !sources)) continue;
      const larger = allocate(capacity[count] * item.size);
      native.free(this.#pointers[name]);
      this.#pointers[name] = larger;
      this.#room[name] = capacity[count];
    }
    return { capacity, ...this.#pointers, sources: sources ? this.#pointers.sources : 0 };
  }

  /** @param {c.bpt_counts} written @param {boolean} sources */
  filled(written, sources) {
    this.#written = { ...written, sources: sources ? written.points : 0 };
  }

  /** @param {BufferName} name */
  bytes(name) {
    if (!NAMES.includes(name))
      throw new RangeError(`there is no buffer ${name}, only ${NAMES.join(", ")}`);
    return bytesAt(this.#pointers[name], this.#written[name] * BUFFERS[name][0].size);
  }

  free() {
    for (const name of NAMES) native.free(this.#pointers[name]);
  }
}
