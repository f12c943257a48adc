// The library's shaders as three.js materials.
import * as THREE from "three";

/** Adds its light to what is there, and leaves the alpha. */
export const ADDITIVE = {
  blending: THREE.CustomBlending,
  blendSrc: THREE.OneFactor,
  blendDst: THREE.OneFactor,
};

/**
 * It counts as transparent, so that it is drawn after the host's opaque objects.
 * @param {string} shader @param {Record<string, THREE.IUniform>} uniforms
 * @param {THREE.ShaderMaterialParameters} settings
 */
export function materialOf(shader, uniforms, settings = {}) {
  return new THREE.RawShaderMaterial({
    glslVersion: THREE.GLSL3,
    vertexShader: `#define VERTEX\n${shader}`,
    fragmentShader: shader,
    uniforms,
    side: THREE.DoubleSide,
    forceSinglePass: true,
    transparent: true,
    depthWrite: false,
    ...settings,
  });
}

/**
 * A square whose corners the shader finds from their numbers.
 * @template {THREE.BufferGeometry} Geometry @param {Geometry} geometry
 */
export function asSquare(geometry) {
  geometry.setIndex([0, 1, 2, 2, 1, 3]);
  geometry.boundingSphere = new THREE.Sphere();
  return geometry;
}

/**
 * A mesh that is never culled or picked by its geometry.
 * @template {THREE.Material} Material
 * @param {THREE.BufferGeometry} geometry
 * @param {Material} material
 */
export function meshOf(geometry, material, renderOrder = 0) {
  return Object.assign(new THREE.Mesh(geometry, material), {
    frustumCulled: false,
    renderOrder,
    raycast() {},
  });
}
