// The meshes that draw a frame, among a host's own.
import * as THREE from "three";
import { constants, shaders, shapeAtlas, structs } from "../bpt.js";
import { Instances } from "./instances.js";
import { ADDITIVE, materialOf, meshOf } from "./materials.js";

/**
 * Light behind the skin is dimmed, but light behind the host's objects is hidden, and one depth
 * buffer holds both. So the share that the skin lets through is added before the skin's depth is
 * written, and the rest after it.
 */
const [SHADE, THROUGH, DEPTH, SKIN, FRONT] = [1, 2, 3, 4, 5];
const TILE_SIDE = 64;
const BLANK = "precision highp float; out vec4 result; void main() { result = vec4(0.0); }";

function atlasTexture() {
  const tiles = Uint16Array.from(shapeAtlas(TILE_SIDE), THREE.DataUtils.toHalfFloat);
  return Object.assign(
    new THREE.DataArrayTexture(tiles, TILE_SIDE, TILE_SIDE, constants.SHAPE_COUNT),
    {
      format: THREE.RedFormat,
      type: THREE.HalfFloatType,
      magFilter: THREE.LinearFilter,
      minFilter: THREE.LinearMipmapLinearFilter,
      generateMipmaps: true,
      needsUpdate: true,
    },
  );
}

/** @param {import("../bpt.js").Scene} scene */
function skinTexture(scene) {
  const { data, width, height } = scene.paintSkin();
  return Object.assign(new THREE.DataTexture(data, width, height), {
    colorSpace: THREE.SRGBColorSpace,
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    magFilter: THREE.LinearFilter,
    minFilter: THREE.LinearFilter,
    needsUpdate: true,
  });
}

/** @param {import("../bpt.js").Scene} scene */
function skinGeometry(scene) {
  const { vertices, indices } = scene.mesh();
  const { size, fields } = structs.bpt_vertex;
  const floats = new THREE.InterleavedBuffer(new Float32Array(vertices.slice().buffer), size / 4);
  /** @param {number} words @param {{ offset: number }} field */
  const attribute = (words, { offset }) =>
    new THREE.InterleavedBufferAttribute(floats, words, offset / 4);
  return new THREE.BufferGeometry()
    .setIndex(new THREE.BufferAttribute(indices, 1))
    .setAttribute("position", attribute(3, fields.x))
    .setAttribute("normal", attribute(3, fields.normal))
    .setAttribute("uv", attribute(2, fields.u));
}

function makeInstances() {
  const { bpt_point: point, bpt_sprite: sprite, bpt_line_vertex: end } = structs;
  const splat = {
    centre: { offset: point.fields.x.offset, words: 4 },
    colour: { offset: point.fields.red.offset, words: 3 },
    shape: { offset: point.fields.shape.offset, words: 1, integer: true },
  };
  return {
    points: new Instances(point.size, splat),
    sprites: new Instances(sprite.size, {
      ...splat,
      across: { offset: sprite.fields.across.offset, words: 3 },
      along: { offset: sprite.fields.along.offset, words: 3 },
    }),
    line_vertices: new Instances(2 * end.size, {
      first_position: { offset: end.fields.x.offset, words: 3 },
      first_colour: { offset: end.fields.red.offset, words: 3 },
      last_position: { offset: end.size + end.fields.x.offset, words: 3 },
      last_colour: { offset: end.size + end.fields.red.offset, words: 3 },
    }),
  };
}

export class FrameMeshes extends THREE.Object3D {
  #instances = makeInstances();
  #uniforms = {
    viewport: { value: new THREE.Vector2() },
    shapes: { value: atlasTexture() },
    skin: { value: new THREE.DataTexture() },
    skin_gain: { value: 0 },
    skin_rim: { value: new THREE.Vector3() },
  };
  #through = this.#lightPass(THROUGH);
  #front = this.#lightPass(FRONT);
  #skin = new THREE.Object3D();
  #shade;
  /** @type {number | null} */
  #skinRevision = null;

  /** @param {import("../bpt.js").Scene} scene */
  constructor(scene) {
    super();
    const geometry = skinGeometry(scene);
    const fragmentShader = BLANK;
    const dimming = {
      ...ADDITIVE,
      blendDst: THREE.OneMinusConstantAlphaFactor,
      side: THREE.FrontSide,
    };
    this.#shade = materialOf(shaders.skin, {}, { fragmentShader, ...dimming });
    this.#skin.add(
      meshOf(geometry, this.#shade, SHADE),
      meshOf(
        geometry,
        materialOf(shaders.skin, {}, { fragmentShader, colorWrite: false, depthWrite: true }),
        DEPTH,
      ),
      meshOf(geometry, materialOf(shaders.skin, this.#uniforms, ADDITIVE), SKIN),
    );
    this.add(this.#through.meshes, this.#front.meshes, this.#skin);
  }

  /** @param {number} order */
  #lightPass(order) {
    const gain = { value: 0 };
    const uniforms = { ...this.#uniforms, gain };
    const { points, sprites, line_vertices } = this.#instances;
    const meshes = new THREE.Object3D().add(
      meshOf(points.geometry, materialOf(shaders.splats, uniforms, ADDITIVE), order),
      meshOf(
        sprites.geometry,
        materialOf(shaders.splats, uniforms, { ...ADDITIVE, defines: { SPRITES: "" } }),
        order,
      ),
      meshOf(line_vertices.geometry, materialOf(shaders.lines, uniforms, ADDITIVE), order),
    );
    return { gain, meshes };
  }

  /**
   * Emits the scene's frame, for the host's next render to draw.
   * @param {import("../bpt.js").Scene} scene @param {import("../structs.js").bpt_view} view
   */
  show(scene, view) {
    const frame = scene.emit(view);
    for (const name of /** @type {const} */ (["points", "sprites", "line_vertices"]))
      this.#instances[name].set(scene.buffer(name));
    const uniforms = this.#uniforms;
    uniforms.viewport.value.set(view.width, view.height);
    for (const { gain, meshes } of [this.#through, this.#front]) {
      gain.value = gain === this.#front.gain ? frame.skin_opacity : 1 - frame.skin_opacity;
      meshes.visible = gain.value > 0;
      meshes.position.fromArray(frame.origin);
    }

    this.#skin.visible = [frame.skin_opacity, frame.skin_gain, ...frame.skin_rim].some(Boolean);
    this.#skin.scale.setScalar(frame.scale);
    this.#shade.blendAlpha = frame.skin_opacity;
    uniforms.skin_gain.value = frame.skin_gain;
    uniforms.skin_rim.value.fromArray(frame.skin_rim);
    if (frame.skin_revision !== this.#skinRevision) {
      uniforms.skin.value.dispose();
      uniforms.skin.value = skinTexture(scene);
      this.#skinRevision = frame.skin_revision;
    }
    return frame;
  }

  dispose() {
    this.#uniforms.shapes.value.dispose();
    this.#uniforms.skin.value.dispose();
    this.traverse((each) => {
      if (!(each instanceof THREE.Mesh)) return;
      each.geometry.dispose();
      each.material.dispose();
    });
  }
}
