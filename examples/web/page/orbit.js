// The camera: it frames the universe as the driver's does, circles, zooms and slides.

/**
 * `x` and `y` are where the origin is drawn, from the top left. They and `focal` are in pixels.
 * @typedef {{ eye: number[], right: number[], up: number[], forward: number[] }
 *   & { focal: number, x: number, y: number }} Camera
 */

// Zooming lengthens the lens and leaves the eye here, so it is never inside the skin.
const DISTANCE_IN_RADII = 6;
const HALF_WIDTH = Math.tan(Math.asin(1 / DISTANCE_IN_RADII));
// It leaves room for the banner and the chapters.
const FIRST_ZOOM = 0.85;
const DEGREES_PER_SIDE = 150;
const [LEAST_ZOOM, MOST_ZOOM] = [0.1, 32];
const RADIANS_PER_DEGREE = Math.PI / 180;

/** @type {(x: number, low: number, high: number) => number} */
const clamp = (x, low, high) => Math.min(Math.max(x, low), high);
/** @type {(a: number[], b: number[]) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/**
 * The tangent of the angle from the line of sight down to the lower edge of the fattest torus that
 * the radius holds.
 * @param {number} elevation In radians.
 */
function lowerEdge(elevation) {
  const edges = [-1, 1].map((nearer) => {
    const below = (nearer * Math.sin(elevation)) / 2;
    const ahead = DISTANCE_IN_RADII - (nearer * Math.cos(elevation)) / 2;
    return Math.tan(Math.atan(below / ahead) + Math.asin(0.5 / Math.hypot(below, ahead)));
  });
  return Math.max(...edges);
}

/** Places and distances are CSS pixels, from the top left. */
export class Orbit {
  azimuth = 0;
  elevation = 40;
  zoom = FIRST_ZOOM;
  /** Of the origin from the picture's middle, in shorter sides. */
  slid = { x: 0, y: 0 };
  width = 1;
  height = 1;

  get #side() {
    return Math.min(this.width, this.height);
  }

  /**
   * Turns as if the universe were dragged.
   * @param {number} dx @param {number} dy
   */
  turn(dx, dy) {
    const degrees = DEGREES_PER_SIDE / (this.#side * Math.max(this.zoom, 1));
    this.azimuth -= dx * degrees;
    this.elevation = clamp(this.elevation + dy * degrees, -90, 90);
  }

  /**
   * The room to slide closes as the zoom falls, so zooming out brings the universe to the middle.
   * @param {number} dx @param {number} dy
   */
  slide(dx, dy) {
    const room = Math.max(this.zoom - FIRST_ZOOM, 0);
    this.slid.x = clamp(this.slid.x + dx / this.#side, -room, room);
    this.slid.y = clamp(this.slid.y + dy / this.#side, -room, room);
  }

  /**
   * What lies at (x, y) stays there.
   * @param {number} factor @param {number} x @param {number} y
   */
  zoomAt(factor, x, y) {
    const before = this.camera(1);
    const zoom = clamp(this.zoom * factor, LEAST_ZOOM, MOST_ZOOM);
    const growth = zoom / this.zoom - 1;
    this.zoom = zoom;
    this.slide((before.x - x) * growth, (before.y - y) * growth);
  }

  /**
   * @param {number} radius Of the sphere to frame.
   * @param {number} pixels The camera's pixels to each CSS pixel.
   * @returns {Camera}
   */
  camera(radius, pixels = 1) {
    const [azimuth, elevation] = [this.azimuth, this.elevation].map((a) => a * RADIANS_PER_DEGREE);
    const [sine, cosine] = [Math.sin(azimuth), Math.cos(azimuth)];
    const [rise, run] = [Math.sin(elevation), Math.cos(elevation)];
    const forward = [-sine * run, -rise, -cosine * run];
    const [lower, upper] = [lowerEdge(elevation), lowerEdge(-elevation)];
    const fitting = Math.min(this.width / (2 * HALF_WIDTH), this.height / (lower + upper));
    return {
      eye: forward.map((part) => -part * DISTANCE_IN_RADII * radius),
      right: [cosine, 0, -sine],
      up: [-sine * rise, run, -cosine * rise],
      forward,
      focal: pixels * this.zoom * fitting,
      x: pixels * (this.width / 2 + this.slid.x * this.#side),
      y: pixels * ((this.height - fitting * (lower - upper)) / 2 + this.slid.y * this.#side),
    };
  }

  /**
   * The ray through a pixel.
   * @param {number} radius @param {number} x @param {number} y
   */
  ray(radius, x, y) {
    const { eye, right, up, forward, focal, ...centre } = this.camera(radius);
    const direction = forward.map(
      (f, i) => f * focal + right[i] * (x - centre.x) - up[i] * (y - centre.y),
    );
    return { origin: eye, direction };
  }

  /**
   * The pixel at which a place is drawn.
   * @param {number} radius @param {number[]} place
   */
  project(radius, place) {
    const { eye, right, up, forward, focal, x, y } = this.camera(radius);
    const seen = place.map((part, i) => part - eye[i]);
    const scale = focal / dot(seen, forward);
    return { x: x + dot(seen, right) * scale, y: y - dot(seen, up) * scale };
  }
}
