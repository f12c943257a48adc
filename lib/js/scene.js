// Frames, the skin, picking and readouts: all that a renderer is handed.
import { FrameBuffers } from "./buffers.js";
import { call, orNull, rowsFrom, whole } from "./call.js";
import { constants } from "./constants.js";
import { BptError, Handle, bytesFrom, memory, native } from "./heap.js";
import { readValue } from "./layout.js";
import * as c from "./structs.js";

/**
 * The fields of a bpt_view that differ from the default.
 * @typedef {c.bpt_view_input} View
 */

export const defaultView = Object.freeze(call.view_default());

/**
 * Every shape as a tile of `side` by `side` values, one after another.
 * @param {number} side
 */
export function shapeAtlas(side) {
  const bytes = constants.SHAPE_COUNT * whole(side, "side") ** 2 * Float32Array.BYTES_PER_ELEMENT;
  return new Float32Array(bytesFrom(bytes, (tiles) => call.shape_atlas(tiles, side)).buffer);
}

/** @param {c.bpt_galaxy_input} galaxy @param {number} starMult As a frame or a scale gives it. */
export function galaxyText(galaxy, starMult) {
  return call.galaxy_text(galaxy, starMult);
}

/** @param {FrameBuffers} buffers @param {number} scene */
function destroy(buffers, scene) {
  native.bpt_scene_destroy(scene);
  buffers.free();
}

/** @param {number} id */
function idOrNull(id) {
  return id === constants.NO_ID ? null : id;
}

/** Captures a tick of a universe, then emits frames of it. */
export class Scene extends Handle {
  #buffers;
  #borrow;

  /**
   * @param {() => number} [borrow] Finds a scene that another object owns, in place of a new one.
   */
  constructor(borrow) {
    const buffers = new FrameBuffers();
    super("scene", borrow ? 0 : call.scene_create(null), destroy.bind(null, buffers));
    this.#buffers = buffers;
    this.#borrow = borrow;
  }

  get pointer() {
    return super.pointer || /** @type {() => number} */ (this.#borrow)();
  }

  /** @param {import("./universe.js").Universe} universe */
  capture(universe) {
    if (this.#borrow)
      throw new BptError("a player's scene is captured by the player alone", constants.ERROR_STATE);
    call.scene_capture(this, universe);
  }

  /**
   * Fills the buffers, dropping nothing, and returns the rest of the frame.
   * @param {View} view @param {{ sources?: boolean }} wanted
   */
  emit(view = {}, { sources = false } = {}) {
    const buffers = this.#buffers.prepare(call.scene_room(this, view), sources);
    const frame = call.scene_emit(this, view, buffers);
    this.#buffers.filled(frame.written, sources);
    return frame;
  }

  /**
   * The last frame's items, ready for a GPU. This is a view of the library's memory and no copy:
   * use it before the next call of the library.
   * @param {import("./buffers.js").BufferName} name
   */
  buffer(name) {
    void this.pointer; // Throws once closed.
    return this.#buffers.bytes(name);
  }

  /**
   * Where one point of the last frame comes from. The frame must have been emitted with sources.
   * @param {number} index @returns {c.bpt_point_source}
   */
  source(index) {
    const { byteOffset, length } = this.buffer("sources");
    const offset = whole(index, "index") * c.bpt_point_source.size;
    if (offset >= length) throw new RangeError(`the last frame has no source ${index}`);
    return readValue(memory(), { kind: c.bpt_point_source }, byteOffset + offset);
  }

  /** The skin at full size: bpt_vertex items, and three indices for each triangle. */
  mesh(columns = 192, rows = 96) {
    const vertexBytes =
      (whole(columns, "columns") + 1) * (whole(rows, "rows") + 1) * c.bpt_vertex.size;
    const indexBytes = 6 * columns * rows * Uint32Array.BYTES_PER_ELEMENT;
    const both = bytesFrom(vertexBytes + indexBytes, (at) =>
      call.scene_mesh(this, columns, rows, at, at + vertexBytes),
    );
    return {
      vertices: both.subarray(0, vertexBytes),
      indices: new Uint32Array(both.buffer, vertexBytes),
    };
  }

  /** The skin's texture: sRGB, then the density of its tiny stars. */
  paintSkin() {
    const side = call.scene_skin_side(this);
    const data = bytesFrom(side * side * 4, (rgba) =>
      call.scene_paint_skin(this, rgba, side * side),
    );
    return { data, width: side, height: side };
  }

  /**
   * The same with the tiny stars in it, for a renderer without a shader for them.
   * @param {c.bpt_window | null} window Null is the whole skin.
   */
  bakeSkin(width = 2048, height = 1024, window = null) {
    const bytes = whole(width, "width") * whole(height, "height") * 4;
    const data = bytesFrom(bytes, (rgba) =>
      call.scene_bake_skin(this, window, width, height, rgba),
    );
    return { data, width, height };
  }

  /**
   * The `point_budget` that does justice to a picture of this size.
   * @param {number} width @param {number} height
   */
  pointBudget(width, height) {
    return call.render_point_budget(this, width, height);
  }

  /** The universe's numbers as they were at the capture. */
  get stats() {
    return call.scene_stats(this);
  }

  get scale() {
    return call.scene_scale(this);
  }

  get timings() {
    return call.scene_timings(this);
  }

  /** @param {import("./constants.js").Name<"readout">} readout */
  text(readout) {
    return call.scene_text(this, readout);
  }

  /**
   * Null if the ray misses; its `body` and `well` are null where none is within reach.
   * @param {c.bpt_ray_input} ray @param {View} view
   */
  pick(ray, view = {}) {
    const pick = orNull(() => call.scene_pick(this, view, ray));
    return pick && { ...pick, body: idOrNull(pick.body), well: idOrNull(pick.well) };
  }

  /**
   * What a user who points at a pixel most likely means, as text such as "galaxy:12"; or null.
   * @param {View} view With a camera. @param {number} x @param {number} y
   * @param {number} reach In pixels: about 8 for a mouse, and 20 for a finger.
   */
  targetAt(view, x, y, reach = 8) {
    return orNull(() => call.target_to_text(call.scene_target_at(this, view, x, y, reach)));
  }

  /**
   * Where a target is drawn, and whether it has merged or gone.
   * @param {string} target @param {View} view
   */
  sight(target, view = {}) {
    return call.scene_sight(this, view, call.target_from_text(target));
  }

  /**
   * What a target is, in a few lines with a title first.
   * @param {string} target @param {View} view
   */
  describe(target, view = {}) {
    return call.scene_describe(this, view, call.target_from_text(target));
  }

  /**
   * Where a place is drawn.
   * @param {number} ring @param {number} tube @param {View} view
   */
  locate(ring, tube, view = {}) {
    return call.scene_locate(this, view, ring, tube);
  }

  /**
   * A galaxy as it is drawn, through any mergers; null if there is none.
   * @param {number} id Left out, the brightest. @param {View} view
   */
  galaxy(id = constants.NO_ID, view = {}) {
    return orNull(() => call.scene_galaxy(this, view, id));
  }

  /**
   * The galaxies that have stars, the brightest first.
   * @param {View} view
   */
  galaxies(view = {}) {
    return rowsFrom(c.bpt_drawn_galaxy, (...room) => call.scene_galaxies(this, view, ...room));
  }

  /**
   * For a gallery or a tour: the brightest of each shape, then the second brightest, and so on.
   * @param {number} count @param {View} view
   */
  notableGalaxies(count, view = {}) {
    return rowsFrom(
      c.bpt_drawn_galaxy,
      (...room) => call.scene_notable_galaxies(this, view, ...room),
      whole(count, "count"),
    );
  }

  /**
   * A resolved star; null if it is not there.
   * @param {number} galaxy @param {number} address 0 chooses one worth a visit. @param {View} view
   */
  star(galaxy = constants.NO_ID, address = 0, view = {}) {
    return orNull(() => call.scene_star(this, view, galaxy, address));
  }
}
