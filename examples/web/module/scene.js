// Frames, the skin, picking and readouts: all that a renderer is handed.
import * as c from "./declarations.js";
import {
  Handle,
  allocate,
  bytesAt,
  bytesFrom,
  native,
  numberFrom,
  read,
  structFound,
  structFrom,
  textAt,
  textFrom,
  whole,
  withRoom,
  withStruct,
  check,
} from "./heap.js";

/**
 * The fields of a bpt_view that differ from the default.
 * @typedef {Partial<c.bpt_view>} View
 */
/** @typedef {"epoch" | "stars" | "wells" | "banner" | "summary" | "timings"} Readout */
/** @typedef {"points" | "sprites" | "line_vertices"} BufferName */

const ITEMS = { points: c.bpt_point, sprites: c.bpt_sprite, line_vertices: c.bpt_line_vertex };
const BUFFER_NAMES = /** @type {BufferName[]} */ (Object.keys(ITEMS));
const READOUTS = Array.from({ length: c.constants.READOUT_COUNT }, (_, index) =>
  textAt(native.bpt_readout_name(index)),
);
const NO_ID = 2 ** 32 - 1;

export const defaultView = Object.freeze(
  withRoom(c.bpt_view.size, (view) => {
    native.bpt_view_default(view);
    return read(c.bpt_view, view);
  }),
);

/** @template R @param {View} view @param {(pointer: number) => R} use */
export function withView(view, use) {
  return withStruct(c.bpt_view, { ...defaultView, ...view }, use);
}

/**
 * Every shape as a tile of `side` by `side` values, one after another.
 * @param {number} side
 */
export function shapeAtlas(side) {
  const bytes = c.constants.SHAPE_COUNT * whole(side, "side") ** 2 * Float32Array.BYTES_PER_ELEMENT;
  return new Float32Array(bytesFrom(bytes, (tiles) => native.bpt_shape_atlas(tiles, side)).buffer);
}

/** @param {c.bpt_galaxy} galaxy @param {number} starMult As a frame or a scale gives it. */
export function galaxyText(galaxy, starMult) {
  return withStruct(c.bpt_galaxy, galaxy, (at) =>
    textFrom((text) => native.bpt_galaxy_text(at, starMult, text)),
  );
}

/** @param {c.bpt_buffers} buffers @param {number} scene */
function destroy(buffers, scene) {
  native.bpt_scene_destroy(scene);
  for (const name of BUFFER_NAMES) native.free(buffers[name]);
}

/** Captures a tick of a universe, then emits frames of it. */
export class Scene extends Handle {
  #buffers;
  #written = { points: 0, sprites: 0, line_vertices: 0 };

  constructor() {
    const none = { points: 0, sprites: 0, line_vertices: 0 };
    const buffers = { size: c.bpt_buffers.size, capacity: { ...none }, sources: 0, ...none };
    super(
      numberFrom((result) => native.bpt_scene_create(0, result)),
      destroy.bind(null, buffers),
    );
    this.#buffers = buffers;
  }

  /** @param {import("./universe.js").Universe} universe */
  capture(universe) {
    check(native.bpt_scene_capture(this.pointer, universe.pointer));
  }

  /** @param {number} view */
  #makeRoom(view) {
    const buffers = this.#buffers;
    const room = structFrom(c.bpt_counts, (counts) =>
      native.bpt_scene_room(this.pointer, view, counts),
    );
    for (const name of BUFFER_NAMES.filter((name) => room[name] > buffers.capacity[name])) {
      const larger = allocate(room[name] * ITEMS[name].size);
      native.free(buffers[name]);
      buffers[name] = larger;
      buffers.capacity[name] = room[name];
      this.#written[name] = 0;
    }
  }

  /**
   * Fills the buffers, dropping nothing, and returns the rest of the frame.
   * @param {View} view
   */
  emit(view = {}) {
    const frame = withView(view, (at) => {
      this.#makeRoom(at);
      return withStruct(c.bpt_buffers, this.#buffers, (buffers) =>
        structFrom(c.bpt_frame, (result) =>
          native.bpt_scene_emit(this.pointer, at, buffers, result),
        ),
      );
    });
    this.#written = { ...frame.written };
    return frame;
  }

  /**
   * The last frame's items, ready for a GPU. This is a view of the library's memory and no copy:
   * use it before the next call of the library.
   * @param {BufferName} name
   */
  buffer(name) {
    return bytesAt(this.pointer && this.#buffers[name], this.#written[name] * ITEMS[name].size);
  }

  /** The skin at full size: bpt_vertex items, and three indices for each triangle. */
  mesh(columns = 192, rows = 96) {
    const vertexBytes =
      (whole(columns, "columns") + 1) * (whole(rows, "rows") + 1) * c.bpt_vertex.size;
    const indexBytes = 6 * columns * rows * Uint32Array.BYTES_PER_ELEMENT;
    const both = bytesFrom(vertexBytes + indexBytes, (at) =>
      native.bpt_scene_mesh(this.pointer, columns, rows, at, at + vertexBytes),
    );
    return {
      vertices: both.subarray(0, vertexBytes),
      indices: new Uint32Array(both.buffer, vertexBytes),
    };
  }

  /** The skin's texture: sRGB, then the density of its tiny stars. */
  paintSkin() {
    const side = native.bpt_scene_skin_side(this.pointer);
    const data = bytesFrom(side * side * 4, (rgba) =>
      native.bpt_scene_paint_skin(this.pointer, rgba, side * side),
    );
    return { data, width: side, height: side };
  }

  /** The same with the tiny stars in it, for a renderer without a shader for them. */
  bakeSkin(width = 2048, height = 1024) {
    const data = bytesFrom(whole(width, "width") * whole(height, "height") * 4, (rgba) =>
      native.bpt_scene_bake_skin(this.pointer, 0, width, height, rgba),
    );
    return { data, width, height };
  }

  /** @param {Readout} readout */
  text(readout) {
    const index = READOUTS.indexOf(readout);
    if (index < 0)
      throw new RangeError(`there is no readout ${readout}, only ${READOUTS.join(", ")}`);
    return textFrom((text) => native.bpt_scene_text(this.pointer, index, text));
  }

  /**
   * Null if the ray misses; its `body` and `well` are null where none is within reach.
   * @param {c.bpt_ray} ray @param {View} view
   */
  pick(ray, view = {}) {
    const pick = withView(view, (at) =>
      withStruct(c.bpt_ray, ray, (along) =>
        structFound(c.bpt_pick, (result) => native.bpt_scene_pick(this.pointer, at, along, result)),
      ),
    );
    /** @param {number} id */
    const orNull = (id) => (id === NO_ID ? null : id);
    return pick && { ...pick, body: orNull(pick.body), well: orNull(pick.well) };
  }

  /**
   * Where a place is drawn.
   * @param {number} ring @param {number} tube @param {View} view
   */
  locate(ring, tube, view = {}) {
    const position = withView(view, (at) =>
      bytesFrom(3 * Float64Array.BYTES_PER_ELEMENT, (result) =>
        native.bpt_scene_locate(this.pointer, at, ring, tube, result),
      ),
    );
    return [...new Float64Array(position.buffer)];
  }
}
