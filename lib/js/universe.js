// A universe: making it, stepping it, reading it and steering it.
import { call, digestText, orNull, recordAt, rowsFrom, takeAll, whole } from "./call.js";
import { settingsOf, withConfig } from "./config.js";
import { names } from "./constants.js";
import { Handle, bytesFrom, memory, native, withMemory } from "./heap.js";
import {
  bodyRows,
  commandRows,
  idsAboveZero,
  namesOnlyZero,
  pixelsOf,
  requireLength,
  wellRows,
} from "./inputs.js";
import { writeStruct } from "./layout.js";
import * as c from "./structs.js";

/** @typedef {import("./config.js").Settings} Settings */
/** @typedef {import("./constants.js").Name<"milestone">} Milestone */
/** @typedef {import("./inputs.js").Image} Image */

/** Lets the constructor take a universe that C has made already. */
const MADE = Symbol("made");

/** @param {Uint8Array | ArrayBuffer} snapshot @returns {[Uint8Array, number]} */
function span(snapshot) {
  const bytes = snapshot instanceof Uint8Array ? snapshot : new Uint8Array(snapshot);
  return [bytes, bytes.length];
}

/** @param {number} columns @param {number} rows @param {(pointer: number) => void} fill */
function grid(columns, rows, fill) {
  const bytes = whole(columns, "columns") * whole(rows, "rows") * Float32Array.BYTES_PER_ELEMENT;
  return new Float32Array(bytesFrom(bytes, fill).buffer);
}

/** @param {number} pointer Of a universe that C has made. */
export function adopt(pointer) {
  return new Universe(/** @type {Settings} */ ({ [MADE]: pointer }));
}

/**
 * Validates a snapshot in full, without allocating a universe.
 * @param {Uint8Array | ArrayBuffer} snapshot
 */
export function inspectSnapshot(snapshot) {
  return withConfig({}, (config) => {
    const info = /** @type {c.bpt_snapshot_info} */ ({});
    call.snapshot_inspect(...span(snapshot), null, info, config);
    return { ...info, digest: digestText(info.digest), config: settingsOf(config) };
  });
}

/** Records have the fields of the C structs, under the same names. */
export class Universe extends Handle {
  /**
   * Makes a universe at its Null Nova.
   * @param {Settings} settings
   */
  constructor(settings = {}) {
    const made = Reflect.get(settings, MADE);
    super(
      "universe",
      made ?? withConfig(settings, (config) => call.universe_create(config, null)),
      native.bpt_universe_destroy,
    );
  }

  /** @param {Uint8Array | ArrayBuffer} snapshot */
  static fromSnapshot(snapshot) {
    return adopt(call.universe_from_snapshot(...span(snapshot), null));
  }

  /** An independent universe in the same state. */
  clone() {
    return adopt(call.universe_clone(this, null));
  }

  /** The same bytes as `bpt run --save` writes. */
  snapshot() {
    const size = call.universe_snapshot_size(this);
    return bytesFrom(size, (bytes) => call.universe_snapshot(this, bytes, size));
  }

  /**
   * Replaces the config and the state.
   * @param {Uint8Array | ArrayBuffer} snapshot
   */
  restore(snapshot) {
    call.universe_restore(this, ...span(snapshot));
  }

  // ---- Time

  get tick() {
    return native.bpt_universe_tick(this.pointer);
  }

  get epoch() {
    return names.epoch[native.bpt_universe_epoch(this.pointer)];
  }

  /** @param {number} ticks Quarter flips. */
  step(ticks = 1) {
    call.universe_step(this, ticks);
  }

  /**
   * Steps up to a milestone or a tick; does nothing if that is past.
   * @param {Milestone | number} until
   */
  run(until = "returned") {
    const tick = typeof until === "string" ? this.tickOf(until) : whole(until, "until");
    const ticks = Math.min(tick, this.tickOf("dissipated")) - this.tick;
    if (ticks > 0) this.step(ticks);
  }

  /** @param {Milestone} milestone */
  tickOf(milestone) {
    return call.universe_milestone_tick(this, call.milestone_find(milestone));
  }

  // ---- Numbers

  /** Sixteen hexadecimal digits, as `bpt run` prints them. */
  get digest() {
    return digestText(call.universe_digest(this));
  }

  /** Each module's share of the digest, to show where two runs part. */
  moduleDigests() {
    return Object.fromEntries(
      names.module.map((name) => [name, digestText(call.universe_module_digest(this, name))]),
    );
  }

  /** The oldest physics version that has stepped it. */
  get oldestPhysics() {
    return call.universe_oldest_physics(this);
  }

  /** Every parameter, as text that the constructor reads back to the bit. */
  get config() {
    return settingsOf(call.universe_config(this));
  }

  /** The next universe's, with a seed derived from this one's. */
  get nextConfig() {
    return withConfig({}, (next) => {
      call.universe_next_config(this, next);
      return settingsOf(next);
    });
  }

  get stats() {
    return call.universe_stats(this);
  }

  /** The statistics as they stood at "returned". */
  summary() {
    return call.universe_summary(this);
  }

  get scale() {
    return call.universe_scale(this);
  }

  get ledger() {
    return call.universe_ledger(this);
  }

  get timings() {
    return call.universe_timings(this);
  }

  // ---- Tables

  bodies() {
    return rowsFrom(c.bpt_body, (...room) => call.universe_bodies(this, ...room));
  }

  lots() {
    return rowsFrom(c.bpt_lot, (...room) => call.universe_lots(this, ...room));
  }

  wells() {
    return rowsFrom(c.bpt_well, (...room) => call.universe_wells(this, ...room));
  }

  galaxies() {
    return rowsFrom(c.bpt_galaxy, (...room) => call.universe_galaxies(this, ...room));
  }

  /** Every merger of two galaxies so far, oldest first. */
  galaxyMergers() {
    return rowsFrom(c.bpt_galaxy_merger, (...room) => call.universe_galaxy_mergers(this, ...room));
  }

  /** @param {number} id */
  galaxyHistory(id) {
    return rowsFrom(c.bpt_galaxy_history_row, (...room) =>
      call.universe_galaxy_history(this, id, ...room),
    );
  }

  /**
   * Once it has merged, the galaxy that holds its stars. Null if there is none.
   * @param {number} id
   */
  galaxy(id) {
    return orNull(() => call.universe_galaxy(this, id));
  }

  history() {
    return rowsFrom(c.bpt_history_row, (...room) => call.universe_history(this, ...room));
  }

  /**
   * Any table by name, as C lays it out, with no work in JavaScript for each row.
   * @param {string} name Such as "bodies".
   */
  table(name) {
    const record = recordAt(c.bpt_record, recordAt(c.bpt_table, call.table_find(name)).record);
    const layout = /** @type {import("./layout.js").Layout<any>} */ (
      Reflect.get(c, `bpt_${record.name}`)
    );
    const count = call.universe_table(this, name, null, 0, 0);
    const bytes = bytesFrom(count * layout.size, (rows) =>
      call.universe_table(this, name, rows, count, layout.size),
    );
    return { layout, count, bytes };
  }

  /**
   * Null once it has merged or been swallowed.
   * @param {number} id
   */
  body(id) {
    return orNull(() => call.universe_body(this, id));
  }

  /** @param {number} ring @param {number} tube @param {number} radius Cells, in true distance. */
  bodiesNear(ring, tube, radius) {
    return rowsFrom(c.bpt_body, (...room) =>
      call.universe_bodies_near(this, ring, tube, radius, ...room),
    );
  }

  /**
   * Null where there is none.
   * @param {number} ring @param {number} tube
   */
  galaxyAt(ring, tube) {
    return orNull(() => call.universe_galaxy_at(this, ring, tube));
  }

  /**
   * The Cartesian place of each body, well, galaxy or event.
   * @param {readonly { ring: number, tube: number, v_ring?: number, v_tube?: number }[]} rows
   */
  cartesian(rows) {
    const count = rows.length;
    const { size } = c.bpt_body;
    return withMemory(count * size, (bodies) => {
      rows.forEach(({ ring, tube, v_ring = 0, v_tube = 0 }, i) =>
        writeStruct(memory(), c.bpt_body, bodies + i * size, { ring, tube, v_ring, v_tube }),
      );
      /** @param {number} places */
      const convert = (places) => {
        call.universe_cartesian(this, "body", bodies, count, size, places);
        return count;
      };
      return rowsFrom(c.bpt_cartesian, convert, count);
    });
  }

  /** Mass for each cell of area, row by row. */
  density(columns = this.scale.side, rows = columns) {
    return grid(columns, rows, (at) => call.universe_density(this, at, columns, rows));
  }

  /** The data field as an RGBA image, clear where a cell is dark. */
  field() {
    const { side } = this.scale;
    const data = bytesFrom(4 * side * side, (rgba) => call.universe_field(this, rgba, side * side));
    return { data, width: side, height: side };
  }

  // ---- Diagnostics

  energy() {
    return call.universe_energy(this);
  }

  /** On the flat skin only. */
  momentum() {
    return call.universe_momentum(this);
  }

  /** @param {{ ring: number, tube: number }} [about] On the flat skin, any place but its middle. */
  angularMomentum(about) {
    return about
      ? call.universe_angular_momentum_about(this, about.ring, about.tube)
      : call.universe_angular_momentum(this);
  }

  /** On the grid of density(). */
  potential(columns = this.scale.side, rows = columns) {
    return grid(columns, rows, (at) => call.universe_potential(this, at, columns, rows));
  }

  /** On the flat skin only. */
  powerSpectrum() {
    return rowsFrom(
      c.bpt_power_bin,
      (...room) => call.universe_power_spectrum(this, ...room),
      this.scale.side / 2,
    );
  }

  // ---- Giving it data

  /**
   * Paints the Pulsecore, while filling.
   * @param {Image} image RGBA, such as an ImageData.
   */
  paint(image) {
    call.universe_paint(this, ...pixelsOf(image));
  }

  /**
   * Replaces the data field, before the Physical Nova.
   * @param {{ amount?: ArrayLike<number>, rgb?: ArrayLike<number> }} field One value, and three
   * bytes, a cell.
   */
  setField({ amount, rgb }) {
    const cells = this.scale.side ** 2;
    if (amount) requireLength("amount", amount, cells);
    if (rgb) requireLength("rgb", rgb, 3 * cells);
    call.universe_set_field(this, rgb ?? null, amount ?? null, cells);
  }

  /**
   * Makes these the only bodies, while expanding. One with an id is edited in place, keeping its
   * stars and whatever fields it leaves out. Any other is new, white and of mass 1 by default.
   * @param {readonly c.bpt_body_input[]} bodies
   */
  setBodies(bodies) {
    if (namesOnlyZero(bodies)) {
      const others = idsAboveZero(this.bodies());
      this.editBodies(bodies);
      this.removeBodies(others);
    } else call.universe_set_bodies(this, bodyRows(this, bodies), bodies.length);
  }

  /**
   * Edits and adds likewise, and leaves the other bodies.
   * @param {readonly c.bpt_body_input[]} bodies
   */
  editBodies(bodies) {
    call.universe_edit_bodies(this, bodyRows(this, bodies), bodies.length);
  }

  /** @param {ArrayLike<number>} ids */
  removeBodies(ids) {
    call.universe_remove_bodies(this, ids, ids.length);
  }

  /**
   * As for bodies. A new well is awake by default.
   * @param {readonly c.bpt_well_input[]} wells
   */
  setWells(wells) {
    if (namesOnlyZero(wells)) {
      const others = idsAboveZero(this.wells());
      this.editWells(wells);
      this.removeWells(others);
    } else call.universe_set_wells(this, wellRows(this, wells), wells.length);
  }

  /** @param {readonly c.bpt_well_input[]} wells */
  editWells(wells) {
    call.universe_edit_wells(this, wellRows(this, wells), wells.length);
  }

  /** @param {ArrayLike<number>} ids */
  removeWells(ids) {
    call.universe_remove_wells(this, ids, ids.length);
  }

  // ---- Commands and events

  /**
   * Queues all of these, or none. Left out, `tick` is the present, `count` 1 and the colour white.
   * @param {c.bpt_command_input | readonly c.bpt_command_input[]} commands
   */
  submit(commands) {
    const all = commandRows(commands, this.tick);
    call.universe_submit(this, all, all.length);
  }

  /** Every command submitted, in the order of acting. Submitting it replays the run. */
  commands() {
    return rowsFrom(c.bpt_command, (...room) => call.universe_commands(this, ...room));
  }

  /** Starts to keep up to `capacity` events for takeEvents(), and forgets those held. */
  holdEvents(capacity = 100_000) {
    call.universe_hold_events(this, capacity);
  }

  /** The events held since the last call, oldest first, and how many found the buffer full. */
  takeEvents() {
    const lost = new BigUint64Array(1);
    let dropped = 0;
    const events = takeAll(c.bpt_event, (...room) => {
      const count = call.universe_take_events(this, ...room, lost);
      dropped += Number(lost[0]);
      return count;
    });
    return { events, dropped };
  }
}
