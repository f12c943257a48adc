// How C's values lie in WebAssembly's memory, and reading and writing them there.

/**
 * @typedef {"Uint8" | "Int32" | "Uint32" | "BigInt64" | "BigUint64" | "Float32" | "Float64"} Scalar
 */
/**
 * A value of a C type: "Char" is text in an array, and "Text" a pointer to text.
 * @typedef {object} Slot
 * @property {Scalar | "Char" | "Text" | Layout<any>} kind
 * @property {number} [length] The items of an array.
 * @property {readonly string[]} [names] Of its values or, for an array, of its items.
 * @property {boolean} [bigint] Whether all 64 bits count. Otherwise it is read as a number.
 */
/** @typedef {Slot & { offset: number, unit: string, help: string }} Field */
/**
 * A C struct, with the unit and the meaning of each field.
 * @template T
 * @typedef {object} Layout
 * @property {number} size
 * @property {boolean} hasSize Whether it begins with its size.
 * @property {string | null} defaults The function that fills in its defaults.
 * @property {Record<keyof T, Field>} fields
 */
/**
 * `handle` is the type of the library's object that it points to, such as "scene".
 * @typedef {Slot & { name: string, pointer?: boolean, written?: boolean, handle?: string }}
 *   Parameter
 */
/**
 * @typedef {object} Signature
 * @property {string} symbol
 * @property {Scalar | "Status" | "Text" | "Void"} result
 * @property {Parameter[]} parameters
 * @property {number[]} sizes Of records, passed after the parameters.
 */

const SCALAR_BYTES = {
  Char: 1,
  Uint8: 1,
  Int32: 4,
  Uint32: 4,
  Float32: 4,
  Text: 4,
  BigInt64: 8,
  BigUint64: 8,
  Float64: 8,
};
const RANGES = { Uint8: [0, 255], Int32: [-(2 ** 31), 2 ** 31 - 1], Uint32: [0, 2 ** 32 - 1] };
const decoder = new TextDecoder();

/** @param {Slot["kind"]} kind */
export function sizeOf(kind) {
  return typeof kind === "string" ? SCALAR_BYTES[kind] : kind.size;
}

/** @param {DataView} memory @param {number} pointer */
export function readText(memory, pointer) {
  const rest = new Uint8Array(memory.buffer, pointer);
  return decoder.decode(rest.subarray(0, rest.indexOf(0)));
}

/** @param {DataView} memory @param {Slot} slot @param {number} at @returns {unknown} */
function readItem(memory, { kind, bigint }, at) {
  if (typeof kind !== "string") return readStruct(memory, kind, at);
  if (kind === "Char") return readText(memory, at);
  if (kind === "Text") return readText(memory, memory.getUint32(at, true));
  const value = memory[`get${kind}`](at, true);
  return bigint ? value : Number(value);
}

/** @param {DataView} memory @param {Slot} slot @param {number} at @returns {any} */
export function readValue(memory, slot, at) {
  if (slot.length === undefined || slot.kind === "Char") return readItem(memory, slot, at);
  const items = [];
  for (let i = 0; i < slot.length; i++)
    items.push(readItem(memory, slot, at + i * sizeOf(slot.kind)));
  return items;
}

/** @template T @param {DataView} memory @param {Layout<T>} layout @param {number} at */
export function readStruct(memory, { fields }, at) {
  const values = /** @type {T} */ ({});
  for (const name in fields)
    values[name] = readValue(memory, fields[name], at + fields[name].offset);
  return values;
}

/** @param {readonly string[]} names @param {string} name @param {string} text */
function codeOf(names, name, text) {
  const wanted = text.trim().toLowerCase();
  const code = names.findIndex((each) => each.toLowerCase() === wanted);
  if (code < 0) throw new RangeError(`${name} is one of ${names.join(", ")}; not "${text}"`);
  return code;
}

/**
 * The number that C gets. WebAssembly would wrap or truncate any other without a word.
 * @param {Slot} slot @param {string} name @param {unknown} value @returns {any}
 */
export function checked({ kind, names, length }, name, value) {
  if (names && !length && typeof value === "string") return codeOf(names, name, value);
  if (kind === "Float32" || kind === "Float64") {
    if (typeof value !== "number") throw new TypeError(`${name} must be a number, not ${value}`);
    return value;
  }
  if (kind === "BigUint64" || kind === "BigInt64") {
    const exact = typeof value === "bigint" || Number.isSafeInteger(value);
    const bits = exact ? BigInt(/** @type {number} */ (value)) : null;
    if (bits !== null && BigInt[kind === "BigInt64" ? "asIntN" : "asUintN"](64, bits) === bits)
      return bits;
    throw new RangeError(
      `${name} must be a whole number of 64 bits, a bigint from 2^53 up; not ${value}`,
    );
  }
  const [least, most] = RANGES[/** @type {keyof RANGES} */ (kind)];
  const number = typeof value === "boolean" ? Number(value) : value;
  if (typeof number === "number" && Number.isInteger(number) && number >= least && number <= most)
    return number;
  throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${value}`);
}

/**
 * @param {DataView} memory
 * @param {Slot} slot
 * @param {string} name
 * @param {number} at
 * @param {any} value
 */
function writeItem(memory, slot, name, at, value) {
  const { kind } = slot;
  if (typeof kind !== "string") writeStruct(memory, kind, at, value);
  else if (kind === "Char" || kind === "Text")
    throw new TypeError(`${name} is the library's to write`);
  else memory[`set${kind}`](at, /** @type {never} */ (checked(slot, name, value)), true);
}

/**
 * @param {DataView} memory
 * @param {Slot} slot
 * @param {string} name
 * @param {number} at
 * @param {any} value
 */
export function writeValue(memory, slot, name, at, value) {
  if (slot.length === undefined) return writeItem(memory, slot, name, at, value);
  if (value?.length !== slot.length) throw new RangeError(`${name} needs ${slot.length} items`);
  for (let i = 0; i < slot.length; i++)
    writeItem(memory, slot, name, at + i * sizeOf(slot.kind), value[i]);
}

/**
 * Fields that are left out, or undefined, stay as they are.
 * @param {DataView} memory @param {Layout<any>} layout @param {number} at @param {any} values
 */
export function writeStruct(memory, { fields }, at, values) {
  if (typeof values !== "object" || !values)
    throw new TypeError(`a record is an object, not ${values}`);
  for (const name in values) {
    if (!Object.hasOwn(fields, name))
      throw new TypeError(`there is no ${name}, only ${Object.keys(fields).join(", ")}`);
    if (values[name] !== undefined)
      writeValue(memory, fields[name], name, at + fields[name].offset, values[name]);
  }
}
