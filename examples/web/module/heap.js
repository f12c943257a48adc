// The WebAssembly instance, and moving values in and out of its memory.
import binary from "./bpt.wasm";
import { constants } from "./declarations.js";

/** @typedef {import("./declarations.js").Calls} Calls */
/** @typedef {{ memory: WebAssembly.Memory, _initialize(): void }} Runtime */
/** @typedef {"Uint32" | "BigUint64" | "Float32" | "Float64"} Scalar */
/** @typedef {{ offset: number, kind: Scalar | "Text" | Layout<any>, length?: number }} Field */
/**
 * A C struct, as the compiler laid it out.
 * @template T
 * @typedef {{ size: number, fields: Record<keyof T, Field> }} Layout
 */

const SCALAR_BYTES = { Uint32: 4, BigUint64: 8, Float32: 4, Float64: 8 };
const NANOSECONDS_PER_MS = 1e6;

// The library asks one thing of the outside: the time, for its timings.
const { instance } = await WebAssembly.instantiate(binary, {
  env: { emscripten_notify_memory_growth() {} },
  wasi_snapshot_preview1: {
    /** @type {(clock: number, precision: bigint, result: number) => number} */
    clock_time_get(_clock, _precision, result) {
      numbers().setBigUint64(
        result,
        BigInt(Math.round(performance.now() * NANOSECONDS_PER_MS)),
        true,
      );
      return 0;
    },
  },
});

/** Every call of the C headers, with pointers as numbers. */
export const native = /** @type {Calls & Runtime} */ (instance.exports);
native._initialize();

/** A failed call of the library, with its message and its bpt_status. */
export class BptError extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.name = "BptError";
    this.status = status;
  }
}

/** @param {number} status */
export function check(status) {
  if (status !== constants.OK) throw new BptError(textAt(native.bpt_error_message()), status);
}

/**
 * WebAssembly would wrap or truncate any other number without a word.
 * @param {number} value @param {string} name
 */
export function whole(value, name) {
  if (value !== value >>> 0)
    throw new RangeError(`${name} must be a whole number from 0 to ${2 ** 32 - 1}, not ${value}`);
  return value;
}

function numbers() {
  return new DataView(native.memory.buffer);
}

/**
 * A view that lasts until the memory next grows.
 * @param {number} pointer @param {number} length
 */
export function bytesAt(pointer, length) {
  return new Uint8Array(native.memory.buffer, pointer, length);
}

/** @param {number} pointer */
export function textAt(pointer) {
  const rest = new Uint8Array(native.memory.buffer, pointer);
  return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
}

/** @param {number} bytes */
export function allocate(bytes) {
  const pointer = bytes < 2 ** 31 ? native.malloc(Math.max(bytes, 1)) : 0;
  if (!pointer) throw new BptError(`out of memory for ${bytes} bytes`, constants.ERROR_MEMORY);
  return pointer;
}

/**
 * Lends zeroed memory for the length of a call.
 * @template R @param {number} bytes @param {(pointer: number) => R} use
 */
export function withRoom(bytes, use) {
  const pointer = allocate(bytes);
  try {
    bytesAt(pointer, bytes).fill(0);
    return use(pointer);
  } finally {
    native.free(pointer);
  }
}

/** @template R @param {Uint8Array | Uint8ClampedArray} bytes @param {(pointer: number) => R} use */
export function withBytes(bytes, use) {
  return withRoom(bytes.length, (pointer) => {
    bytesAt(pointer, bytes.length).set(bytes);
    return use(pointer);
  });
}

/** @template R @param {string} text @param {(pointer: number) => R} use */
export function withText(text, use) {
  if (text.includes("\0")) throw new RangeError(`${JSON.stringify(text)} holds a null character`);
  return withBytes(new TextEncoder().encode(`${text}\0`), use);
}

/**
 * @template T, R
 * @param {Layout<T>} layout @param {Partial<T>} values @param {(pointer: number) => R} use
 */
export function withStruct(layout, values, use) {
  return withRoom(layout.size, (pointer) => {
    write(layout, pointer, values);
    return use(pointer);
  });
}

/**
 * The struct that a call fills. One that begins with its size has that set first.
 * @template T @param {Layout<T>} layout @param {(pointer: number) => number} call
 */
export function structFrom(layout, call) {
  return withRoom(layout.size, (pointer) => {
    numbers().setUint32(pointer, layout.size, true);
    check(call(pointer));
    return read(layout, pointer);
  });
}

/**
 * Likewise, or null if the call finds nothing.
 * @template T @param {Layout<T>} layout @param {(pointer: number) => number} call
 */
export function structFound(layout, call) {
  try {
    return structFrom(layout, call);
  } catch (error) {
    if (error instanceof BptError && error.status === constants.ERROR_NOT_FOUND) return null;
    throw error;
  }
}

/** @param {number} bytes @param {(pointer: number) => number} call */
export function bytesFrom(bytes, call) {
  return withRoom(bytes, (pointer) => {
    check(call(pointer));
    return bytesAt(pointer, bytes).slice();
  });
}

/** @param {(pointer: number) => number} call */
export function textFrom(call) {
  return withRoom(constants.TEXT_SIZE, (pointer) => {
    check(call(pointer));
    return textAt(pointer);
  });
}

/**
 * The handle or the count that a call gives.
 * @param {(pointer: number) => number} call
 */
export function numberFrom(call) {
  return new Uint32Array(bytesFrom(SCALAR_BYTES.Uint32, call).buffer)[0];
}

/** @param {Field} field @param {number} index */
function offsetOf({ offset, kind }, index) {
  if (kind === "Text") return offset;
  return offset + index * (typeof kind === "string" ? SCALAR_BYTES[kind] : kind.size);
}

/**
 * Counts of 64 bits come as numbers, since none passes 2^53.
 * @template T @param {Layout<T>} layout @param {number} pointer @returns {T}
 */
export function read(layout, pointer) {
  const memory = numbers();
  /** @type {(field: Field, index: number) => unknown} */
  const item = (field, index) => {
    const at = pointer + offsetOf(field, index);
    if (field.kind === "Text") return textAt(memory.getUint32(at, true));
    if (typeof field.kind !== "string") return read(field.kind, at);
    return Number(memory[`get${field.kind}`](at, true));
  };
  const values = /** @type {T} */ ({});
  for (const name in layout.fields) {
    const field = layout.fields[name];
    const items = Array.from({ length: field.length ?? 1 }, (_, index) => item(field, index));
    values[name] = /** @type {any} */ (field.length ? items : items[0]);
  }
  return values;
}

/** @template T @param {Layout<T>} layout @param {number} pointer @param {Partial<T>} values */
export function write(layout, pointer, values) {
  const memory = numbers();
  for (const name in values) {
    const field = layout.fields[name];
    if (!field)
      throw new TypeError(`there is no ${name}, only ${Object.keys(layout.fields).join(", ")}`);
    const { kind } = field;
    /** @type {any[]} */ ([values[name]])
      .flat()
      .slice(0, field.length ?? 1)
      .forEach((value, index) => {
        const at = pointer + offsetOf(field, index);
        if (typeof kind !== "string") write(kind, at, value);
        else if (kind === "Uint32") memory.setUint32(at, whole(value, name), true);
        else if (kind === "BigUint64") memory.setBigUint64(at, BigInt(value), true);
        else if (kind !== "Text") memory[`set${kind}`](at, value, true);
      });
  }
}

/** @type {FinalizationRegistry<() => void>} */
const forgotten = new FinalizationRegistry((release) => release());

/** Something in the library's memory. It is freed by close(), or some time after it is lost. */
export class Handle {
  #pointer;
  #release;

  /** @param {number} pointer @param {(pointer: number) => void} destroy */
  constructor(pointer, destroy) {
    this.#pointer = pointer;
    this.#release = destroy.bind(null, pointer);
    forgotten.register(this, this.#release, this);
  }

  /** For the calls of `native`. */
  get pointer() {
    if (!this.#pointer) throw new BptError("it has been closed", constants.ERROR_STATE);
    return this.#pointer;
  }

  close() {
    forgotten.unregister(this);
    if (this.#pointer) this.#release();
    this.#pointer = 0;
  }
}
