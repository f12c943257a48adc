// A universe that plays in a host's scene, under the host's camera.
import * as THREE from "three";
import { BptError, Camera, Player, Universe, constants, defaultView } from "../bpt.js";
import { FrameMeshes } from "./frame_meshes.js";

/** A flight takes this long to ease the host's camera onto the library's. */
const TAKEOVER_SECONDS = 1;
const PICK_REACH_CELLS = 6;
const MIN_FOCUS = 1e-11;

/** @param {Universe | import("../bpt.js").Settings} source */
function playerOf(source) {
  if (source instanceof Universe) return new Player(source);
  const universe = new Universe(source);
  try {
    return new Player(universe);
  } finally {
    universe.close();
  }
}

/** Move, turn and scale it evenly like any object. At scale 1 it fits a sphere of radius 2.22. */
export class UniverseObject extends THREE.Group {
  /** What it draws: set `point_budget`, `colour_by` and the rest here. */
  view = { ...defaultView };
  /**
   * What the host's camera looks at, in the world; null is the universe's centre. Detail and fog go
   * by its distance. Give it an OrbitControls' own `target`, which a flight will then move too.
   * @type {THREE.Vector3 | null}
   */
  target = null;
  /** The last frame. @type {import("../structs.js").bpt_frame | null} */
  frame = null;

  #meshes;
  #guide;
  #guiding = false;
  /** Where the host's camera stood when a flight took it over, and how far it has been eased. */
  #start = { position: new THREE.Vector3(), quaternion: new THREE.Quaternion(), eased: 0 };

  /**
   * @param {Universe | import("../bpt.js").Settings} source A universe to copy, or its settings.
   */
  constructor(source = {}) {
    super();
    /** Pauses, seeks, paces and steers it. */
    this.player = playerOf(source);
    this.#guide = new Camera(this.player.scene);
    this.#meshes = new FrameMeshes(this.player.scene);
    this.add(this.#meshes);
  }

  /**
   * Plays on by `seconds`, and makes the frame that this camera sees. Call it before each render.
   * @param {number} seconds
   * @param {THREE.PerspectiveCamera} camera
   * @param {THREE.WebGLRenderer} renderer
   */
  update(seconds, camera, renderer) {
    if (!camera.isPerspectiveCamera) throw new TypeError("a universe needs a PerspectiveCamera");
    const size = renderer.getDrawingBufferSize(new THREE.Vector2()).max(new THREE.Vector2(1, 1));
    // A frame's timestamp can be earlier than the timer's start.
    seconds = Math.max(seconds, 0);
    this.player.update(seconds, this.view);
    this.updateWorldMatrix(true, false);
    if (this.#guiding) {
      this.#guide.resize(size.x, size.y);
      const aimed = this.#aim(seconds);
      if (aimed) this.#steer(camera, aimed, seconds);
    }
    Object.assign(this.view, this.#pinholeOf(camera), { width: size.x, height: size.y });
    this.frame = this.#meshes.show(this.player.scene, this.view);
    if (this.#guiding) {
      camera.near = this.frame.near_clip * this.matrixWorld.getMaxScaleOnAxis();
      camera.updateProjectionMatrix();
    }
  }

  /** @param {number} seconds @returns Null while the target is yet to appear. */
  #aim(seconds) {
    try {
      return this.#guide.aim({ ...this.view }, seconds);
    } catch (error) {
      if (error instanceof BptError && error.status === constants.ERROR_NOT_FOUND) return null;
      throw error;
    }
  }

  /** @param {THREE.PerspectiveCamera} camera */
  #pinholeOf(camera) {
    camera.updateWorldMatrix(true, false);
    const toLocal = this.matrixWorld.clone().invert();
    const target = this.target?.clone().applyMatrix4(toLocal) ?? new THREE.Vector3();
    const placed = toLocal.multiply(camera.matrixWorld);
    const eye = new THREE.Vector3().setFromMatrixPosition(placed);
    return {
      eye: eye.toArray(),
      forward: new THREE.Vector3().setFromMatrixColumn(placed, 2).negate().toArray(),
      up: new THREE.Vector3().setFromMatrixColumn(placed, 1).toArray(),
      fov_y: THREE.MathUtils.degToRad(camera.getEffectiveFOV()),
      focus: Math.max(eye.distanceTo(target), MIN_FOCUS),
    };
  }

  /**
   * Puts the host's camera where the library's is.
   * @param {THREE.Camera} camera
   * @param {import("../structs.js").bpt_view} aimed
   * @param {number} seconds
   */
  #steer(camera, aimed, seconds) {
    const [eye, forward, up] = [aimed.eye, aimed.forward, aimed.up].map(
      (xyz) => new THREE.Vector3(...xyz),
    );
    const placed = new THREE.Matrix4().lookAt(new THREE.Vector3(), forward, up).setPosition(eye);
    placed.premultiply(this.matrixWorld);
    if (camera.parent) placed.premultiply(camera.parent.matrixWorld.clone().invert());

    const start = this.#start;
    if (start.eased === 0) {
      start.position.copy(camera.position);
      start.quaternion.copy(camera.quaternion);
    }
    start.eased = this.#guide.flying ? start.eased + seconds / TAKEOVER_SECONDS : 1;
    const left = 1 - THREE.MathUtils.smootherstep(start.eased, 0, 1);
    placed.decompose(camera.position, camera.quaternion, new THREE.Vector3());
    camera.position.lerp(start.position, left);
    camera.quaternion.slerp(start.quaternion, left);

    this.target ??= new THREE.Vector3();
    this.target
      .copy(eye)
      .addScaledVector(forward.normalize(), aimed.focus)
      .applyMatrix4(this.matrixWorld);
  }

  /**
   * Flies the host's camera to a place, and follows it until release(). Meanwhile each update sets
   * the camera's position, rotation and `near`. It throws if the target is not there.
   * @param {import("../bpt.js").Place} place Such as "galaxy:brightest", or a pick's `look_at`.
   * @param {number} seconds 0 suits the time to the distance.
   */
  flyTo(place, seconds = 0) {
    if (!this.#guiding) {
      const [x, y, z] = this.view.eye;
      const [azimuth, elevation] = [Math.atan2(x, z), Math.atan2(y, Math.hypot(x, z))].map(
        THREE.MathUtils.radToDeg,
      );
      this.#guide.jumpTo({ azimuth, elevation, zoom: 1 });
      this.#guide.aim({ ...this.view });
      this.#start.eased = 0;
    }
    this.#guide.flyTo(place, seconds);
    this.#guiding = true;
  }

  /**
   * The same at once or, for a target that is yet to appear, as soon as it does.
   * @param {import("../bpt.js").Place} place
   */
  jumpTo(place) {
    this.#guide.jumpTo(place);
    this.#guiding = true;
  }

  /** Gives the camera back to the host, where it stands. */
  release() {
    this.#guiding = false;
  }

  get flying() {
    return this.#guiding && this.#guide.flying;
  }

  /**
   * The star, galaxy, well or body under the pointer in the last frame, or null.
   * @param {MouseEvent} event Of the canvas. @param {number} reach In CSS pixels.
   */
  pick({ offsetX, offsetY, target }, reach = 8) {
    const { scene } = this.player;
    const scale = this.view.height / /** @type {Element} */ (target).clientHeight;
    const look_at =
      this.frame && scene.targetAt(this.view, scale * offsetX, scale * offsetY, scale * reach);
    return look_at ? { look_at, text: scene.describe(look_at, this.view) } : null;
  }

  /**
   * A Raycaster finds its skin among the host's objects, with the library's `pick` in the
   * intersection.
   * @param {THREE.Raycaster} caster @param {THREE.Intersection[]} intersections
   */
  raycast(caster, intersections) {
    const { origin, direction } = caster.ray
      .clone()
      .applyMatrix4(this.matrixWorld.clone().invert());
    const ray = {
      origin: origin.toArray(),
      direction: direction.toArray(),
      reach: PICK_REACH_CELLS,
    };
    const pick = this.player.scene.pick(ray, this.view);
    if (!pick) return;
    const point = new THREE.Vector3(...pick.position).applyMatrix4(this.matrixWorld);
    const distance = point.distanceTo(caster.ray.origin);
    const found = { distance, point, object: this, pick };
    if (distance >= caster.near && distance <= caster.far) intersections.push(found);
  }

  /** Frees the universe, and what it holds on the GPU. */
  dispose() {
    this.#meshes.dispose();
    this.player.close();
  }
}
