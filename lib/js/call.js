// Calling C with JavaScript's values, by the signatures that are generated from the headers.
import { constants } from "./constants.js";
import { signatures } from "./functions.js";
import {
  BptError,
  Handle,
  allocate,
  bytesAt,
  check,
  memory,
  native,
  symbols,
  withMemory,
} from "./heap.js";
import {
  checked,
  readStruct,
  readText,
  readValue,
  sizeOf,
  writeStruct,
  writeValue,
} from "./layout.js";

/** @typedef {import("./layout.js").Parameter} Parameter */
/** @template T @typedef {import("./layout.js").Layout<T>} Layout */

const BATCH_ROWS = 1024;
const encoder = new TextEncoder();

/**
 * Refuses what is no count.
 * @param {number} value @param {string} name @returns {number}
 */
export function whole(value, name) {
  return checked({ kind: "Uint32" }, name, value);
}

/**
 * Zeros, or the library's own default for a struct that has one.
 * @param {Parameter["kind"]} kind @param {number} count
 */
function allocateBlank(kind, count) {
  const pointer = allocate(count * sizeOf(kind));
  bytesAt(pointer, count * sizeOf(kind)).fill(0);
  if (typeof kind === "string") return pointer;
  for (let at = pointer; at < pointer + count * kind.size; at += kind.size)
    if (kind.defaults) symbols[kind.defaults](at, kind.size);
    else if (kind.hasSize) memory().setUint32(at, kind.size, true);
  return pointer;
}

/** @param {Parameter["kind"]} kind @param {object} array */
function isArrayOf(kind, array) {
  const type = Reflect.get(array, Symbol.toStringTag);
  const bytes = type === "Uint8Array" || type === "Uint8ClampedArray";
  return (
    type === `${kind}Array` ||
    (bytes && (typeof kind !== "string" || kind === "Char" || kind === "Uint8"))
  );
}

/**
 * C would take an object of any other type for the one that it expects.
 * @param {Parameter} parameter @param {unknown} value
 */
function handlePointer({ name, handle }, value) {
  if (value instanceof Handle && value.type === handle) return value.pointer;
  const given = value instanceof Handle ? `a ${value.type}` : String(value);
  throw new TypeError(
    handle ? `${name} must be a ${handle}, not ${given}` : `${name} cannot be ${given}`,
  );
}

/** The memory that one call borrows, and what is to be copied back from it. */
class Arguments {
  /** @type {number[]} */
  #blocks = [];
  /** @type {(() => void)[]} */
  #copies = [];

  /** @param {Parameter["kind"]} kind @param {number} count */
  blank(kind, count) {
    const pointer = allocateBlank(kind, count);
    this.#blocks.push(pointer);
    return pointer;
  }

  /** @param {Parameter} parameter @param {ArrayBufferView} array */
  #bytes({ name, kind, length = 0, written }, array) {
    if (array.byteLength < length * sizeOf(kind))
      throw new RangeError(`${name} needs ${length} items`);
    // A view of the library's own memory would be lost if allocating made that grow.
    if (array.buffer === native.memory.buffer) return array.byteOffset;
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    const pointer = this.blank("Uint8", bytes.length);
    bytesAt(pointer, bytes.length).set(bytes);
    if (written) this.#copies.push(() => bytes.set(bytesAt(pointer, bytes.length)));
    return pointer;
  }

  /** @param {Parameter} parameter @param {string} text */
  #text(parameter, text) {
    if (parameter.kind !== "Char") throw new TypeError(`${parameter.name} cannot be a string`);
    if (text.includes("\0")) throw new RangeError(`${JSON.stringify(text)} holds a null character`);
    return this.#bytes(parameter, encoder.encode(`${text}\0`));
  }

  /** @param {Parameter} parameter @param {ArrayLike<unknown>} items */
  #items({ kind, name, length }, items) {
    const slot = { kind, length: length ?? items.length };
    const pointer = this.blank(kind, slot.length);
    writeValue(memory(), slot, name, pointer, items);
    return pointer;
  }

  /** @param {Parameter} parameter @param {object} record */
  #record({ kind, name, written }, record) {
    if (typeof kind === "string") throw new TypeError(`${name} cannot be ${record}`);
    const pointer = this.blank(kind, 1);
    writeStruct(memory(), kind, pointer, record);
    if (written)
      this.#copies.push(() => Object.assign(record, readStruct(memory(), kind, pointer)));
    return pointer;
  }

  /** @param {Parameter} parameter @param {any} value */
  pass(parameter, value) {
    if (!parameter.pointer) return checked(parameter, parameter.name, value);
    if (value === null) return 0;
    if (typeof value === "number") return whole(value, parameter.name);
    if (parameter.handle || value instanceof Handle) return handlePointer(parameter, value);
    if (typeof value === "string") return this.#text(parameter, value);
    if (Array.isArray(value)) return this.#items(parameter, value);
    // Numbers of another type must be converted, not copied.
    if (!parameter.written && ArrayBuffer.isView(value) && !isArrayOf(parameter.kind, value))
      return this.#items(parameter, /** @type {Uint8Array} */ (value));
    return ArrayBuffer.isView(value)
      ? this.#bytes(parameter, value)
      : this.#record(parameter, value);
  }

  copyBack() {
    for (const copy of this.#copies) copy();
  }

  free() {
    for (const pointer of this.#blocks) native.free(pointer);
  }
}

/** @param {import("./layout.js").Signature["result"]} kind @param {any} value */
function resultOf(kind, value) {
  if (kind === "Status") return check(value);
  if (kind === "Text") return value ? readText(memory(), value) : "";
  if (kind === "BigUint64") return BigInt.asUintN(64, value);
  return kind === "Uint32" ? value >>> 0 : value;
}

/** @param {import("./layout.js").Signature} signature @param {unknown[]} given */
function invoke({ symbol, result, parameters, sizes }, ...given) {
  const temporary = new Arguments();
  try {
    const output = given.length === parameters.length - 1 ? parameters[given.length] : undefined;
    const values = parameters.map((each, i) =>
      each === output && each.written
        ? temporary.blank(each.kind, each.length ?? 1)
        : temporary.pass(each, given[i]),
    );
    const returned = resultOf(result, symbols[symbol](...values, ...sizes));
    temporary.copyBack();
    return output ? readValue(memory(), output, values[given.length]) : returned;
  } finally {
    temporary.free();
  }
}

/**
 * Every C call without its prefix, taking objects, arrays, strings and handles. A failure throws.
 * An object or a typed array that C writes to is updated, and a last argument that C writes to may
 * be left out, to be returned instead.
 */
export const call = /** @type {import("./functions.js").Calls} */ (
  /** @type {unknown} */ (
    Object.fromEntries(
      Object.entries(signatures).map(([name, each]) => [name, invoke.bind(null, each)]),
    )
  )
);

/**
 * Null where the library finds nothing.
 * @template T @param {() => T} find
 */
export function orNull(find) {
  try {
    return find();
  } catch (error) {
    if (error instanceof BptError && error.status === constants.ERROR_NOT_FOUND) return null;
    throw error;
  }
}

/**
 * The records of a call that returns how many it has, and writes at most `capacity`.
 * @template T @param {Layout<T>} layout @param {(rows: number, capacity: number) => number} read
 * @param {number} [capacity] Spares asking for the count first. @returns {T[]}
 */
export function rowsFrom(layout, read, capacity = read(0, 0)) {
  return withMemory(capacity * layout.size, (rows) => {
    const length = Math.min(capacity, read(rows, capacity));
    return readValue(memory(), { kind: layout, length }, rows);
  });
}

/**
 * The records of a call that moves them out of a queue, a batch at a time.
 * @template T @param {Layout<T>} layout @param {(rows: number, capacity: number) => number} take
 */
export function takeAll(layout, take) {
  const batches = [];
  do batches.push(rowsFrom(layout, take, BATCH_ROWS));
  while (batches[batches.length - 1].length === BATCH_ROWS);
  return batches.flat();
}

/**
 * A struct that the library owns.
 * @template T @param {Layout<T>} layout @param {number} pointer
 */
export function recordAt(layout, pointer) {
  return readStruct(memory(), layout, pointer);
}

/** @param {bigint} digest */
export function digestText(digest) {
  return digest.toString(16).padStart(16, "0");
}
