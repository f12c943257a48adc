// Wall-clock seconds into ticks, and the meter of how hard a page works. Both are plain records.
import * as c from "./declarations.js";
import { native, numberFrom, read, structFrom, textFrom, withStruct } from "./heap.js";
import { withView } from "./scene.js";

/**
 * Its `pace`, `flips_per_second`, `max_ticks` and `last_tick` may be changed at any time.
 * @param {import("./universe.js").Universe} universe
 */
export function startPacer(universe) {
  return structFrom(c.bpt_pacer, (pacer) => native.bpt_pacer_start(pacer, universe.pointer));
}

/**
 * Lets `seconds` pass, and returns the ticks to step before drawing with pacedView().
 * @param {c.bpt_pacer} pacer @param {number} seconds
 */
export function advancePacer(pacer, seconds) {
  return withStruct(c.bpt_pacer, pacer, (at) => {
    const ticks = withView({}, (view) =>
      numberFrom((result) => native.bpt_pacer_advance(at, seconds, view, result)),
    );
    Object.assign(pacer, read(c.bpt_pacer, at));
    return ticks;
  });
}

/**
 * The part of a view that the pacer decides.
 * @param {c.bpt_pacer} pacer
 */
export function pacedView({ glide, seconds, nova_seconds }) {
  return { glide, seconds, nova_seconds };
}

/**
 * Counts one frame into `speed`, which starts as `{}`.
 * @param {Partial<c.bpt_speed>} speed
 * @param {{ wall: number, physics: number, drawing: number }} seconds @param {number} ticks
 */
export function countSpeed(speed, { wall, physics, drawing }, ticks) {
  withStruct(c.bpt_speed, speed, (at) => {
    native.bpt_speed_count(at, wall, physics, ticks, drawing);
    Object.assign(speed, read(c.bpt_speed, at));
  });
}

/** @param {Partial<c.bpt_speed>} speed */
export function speedText(speed) {
  const bytes = native.memory.buffer.byteLength;
  return withStruct(c.bpt_speed, speed, (at) =>
    textFrom((text) => native.bpt_speed_text(at, bytes, text)),
  );
}
