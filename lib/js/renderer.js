// The reference renderer, in software.
import { call, whole } from "./call.js";
import { Handle, bytesFrom, native } from "./heap.js";

const RGBA = 4;

/** Draws the same bytes as `bpt render`. It keeps its memory from one picture to the next. */
export class Renderer extends Handle {
  constructor() {
    super("renderer", call.renderer_create(null), native.bpt_renderer_destroy);
  }

  /**
   * An RGBA picture, as an ImageData takes it.
   * @param {import("./scene.js").Scene} scene
   * @param {import("./scene.js").View} view With a camera, which gives the picture's size.
   * @param {number} exposure In stops.
   */
  render(scene, view, exposure = 0) {
    const { width = 0, height = 0 } = view;
    const capacity = whole(width, "width") * whole(height, "height") * RGBA;
    const bytes = bytesFrom(capacity, (pixels) =>
      call.render(this, scene, view, { channels: RGBA, exposure, capacity, pixels }),
    );
    return { data: new Uint8ClampedArray(bytes.buffer), width, height };
  }
}
