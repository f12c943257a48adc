// One universe in space: the camera, and what the user has picked.
import { Camera, call, constants, viewProject } from "../../../lib/js/bpt.js";

/** @typedef {import("../../../lib/js/bpt.js").structs.bpt_view} View */

/** The whole universe, with room for the banner and the chapters. */
const HOME = { zoom: 0.85 };
const CIRCLING_DEGREES_PER_SECOND = 2;
/** From this zoom on, a pick could drift out of the picture, so the camera follows it. */
const FOLLOWING_ZOOM = 2;
const CENTRING_SECONDS = 0.8;
const NOTABLE_GALAXIES = 8;

/** Places are in the picture's own pixels. */
export class Explorer {
  /** A target as text; empty for none. It outlasts mergers and seeks. */
  picked = "";
  /** The camera goes round by itself until the user takes it. */
  #circling = true;
  /** The target of the last flight, until the user moves off. */
  #visited = "";
  #scene;
  #view;

  /** @param {import("../../../lib/js/bpt.js").Scene} scene @param {View} view It is kept aimed. */
  constructor(scene, view) {
    this.#scene = scene;
    this.#view = view;
    this.camera = new Camera(scene, HOME);
    this.camera.aim(view);
  }

  get #target() {
    return call.target_to_text(this.camera.state.pose.target);
  }

  /** Whether the whole universe is out of sight, or off the middle. */
  get away() {
    return this.#target !== "none" || this.camera.state.pose.zoom >= FOLLOWING_ZOOM;
  }

  /** The pose for a link. What is awaited but absent could not be found there, so its place stands. */
  get poseText() {
    const { pose } = this.camera.state;
    const absent =
      pose.target.kind > constants.TARGET_PLACE &&
      this.#scene.sight(this.#target, this.#view).fate === constants.FATE_ABSENT;
    const place = { kind: constants.TARGET_PLACE, ring: pose.target.ring, tube: pose.target.tube };
    return call.pose_to_text(absent ? { ...pose, target: place } : pose);
  }

  /** @param {number} seconds @param {boolean} mayCircle */
  aim(seconds, mayCircle) {
    const { camera } = this;
    if (this.#circling && mayCircle && !camera.flying)
      camera.state.pose.azimuth =
        (camera.state.pose.azimuth + CIRCLING_DEGREES_PER_SECOND * seconds) % 360;
    camera.aim(this.#view, seconds);
  }

  /**
   * It throws, and stays at home, if the target is not there.
   * @param {string} pose
   */
  jumpTo(pose) {
    try {
      this.camera.jumpTo(pose);
      this.camera.aim(this.#view);
      this.#circling = !this.away;
    } catch (error) {
      this.camera.jumpTo(HOME);
      throw error;
    }
  }

  /** @param {string} target */
  visit(target) {
    this.camera.flyTo(target);
    this.#circling = false;
    this.picked = this.#visited = this.#target;
  }

  /** A star of the picked galaxy, or else of the brightest. */
  visitStar() {
    const now = this.picked ? this.#scene.sight(this.picked, this.#view).now : null;
    this.visit(`star:${now?.kind === constants.TARGET_GALAXY ? now.id : "brightest"}`);
  }

  goHome() {
    this.camera.flyTo(HOME);
    this.#circling = true;
    this.#visited = "";
  }

  #takeByHand() {
    this.#circling = false;
    this.#visited = "";
  }

  /** @param {number} dx @param {number} dy */
  orbit(dx, dy) {
    this.#takeByHand();
    this.camera.orbit(dx, dy);
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.#takeByHand();
    this.camera.pan(dx, dy);
  }

  /** @param {number} factor @param {number} x @param {number} y */
  zoom(factor, x, y) {
    this.#takeByHand();
    if (factor > 1) this.#followIfClose(factor);
    this.camera.zoom(factor, x, y);
  }

  /** @param {number} x @param {number} y @param {number} reach */
  pickAt(x, y, reach) {
    this.picked = this.#scene.targetAt(this.#view, x, y, reach) ?? "";
    this.#followIfClose(1);
  }

  /** @param {number} factor The zoom that is about to be added. */
  #followIfClose(factor) {
    const { pose } = this.camera.state;
    if (pose.zoom * factor < FOLLOWING_ZOOM || this.picked === this.#target || !this.marker())
      return;
    const { zoom, heading, tilt } = pose;
    this.camera.flyTo({ look_at: this.picked, zoom, heading, tilt }, CENTRING_SECONDS);
    this.#takeByHand();
  }

  /**
   * Where a position is drawn, with x and y from 0 to 1; null if it is out of the picture.
   * @param {number[]} position
   */
  #project(position) {
    const [column, row, depth] = viewProject(this.#view, position) ?? [-1, -1, 0];
    const [x, y] = [column / this.#view.width, row / this.#view.height];
    return x >= 0 && x <= 1 && y >= 0 && y <= 1 ? { x, y, depth } : null;
  }

  /** Where the pick is drawn, with its radius in heights of the picture; null if it is not. */
  marker() {
    const sighting = this.picked && this.#scene.sight(this.picked, this.#view);
    if (!sighting || sighting.fate === constants.FATE_ABSENT) return null;
    const place = this.#project(sighting.position);
    if (!place) return null;
    const radius = sighting.radius / (2 * place.depth * Math.tan(this.#view.fov_y / 2));
    return { x: place.x, y: place.y, radius, behind: sighting.hidden !== 0 };
  }

  describePick() {
    if (!this.picked) return null;
    const { fate, now } = this.#scene.sight(this.picked, this.#view);
    return {
      target: this.picked,
      text: this.#scene.describe(this.picked, this.#view),
      worthFlying: fate !== constants.FATE_ABSENT && this.#visited !== this.picked,
      isGalaxy: now.kind === constants.TARGET_GALAXY,
    };
  }

  notableGalaxies() {
    return this.#scene.notableGalaxies(NOTABLE_GALAXIES, this.#view).map(({ id }) => ({
      target: `galaxy:${id}`,
      text: this.#scene.describe(`galaxy:${id}`, this.#view),
    }));
  }

  /**
   * A cue as a note, with how far to the right it is, from -1 to 1.
   * @param {import("../../../lib/js/bpt.js").structs.bpt_cue} cue
   */
  noteOf({ kind, pitch, loudness, seconds, position }) {
    const chapter = kind === constants.CUE_NOVA || kind === constants.CUE_ENDING;
    const place = chapter ? { x: 0.5 } : this.#project(position);
    return {
      pitch,
      loudness,
      seconds,
      chapter,
      seen: place !== null,
      right: place ? 2 * place.x - 1 : 0,
    };
  }
}
