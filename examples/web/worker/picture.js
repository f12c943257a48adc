// Emitting a frame, as all that the page needs to draw it.
import { shapeAtlas, viewMatrices } from "../../../lib/js/bpt.js";

/** @typedef {NonNullable<ReturnType<Pictures["emit"]>>} Picture */

const TILE_SIDES = [256, 128, 64, 32, 16, 8, 4];

/** The shapes, the mesh and the skin's texture are sent only when the page lacks them. */
export class Pictures {
  #shapesSent = false;
  /** @type {import("../../../lib/js/bpt.js").Scene | null} */
  #meshSentFor = null;
  #skinRevision = -1;
  #lastKey = "";

  /**
   * Null while the last picture still holds, which spares the GPU and leaves a seek the time.
   * @param {import("../../../lib/js/bpt.js").Scene} scene
   * @param {import("../../../lib/js/bpt.js").structs.bpt_view} view
   * @param {string} capture Differs whenever the scene holds something else.
   */
  emit(scene, view, capture) {
    const key = capture + JSON.stringify(view);
    if (key === this.#lastKey && scene === this.#meshSentFor) return null;
    const frame = scene.emit(view);
    const buffers = {
      points: scene.buffer("points").slice(),
      sprites: scene.buffer("sprites").slice(),
      line_vertices: scene.buffer("line_vertices").slice(),
    };
    const hasSkin = [frame.skin_gain, frame.skin_opacity, ...frame.skin_rim].some(Boolean);
    const shapes = this.#shapesSent
      ? null
      : TILE_SIDES.map((side) => ({ side, tiles: shapeAtlas(side) }));
    const mesh = scene === this.#meshSentFor ? null : scene.mesh();
    const skin =
      mesh || (hasSkin && frame.skin_revision !== this.#skinRevision) ? scene.paintSkin() : null;

    this.#lastKey = key;
    this.#shapesSent = true;
    this.#meshSentFor = scene;
    if (skin) this.#skinRevision = frame.skin_revision;
    const { width, height } = view;
    return { width, height, frame, ...viewMatrices(view), buffers, hasSkin, shapes, mesh, skin };
  }
}
