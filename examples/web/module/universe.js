// A universe and its parameters.
import * as c from "./declarations.js";
import {
  Handle,
  bytesFrom,
  check,
  native,
  numberFrom,
  read,
  structFound,
  structFrom,
  textAt,
  textFrom,
  whole,
  withBytes,
  withRoom,
  withText,
} from "./heap.js";

/**
 * Parameters by name. A seed above 2^53 is a string or a bigint.
 * @typedef {Record<string, string | number | bigint | boolean>} Settings
 */
/**
 * @typedef {"data_nova" | "physical_nova" | "spacetime" | "final_well" | "returned" | "dissipated"}
 *   Milestone
 */

/** The parameter table. */
export const parameters = Array.from({ length: native.bpt_parameter_count() }, (_, index) =>
  read(c.bpt_parameter, native.bpt_parameter_at(index)),
);

/** @template R @param {(config: number) => R} use */
function withConfig(use) {
  const config = numberFrom((result) => native.bpt_config_create(0, result));
  try {
    return use(config);
  } finally {
    native.bpt_config_destroy(config);
  }
}

/** @param {number} config @returns {Record<string, string>} */
function settingsOf(config) {
  /** @param {string} name */
  const get = (name) =>
    withText(name, (key) => textFrom((text) => native.bpt_config_get(config, key, text)));
  return Object.fromEntries(parameters.map(({ name }) => [name, get(name)]));
}

/** @param {Settings} settings */
function create(settings) {
  return withConfig((config) => {
    for (const [name, value] of Object.entries(settings))
      check(
        withText(name, (key) =>
          typeof value === "number"
            ? native.bpt_config_set_number(config, key, value)
            : withText(String(value), (text) => native.bpt_config_set(config, key, text)),
        ),
      );
    return numberFrom((result) => native.bpt_universe_create(config, 0, result));
  });
}

/** @param {string} name */
function milestoneNamed(name) {
  return withText(name, (text) => numberFrom((result) => native.bpt_milestone_find(text, result)));
}

/** Records have the fields of the C structs, under the same names. */
export class Universe extends Handle {
  /**
   * Makes a universe at its Null Nova.
   * @param {Settings} settings
   */
  constructor(settings = {}) {
    super(create(settings), native.bpt_universe_destroy);
  }

  get tick() {
    return native.bpt_universe_tick(this.pointer);
  }

  get epoch() {
    return textAt(native.bpt_epoch_name(native.bpt_universe_epoch(this.pointer)));
  }

  /** Sixteen hexadecimal digits, as `bpt run` prints them. */
  get digest() {
    const bits = BigInt.asUintN(64, native.bpt_universe_digest(this.pointer));
    return bits.toString(16).padStart(16, "0");
  }

  /** Every parameter, as text that the constructor reads back to the bit. */
  get config() {
    return settingsOf(native.bpt_universe_config(this.pointer));
  }

  /** The next universe's, with a seed derived from this one's. */
  get nextConfig() {
    return withConfig((next) => {
      native.bpt_universe_next_config(this.pointer, next);
      return settingsOf(next);
    });
  }

  get stats() {
    return structFrom(c.bpt_stats, (stats) => native.bpt_universe_stats(this.pointer, stats));
  }

  get scale() {
    return structFrom(c.bpt_scale, (scale) => native.bpt_universe_scale(this.pointer, scale));
  }

  get ledger() {
    return structFrom(c.bpt_ledger, (ledger) => native.bpt_universe_ledger(this.pointer, ledger));
  }

  get timings() {
    return structFrom(c.bpt_timings, (timings) =>
      native.bpt_universe_timings(this.pointer, timings),
    );
  }

  /**
   * Paints the Pulsecore, while filling.
   * @param {{ data: Uint8Array | Uint8ClampedArray, width: number, height: number }} image
   *   RGBA, such as an ImageData.
   */
  paint({ data, width, height }) {
    const needed = whole(width, "width") * whole(height, "height") * 4;
    if (data.length !== needed)
      throw new RangeError(`${width} by ${height} pixels are ${needed} bytes, not ${data.length}`);
    check(withBytes(data, (rgba) => native.bpt_universe_paint(this.pointer, rgba, width, height)));
  }

  /** @param {number} ticks Quarter flips. */
  step(ticks = 1) {
    check(native.bpt_universe_step(this.pointer, whole(ticks, "ticks")));
  }

  /** @param {Milestone} until */
  run(until = "returned") {
    check(native.bpt_universe_run(this.pointer, milestoneNamed(until)));
  }

  /** @param {Milestone} milestone */
  tickOf(milestone) {
    return native.bpt_universe_milestone_tick(this.pointer, milestoneNamed(milestone));
  }

  /**
   * @template T @param {import("./heap.js").Layout<T>} layout
   * @param {(universe: number, items: number, capacity: number) => number} call
   */
  #list(layout, call) {
    const length = call(this.pointer, 0, 0);
    return withRoom(length * layout.size, (items) => {
      call(this.pointer, items, length);
      return Array.from({ length }, (_, index) => read(layout, items + index * layout.size));
    });
  }

  bodies() {
    return this.#list(c.bpt_body, native.bpt_universe_bodies);
  }

  lots() {
    return this.#list(c.bpt_lot, native.bpt_universe_lots);
  }

  wells() {
    return this.#list(c.bpt_well, native.bpt_universe_wells);
  }

  galaxies() {
    return this.#list(c.bpt_galaxy, native.bpt_universe_galaxies);
  }

  history() {
    return this.#list(c.bpt_history_row, native.bpt_universe_history);
  }

  /**
   * Null once it has merged or been swallowed.
   * @param {number} id
   */
  body(id) {
    return structFound(c.bpt_body, (body) =>
      native.bpt_universe_body(this.pointer, whole(id, "id"), body),
    );
  }

  /**
   * Null where there is none.
   * @param {number} ring @param {number} tube
   */
  galaxyAt(ring, tube) {
    return structFound(c.bpt_galaxy, (galaxy) =>
      native.bpt_universe_galaxy_at(this.pointer, ring, tube, galaxy),
    );
  }

  /** The same bytes as `bpt run --save` writes. */
  snapshot() {
    const size = native.bpt_universe_snapshot_size(this.pointer);
    return bytesFrom(size, (bytes) => native.bpt_universe_snapshot(this.pointer, bytes, size));
  }

  /**
   * Replaces the config and the state.
   * @param {Uint8Array | ArrayBuffer} snapshot
   */
  restore(snapshot) {
    const bytes = new Uint8Array(snapshot);
    check(withBytes(bytes, (at) => native.bpt_universe_restore(this.pointer, at, bytes.length)));
  }
}
