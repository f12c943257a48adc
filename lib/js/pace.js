// Wall-clock seconds into ticks, and the meter of how hard a page works. Both are plain records.
import { call } from "./call.js";
import { native } from "./heap.js";

/** @typedef {import("./structs.js").bpt_pacer} Pacer */
/** @typedef {import("./structs.js").bpt_speed_input} Speed */

/**
 * Its `pace`, `flips_per_second`, `max_ticks` and `last_tick` may be changed at any time.
 * @param {import("./universe.js").Universe} universe
 */
export function startPacer(universe) {
  const pacer = /** @type {Pacer} */ ({});
  call.pacer_start(pacer, universe);
  return pacer;
}

/**
 * Lets `seconds` pass, and returns the ticks to step before drawing with pacedView().
 * @param {Pacer} pacer @param {number} seconds
 */
export function advancePacer(pacer, seconds) {
  return call.pacer_advance(pacer, seconds, {});
}

/**
 * The part of a view that the pacer decides.
 * @param {Pacer} pacer
 */
export function pacedView({ glide, seconds, nova_seconds }) {
  return { glide, seconds, nova_seconds };
}

/**
 * Counts one frame into `speed`, which starts as `{}`.
 * @param {Speed} speed
 * @param {{ wall: number, physics: number, drawing: number }} seconds @param {number} ticks
 */
export function countSpeed(speed, { wall, physics, drawing }, ticks) {
  call.speed_count(speed, wall, physics, ticks, drawing);
}

/** @param {Speed} speed */
export function speedText(speed) {
  return call.speed_text(speed, native.memory.buffer.byteLength);
}
