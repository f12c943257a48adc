// The WebAssembly instance, its memory, and the objects that live there.
import binary from "./bpt.wasm";
import { constants } from "./constants.js";
import { signatures } from "./functions.js";
import { readText } from "./layout.js";

const NANOSECONDS_PER_MS = 1e6;

// The library asks one thing of the outside: the time, for its timings.
const { instance } = await WebAssembly.instantiate(binary, {
  env: { emscripten_notify_memory_growth() {} },
  wasi_snapshot_preview1: {
    /** @type {(clock: number, precision: bigint, result: number) => number} */
    clock_time_get(_clock, _precision, result) {
      const now = BigInt(Math.round(performance.now() * NANOSECONDS_PER_MS));
      memory().setBigUint64(result, now, true);
      return 0;
    },
  },
});

/** The module's own exports, by symbol. */
export const symbols = /** @type {Record<string, (...values: any[]) => any>} */ (instance.exports);
symbols._initialize();

/** Every call of the C headers as C source writes it, with pointers as numbers. */
export const native = /** @type {import("./functions.js").Native} */ (
  /** @type {unknown} */ ({
    ...symbols,
    ...Object.fromEntries(
      Object.entries(signatures)
        .filter(([, { sizes }]) => sizes.length > 0)
        .map(([name, { symbol, sizes }]) => [
          `bpt_${name}`,
          (/** @type {number[]} */ ...values) => symbols[symbol](...values, ...sizes),
        ]),
    ),
  })
);

let view = new DataView(native.memory.buffer);

/** A view of all the memory, which lasts until that next grows. */
export function memory() {
  if (view.buffer !== native.memory.buffer) view = new DataView(native.memory.buffer);
  return view;
}

/**
 * A view of some of it, likewise.
 * @param {number} pointer @param {number} length
 */
export function bytesAt(pointer, length) {
  return new Uint8Array(native.memory.buffer, pointer, length);
}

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
  if (status !== constants.OK)
    throw new BptError(readText(memory(), native.bpt_error_message()), status);
}

/** @param {number} bytes */
export function allocate(bytes) {
  const pointer = bytes < 2 ** 31 ? native.malloc(Math.max(bytes, 1)) : 0;
  if (!pointer) throw new BptError(`out of memory for ${bytes} bytes`, constants.ERROR_MEMORY);
  return pointer;
}

/**
 * Allocates memory for the length of a call.
 * @template R @param {number} bytes @param {(pointer: number) => R} use
 */
export function withMemory(bytes, use) {
  const pointer = allocate(bytes);
  try {
    return use(pointer);
  } finally {
    native.free(pointer);
  }
}

/**
 * A copy of the bytes that a call writes.
 * @param {number} bytes @param {(pointer: number) => unknown} fill
 */
export function bytesFrom(bytes, fill) {
  return withMemory(bytes, (pointer) => {
    fill(pointer);
    return bytesAt(pointer, bytes).slice();
  });
}

/** @type {FinalizationRegistry<() => void>} */
const forgotten = new FinalizationRegistry((release) => release());

/** Something in the library's memory. It is freed by close(), or some time after it is lost. */
export class Handle {
  /** @type {number | null} */
  #pointer;
  #release;

  /**
   * @param {string} type The C type, without `bpt_`.
   * @param {number} pointer @param {(pointer: number) => void} destroy
   */
  constructor(type, pointer, destroy) {
    /** @readonly */
    this.type = type;
    this.#pointer = pointer;
    this.#release = destroy.bind(null, pointer);
    forgotten.register(this, this.#release, this);
  }

  /** For the calls of `native`. */
  get pointer() {
    if (this.#pointer === null) throw new BptError("it has been closed", constants.ERROR_STATE);
    return this.#pointer;
  }

  close() {
    forgotten.unregister(this);
    if (this.#pointer !== null) this.#release();
    this.#pointer = null;
  }
}
