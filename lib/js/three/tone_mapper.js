// The library's bloom and tone curve, over a host's whole scene.
import * as THREE from "three";
import { shaders } from "../bpt.js";
import { ADDITIVE, asSquare, materialOf, meshOf } from "./materials.js";

/** The last level of bloom that is drawn. One more stays black. */
const LAST_LEVEL = 8;

/**
 * Starlight is faint and adds up, so it needs a floating-point target: this one, or the host's own.
 */
export class ToneMapper {
  /** In stops. */
  exposure = 0;

  #renderer;
  #levels = Array.from(
    { length: LAST_LEVEL + 2 },
    (_, level) =>
      new THREE.WebGLRenderTarget(1, 1, { type: THREE.HalfFloatType, depthBuffer: level === 0 }),
  );
  #uniforms = {
    source: { value: this.#levels[1].texture },
    sharp: { value: /** @type {THREE.Texture | null} */ (null) },
    viewport: { value: new THREE.Vector2() },
    level: { value: 0 },
    exposure: { value: 0 },
  };
  #square = asSquare(new THREE.BufferGeometry());
  #camera = new THREE.OrthographicCamera();
  #downsample = this.#pass({ defines: { DOWNSAMPLE: "" } });
  #upsample = this.#pass({
    defines: { UPSAMPLE: "" },
    ...ADDITIVE,
    blendDst: THREE.SrcAlphaFactor,
  });
  #finish = this.#pass({});

  /** @param {THREE.WebGLRenderer} renderer */
  constructor(renderer) {
    this.#renderer = renderer;
  }

  /** @param {THREE.ShaderMaterialParameters} settings */
  #pass(settings) {
    const whole = { depthTest: false, blending: THREE.NoBlending, ...settings };
    return meshOf(this.#square, materialOf(shaders.tonemap, this.#uniforms, whole));
  }

  /**
   * @param {THREE.Mesh} pass
   * @param {number} source
   * @param {THREE.WebGLRenderTarget | null} target
   */
  #draw(pass, source, target) {
    this.#uniforms.source.value = this.#levels[source].texture;
    this.#renderer.setRenderTarget(target);
    this.#renderer.render(pass, this.#camera);
  }

  /**
   * Use it in place of the renderer's own render().
   * @param {THREE.Object3D} scene @param {THREE.Camera} camera
   */
  render(scene, camera) {
    const [renderer, levels, uniforms] = [this.#renderer, this.#levels, this.#uniforms];
    const { x, y } = renderer.getDrawingBufferSize(uniforms.viewport.value);
    levels.forEach((level, n) => level.setSize(Math.ceil(x / 2 ** n), Math.ceil(y / 2 ** n)));
    const [output, { autoClear }] = [renderer.getRenderTarget(), renderer];
    renderer.setRenderTarget(levels[0]);
    renderer.clear();
    renderer.render(scene, camera);

    renderer.autoClear = false;
    renderer.initRenderTarget(levels[LAST_LEVEL + 1]);
    uniforms.sharp.value = null;
    for (let n = 1; n <= LAST_LEVEL; n++) this.#draw(this.#downsample, n - 1, levels[n]);
    for (let n = LAST_LEVEL; n >= 1; n--) {
      uniforms.level.value = n;
      this.#draw(this.#upsample, n + 1, levels[n]);
    }
    uniforms.sharp.value = levels[0].texture;
    uniforms.exposure.value = this.exposure;
    this.#draw(this.#finish, 1, output);
    renderer.autoClear = autoClear;
  }

  dispose() {
    const materials = [this.#downsample, this.#upsample, this.#finish].map((pass) => pass.material);
    for (const each of [...this.#levels, ...materials, this.#square]) each.dispose();
  }
}
