// A host's images, bodies, wells and commands: checked, and with what they leave out filled in.
import { call, whole } from "./call.js";
import { constants } from "./constants.js";

/** @typedef {import("./structs.js").bpt_body_input} Body */
/** @typedef {import("./structs.js").bpt_command_input} Command */
/** @typedef {import("./structs.js").bpt_well_input} Well */
/** @typedef {import("./universe.js").Universe} Universe */
/** @typedef {{ data: Uint8Array | Uint8ClampedArray, width: number, height: number }} Image */

const WHITE = { red: 1, green: 1, blue: 1 };

/** @param {string} name @param {ArrayLike<number>} values @param {number} needed */
export function requireLength(name, values, needed) {
  if (values.length !== needed)
    throw new RangeError(`${name} must be ${needed} values, not ${values.length}`);
}

/** @param {Image} image @returns {[Image["data"], number, number]} */
export function pixelsOf({ data, width, height }) {
  const needed = whole(width, "width") * whole(height, "height") * 4;
  if (data.length !== needed)
    throw new RangeError(`${width} by ${height} pixels are ${needed} bytes, not ${data.length}`);
  return [data, width, height];
}

/** @param {Command | readonly Command[]} commands @param {number} tick The default. */
export function commandRows(commands, tick) {
  return [commands].flat().map((command) => ({ tick, count: 1, ...WHITE, ...command }));
}

/** @param {Universe} universe @param {readonly Body[]} bodies */
export function bodyRows(universe, bodies) {
  return bodies.map(({ id = constants.NO_ID, ...body }) => ({
    ...(id === constants.NO_ID ? { id, mass: 1, ...WHITE } : call.universe_body(universe, id)),
    ...body,
  }));
}

/** @param {Universe} universe @param {readonly Well[]} wells */
export function wellRows(universe, wells) {
  const present = new Map(universe.wells().map((well) => [well.id, well]));
  return wells.map(({ id = constants.NO_ID, ...well }) => ({
    ...(present.get(id) ?? { id, awake: 1 }),
    ...well,
  }));
}

/**
 * C takes a lone id of 0 for a zeroed record's, so such rows are set by editing and then removing.
 * @param {readonly { id?: number }[]} rows
 */
export function namesOnlyZero(rows) {
  return rows.some(({ id }) => id === 0) && rows.every(({ id }) => !id || id === constants.NO_ID);
}

/** @param {readonly { id: number }[]} rows */
export function idsAboveZero(rows) {
  return rows.map(({ id }) => id).filter((id) => id > 0);
}
