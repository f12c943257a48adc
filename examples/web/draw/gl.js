// WebGL 2's plumbing: programs, textures, framebuffers and vertex layouts.

/** @typedef {WebGL2RenderingContext} GL */
/**
 * @typedef {object} Target
 * @property {WebGLFramebuffer | null} framebuffer Null is the canvas.
 * @property {WebGLTexture | null} [texture]
 * @property {number} width
 * @property {number} height
 */
/**
 * A shader's input: its offset in an item, its length, and whether it is a whole number.
 * @typedef {[offset: number, length: number, whole?: boolean]} Attribute
 */

/** Each of the shaders' samplers has a texture unit of its own. */
const SAMPLERS = /** @type {const} */ (["source", "sharp", "shapes", "skin"]);
/** @typedef {(typeof SAMPLERS)[number]} Sampler */

/**
 * Builds both stages from one shader file, with the macro `variant` defined.
 * @param {GL} gl @param {string} source
 */
export function createProgram(gl, source, variant = "PLAIN") {
  const program = /** @type {WebGLProgram} */ (gl.createProgram());
  let log = "";
  for (const [name, stage] of Object.entries({
    VERTEX: gl.VERTEX_SHADER,
    FRAGMENT: gl.FRAGMENT_SHADER,
  })) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
    gl.shaderSource(shader, `#version 300 es\n#define ${name}\n#define ${variant}\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    log += gl.getShaderInfoLog(shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS))
    throw new Error(`WebGL cannot build a shader: ${log}${gl.getProgramInfoLog(program)}`);
  gl.useProgram(program);
  SAMPLERS.forEach((name, unit) => gl.uniform1i(gl.getUniformLocation(program, name), unit));
  return program;
}

/**
 * Leaves the sampler's unit active.
 * @param {GL} gl @param {Sampler} sampler @param {WebGLTexture | null | undefined} texture
 */
export function bind(gl, sampler, texture, kind = gl.TEXTURE_2D) {
  gl.activeTexture(gl.TEXTURE0 + SAMPLERS.indexOf(sampler));
  gl.bindTexture(kind, texture ?? null);
}

/**
 * @param {GL} gl @param {Sampler} sampler
 * @param {number} kind @param {number} filter @param {number} wrap
 */
export function createTexture(gl, sampler, kind, filter, wrap) {
  const texture = gl.createTexture();
  bind(gl, sampler, texture, kind);
  gl.texParameteri(kind, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(kind, gl.TEXTURE_MAG_FILTER, filter === gl.NEAREST ? gl.NEAREST : gl.LINEAR);
  gl.texParameteri(kind, gl.TEXTURE_WRAP_S, wrap);
  gl.texParameteri(kind, gl.TEXTURE_WRAP_T, wrap);
  return texture;
}

/**
 * A floating-point texture that can be drawn on. It starts as zeros, and is left bound.
 * @param {GL} gl @param {number} width @param {number} height @returns {Target}
 */
export function createTarget(gl, width, height) {
  const texture = createTexture(gl, "source", gl.TEXTURE_2D, gl.LINEAR, gl.CLAMP_TO_EDGE);
  const framebuffer = gl.createFramebuffer();
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA16F, width, height);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  return { framebuffer, texture, width, height };
}

/** @param {GL} gl @param {Target} target */
export function destroyTarget(gl, { framebuffer, texture }) {
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture ?? null);
}

/** @param {GL} gl @param {Target} target */
export function drawOn(gl, { framebuffer, width, height }) {
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.viewport(0, 0, width, height);
}

/** A buffer of like items, and where in an item each of a shader's inputs lies. */
export class Stream {
  count = 0;

  /**
   * @param {GL} gl @param {number} stride @param {Attribute[]} attributes
   * @param {number} divisor 1 if each item is an instance, and 0 if it is a vertex.
   */
  constructor(gl, stride, attributes, divisor) {
    this.gl = gl;
    this.stride = stride;
    this.layout = gl.createVertexArray();
    this.buffer = gl.createBuffer();
    this.fill(new Uint8Array());
    attributes.forEach(([offset, length, whole], index) => {
      if (whole) gl.vertexAttribIPointer(index, length, gl.UNSIGNED_INT, stride, offset);
      else gl.vertexAttribPointer(index, length, gl.FLOAT, false, stride, offset);
      gl.vertexAttribDivisor(index, divisor);
      gl.enableVertexAttribArray(index);
    });
  }

  /** @param {Uint8Array} items */
  fill(items) {
    const { gl } = this;
    gl.bindVertexArray(this.layout);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, items, gl.STREAM_DRAW);
    this.count = items.length / this.stride;
  }

  /** Draws a square for each item. */
  drawSquares() {
    this.gl.bindVertexArray(this.layout);
    if (this.count > 0) this.gl.drawArraysInstanced(this.gl.TRIANGLE_STRIP, 0, 4, this.count);
  }
}
