// The camera: it orbits, pans, zooms, follows and flies, and fills in a view's pinhole.
import { call, orNull } from "./call.js";

/** @typedef {import("./scene.js").View} View */
/** @typedef {import("./structs.js").bpt_pose} Pose */
/**
 * A pose's fields, with `look_at` for its target: "galaxy:brightest", "galaxy:12", "body:7",
 * "star:12/345" or "0.25,0.1". Or all of it as text: "galaxy:12;zoom=300;tilt=35".
 * @typedef {string | (import("./structs.js").bpt_pose_input & { look_at?: string })} Place
 */

/** @param {Place} place @returns {Pose} */
function poseOf(place) {
  if (typeof place === "string") return call.pose_from_text(place);
  const { look_at = "", ...fields } = place;
  return /** @type {Pose} */ ({ ...call.pose_from_text(look_at), ...fields });
}

/** Pixels count from the top left of the picture. */
export class Camera {
  #scene;
  /** The last view that was aimed, which gestures are measured in. @type {View} */
  #view = {};
  /** The bpt_camera. Any field may be set at any time. */
  state = call.camera_default();

  /**
   * @param {import("./scene.js").Scene} scene What it looks at.
   * @param {Place} place Left out, it shows the whole universe.
   */
  constructor(scene, place = {}) {
    this.#scene = scene;
    this.jumpTo(place);
  }

  /** @param {number} width @param {number} height The picture's, in pixels. */
  resize(width, height) {
    Object.assign(this.state, { width, height });
  }

  /**
   * Lets `seconds` of any flight pass, then sets the view's pinhole and returns the view.
   * @param {View} view With its times set.
   */
  aim(view = {}, seconds = 0) {
    call.camera_aim(this.state, this.#scene, seconds, view);
    this.#view = view;
    return /** @type {import("./structs.js").bpt_view} */ (view);
  }

  /** @param {Place} place */
  jumpTo(place) {
    Object.assign(this.state, { pose: poseOf(place), flown: 1 });
  }

  /**
   * Starts a flight from where it is. It throws if the target is not there.
   * @param {Place} place @param {number} seconds 0 suits the time to the distance.
   */
  flyTo(place, seconds = 0) {
    call.camera_fly(this.state, this.#scene, this.#view, poseOf(place), seconds);
  }

  get flying() {
    return this.state.flown < 1;
  }

  /** @param {number} dx @param {number} dy A drag, in pixels. */
  orbit(dx, dy) {
    call.camera_orbit(this.state, this.#scene, this.#view, dx, dy);
  }

  /** @param {number} dx @param {number} dy A drag, in pixels. */
  pan(dx, dy) {
    call.camera_pan(this.state, this.#scene, this.#view, dx, dy);
  }

  /**
   * Multiplies the zoom. What lies at the pixel stays there; without one, the target does.
   * @param {number} factor
   */
  zoom(factor, x = -1, y = -1) {
    call.camera_zoom(this.state, this.#scene, this.#view, factor, x, y);
  }

  /** Its pose as text, which jumpTo() and a URL's fragment take. */
  toString() {
    return call.pose_to_text(this.state.pose);
  }
}

/**
 * Column-major matrices for WebGL. They take a frame's positions, which are relative to the eye.
 * @param {View} view
 */
export function viewMatrices(view) {
  const [toEye, projection] = [new Float32Array(16), new Float32Array(16)];
  call.view_matrices(view, toEye, projection);
  return { toEye, projection };
}

/**
 * The ray through a pixel, for Scene.pick().
 * @param {View} view @param {number} x @param {number} y
 */
export function viewRay(view, x, y) {
  return call.view_ray(view, x, y);
}

/**
 * Where a position is drawn: x and y in pixels, then its depth. Null if it is behind the eye.
 * @param {View} view @param {ArrayLike<number>} position
 */
export function viewProject(view, position) {
  return orNull(() => call.view_project(view, position));
}
