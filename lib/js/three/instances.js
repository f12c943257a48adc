// One of a frame's buffers as instanced geometry.
import * as THREE from "three";
import { asSquare } from "./materials.js";

const WORD_BYTES = 4;

/**
 * @typedef {{ offset: number, words: number, integer?: boolean }} Attribute Its offset is in bytes.
 */

export class Instances {
  geometry = asSquare(new THREE.InstancedBufferGeometry());
  #bytes = new Uint8Array(0);
  /** @type {THREE.InstancedInterleavedBuffer[]} */
  #buffers = [];
  #stride;
  #attributes;

  /**
   * @param {number} stride The bytes of one instance.
   * @param {Record<string, Attribute>} attributes
   */
  constructor(stride, attributes) {
    this.#stride = stride;
    this.#attributes = attributes;
    this.geometry.instanceCount = 0;
  }

  /** three.js gives a buffer one type and one size for life, so integers need a second. */
  #grow(/** @type {number} */ count) {
    this.geometry.dispose();
    this.#bytes = new Uint8Array(count * this.#stride);
    this.#buffers = [Float32Array, Uint32Array].map((Words) =>
      new THREE.InstancedInterleavedBuffer(
        new Words(this.#bytes.buffer),
        this.#stride / WORD_BYTES,
      ).setUsage(THREE.DynamicDrawUsage),
    );
    for (const [name, { offset, words, integer }] of Object.entries(this.#attributes)) {
      const buffer = this.#buffers[integer ? 1 : 0];
      this.geometry.setAttribute(
        name,
        new THREE.InterleavedBufferAttribute(buffer, words, offset / WORD_BYTES),
      );
    }
  }

  /**
   * Takes a copy, since the library's memory may move before the host draws.
   * @param {Uint8Array} bytes
   */
  set(bytes) {
    const count = bytes.length / this.#stride;
    if (bytes.length > this.#bytes.length) this.#grow(Math.ceil(1.5 * count));
    this.#bytes.set(bytes);
    this.geometry.instanceCount = count;
    for (const buffer of count > 0 ? this.#buffers : []) {
      buffer.clearUpdateRanges();
      buffer.addUpdateRange(0, bytes.length / WORD_BYTES);
      buffer.needsUpdate = true;
    }
  }
}
