// Drawing a frame with WebGL 2, as the first comment of each of the library's shaders says.
import { constants } from "../../../lib/js/constants.js";
import { shaders } from "../../../lib/js/shaders.js";
import * as structs from "../../../lib/js/structs.js";
import {
  Stream,
  bind,
  createProgram,
  createTarget,
  createTexture,
  destroyTarget,
  drawOn,
} from "./gl.js";

/** @typedef {import("./gl.js").GL} GL */
/** @typedef {import("./gl.js").Target} Target */
/** @typedef {import("./gl.js").Attribute} Attribute */
/** @typedef {import("../worker/picture.js").Picture} Picture */

const LEVELS = 10;
const SKIN_SAMPLES = 4;
const LIGHTS = /** @type {const} */ (["line_vertices", "sprites", "points"]);

/** @param {HTMLCanvasElement} canvas */
function openContext(canvas) {
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!gl)
    throw new Error("This page needs WebGL 2, which this browser lacks or has switched off.");
  if (!gl.getExtension("EXT_color_buffer_float") && !gl.getExtension("EXT_color_buffer_half_float"))
    throw new Error("This page draws in floating point, which this device's WebGL cannot.");
  return gl;
}

/** @param {GL} gl */
function createStreams(gl) {
  const { bpt_line_vertex: end, bpt_point, bpt_sprite, bpt_vertex } = structs;
  const { x, red, shape, across, along } = bpt_sprite.fields;
  const { normal, u } = bpt_vertex.fields;
  /** @type {Attribute[]} */
  const point = [
    [x.offset, 4],
    [red.offset, 3],
    [shape.offset, 1, true],
  ];
  /** @type {(start: number) => Attribute[]} */
  const lineEnd = (start) => [
    [start + end.fields.x.offset, 3],
    [start + end.fields.red.offset, 3],
  ];
  return {
    mesh: new Stream(
      gl,
      bpt_vertex.size,
      [
        [bpt_vertex.fields.x.offset, 3],
        [normal.offset, 3],
        [u.offset, 2],
      ],
      0,
    ),
    points: new Stream(gl, bpt_point.size, point, 1),
    sprites: new Stream(gl, bpt_sprite.size, [...point, [across.offset, 3], [along.offset, 3]], 1),
    line_vertices: new Stream(gl, 2 * end.size, [...lineEnd(0), ...lineEnd(end.size)], 1),
  };
}

/** @param {GL} gl @param {NonNullable<Picture["shapes"]>} mipmaps */
function uploadShapes(gl, mipmaps) {
  const [kind, layers] = [gl.TEXTURE_2D_ARRAY, constants.SHAPE_COUNT];
  createTexture(gl, "shapes", kind, gl.LINEAR_MIPMAP_LINEAR, gl.CLAMP_TO_EDGE);
  gl.texParameteri(kind, gl.TEXTURE_MAX_LEVEL, mipmaps.length - 1);
  mipmaps.forEach(({ side, tiles }, level) =>
    gl.texImage3D(kind, level, gl.R16F, side, side, layers, 0, gl.RED, gl.FLOAT, tiles),
  );
}

/**
 * From the mesh to the eye's space: times the frame's scale, less its origin, then turned.
 * @param {Picture} picture
 */
function skinMatrix({ toEye, frame: { scale, origin } }) {
  const shift = [0, 1, 2].map((row) =>
    origin.reduce((sum, x, i) => sum - toEye[4 * i + row] * x, 0),
  );
  return Float32Array.of(...toEye.subarray(0, 12).map((x) => x * scale), ...shift, 1);
}

export class Painter {
  #gl;
  #programs;
  #streams;
  #indices;
  #indexCount = 0;
  #skin;
  // The skin is drawn with several samples a pixel, then resolved to level 0 and its depths.
  #sampled;
  #renderbuffers;
  /** @type {Target[]} */
  #levels = [];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const gl = (this.#gl = openContext(canvas));
    this.#programs = {
      skin: createProgram(gl, shaders.skin),
      points: createProgram(gl, shaders.splats),
      sprites: createProgram(gl, shaders.splats, "SPRITES"),
      line_vertices: createProgram(gl, shaders.lines),
      downsample: createProgram(gl, shaders.tonemap, "DOWNSAMPLE"),
      upsample: createProgram(gl, shaders.tonemap, "UPSAMPLE"),
      toneMap: createProgram(gl, shaders.tonemap),
    };
    this.#streams = createStreams(gl);
    this.#indices = gl.createBuffer();
    this.#skin = createTexture(gl, "skin", gl.TEXTURE_2D, gl.LINEAR, gl.REPEAT);
    this.#sampled = gl.createFramebuffer();
    this.#renderbuffers = {
      sampledLight: gl.createRenderbuffer(),
      sampledDepths: gl.createRenderbuffer(),
      depths: gl.createRenderbuffer(),
    };
  }

  /** @param {Picture} picture */
  #resize({ width, height }) {
    const gl = this.#gl;
    /** @param {WebGLRenderbuffer | null} buffer @param {number} attachment @param {number} samples */
    const attach = (buffer, attachment, samples) => {
      const format = attachment === gl.DEPTH_ATTACHMENT ? gl.DEPTH_COMPONENT24 : gl.RGBA16F;
      gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
    };
    Object.assign(gl.canvas, { width, height });
    const most = gl.getInternalformatParameter(gl.RENDERBUFFER, gl.RGBA16F, gl.SAMPLES)?.[0] ?? 0;
    const samples = Math.min(SKIN_SAMPLES, most);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#sampled);
    attach(this.#renderbuffers.sampledLight, gl.COLOR_ATTACHMENT0, samples);
    attach(this.#renderbuffers.sampledDepths, gl.DEPTH_ATTACHMENT, samples);

    for (const level of this.#levels) destroyTarget(gl, level);
    this.#levels = Array.from({ length: LEVELS }, (_, n) =>
      createTarget(gl, Math.ceil(width / 2 ** n), Math.ceil(height / 2 ** n)),
    );
    drawOn(gl, this.#levels[0]);
    attach(this.#renderbuffers.depths, gl.DEPTH_ATTACHMENT, 0);
    bind(gl, "sharp", this.#levels[0].texture);
  }

  /** @param {Picture} picture */
  #upload({ shapes, mesh, skin, buffers }) {
    const gl = this.#gl;
    for (const name of LIGHTS) this.#streams[name].fill(buffers[name]);
    if (shapes) uploadShapes(gl, shapes);
    if (mesh) {
      this.#streams.mesh.fill(mesh.vertices);
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.#indices);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, mesh.indices, gl.STATIC_DRAW);
      this.#indexCount = mesh.indices.length;
    }
    if (skin) {
      const { width, height, data } = skin;
      const { TEXTURE_2D, SRGB8_ALPHA8, RGBA, UNSIGNED_BYTE } = gl;
      bind(gl, "skin", this.#skin);
      gl.texImage2D(TEXTURE_2D, 0, SRGB8_ALPHA8, width, height, 0, RGBA, UNSIGNED_BYTE, data);
    }
  }

  /**
   * Sets what all programs share, and returns a look-up for the other uniforms.
   * @param {WebGLProgram} program @param {Picture} picture
   */
  #use(program, picture, modelView = picture.toEye) {
    const gl = this.#gl;
    /** @param {string} name */
    const uniform = (name) => gl.getUniformLocation(program, name);
    gl.useProgram(program);
    gl.uniformMatrix4fv(uniform("modelViewMatrix"), false, modelView);
    gl.uniformMatrix4fv(uniform("projectionMatrix"), false, picture.projection);
    gl.uniform2f(uniform("viewport"), picture.width, picture.height);
    return uniform;
  }

  /** @param {Picture} picture */
  #drawSkin(picture) {
    const gl = this.#gl;
    const { width, height, frame } = picture;
    const both = gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT;
    drawOn(gl, { framebuffer: this.#sampled, width, height });
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LESS);
    gl.depthMask(true);
    gl.clear(both);
    if (picture.hasSkin) {
      const uniform = this.#use(this.#programs.skin, picture, skinMatrix(picture));
      gl.uniform1f(uniform("skin_gain"), frame.skin_gain);
      gl.uniform3fv(uniform("skin_rim"), frame.skin_rim);
      gl.bindVertexArray(this.#streams.mesh.layout);
      gl.drawElements(gl.TRIANGLES, this.#indexCount, gl.UNSIGNED_INT, 0);
    }
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#levels[0].framebuffer);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, both, gl.NEAREST);
  }

  /** @param {Picture} picture @param {number} depthTest @param {number} gain */
  #addLights(picture, depthTest, gain) {
    const gl = this.#gl;
    gl.depthMask(false);
    gl.depthFunc(depthTest);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE);
    for (const name of LIGHTS) {
      const uniform = this.#use(this.#programs[name], picture);
      gl.uniform1f(uniform("gain"), gain);
      this.#streams[name].drawSquares();
    }
  }

  /** @param {Target} from @param {Target} to */
  #pass(from, to) {
    bind(this.#gl, "source", from.texture);
    drawOn(this.#gl, to);
    this.#gl.drawArrays(this.#gl.TRIANGLE_STRIP, 0, 4);
  }

  /**
   * The coarsest level is never drawn on: it is the black that the bloom starts from.
   * @param {Picture} picture
   */
  #toneMap(picture) {
    const [gl, levels] = [this.#gl, this.#levels];
    gl.bindVertexArray(null);
    gl.disable(gl.DEPTH_TEST);
    gl.disable(gl.BLEND);
    this.#use(this.#programs.downsample, picture);
    for (let n = 1; n < LEVELS - 1; n++) this.#pass(levels[n - 1], levels[n]);

    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.SRC_ALPHA);
    const uniform = this.#use(this.#programs.upsample, picture);
    for (let n = LEVELS - 2; n > 0; n--) {
      gl.uniform1i(uniform("level"), n);
      this.#pass(levels[n + 1], levels[n]);
    }

    gl.disable(gl.BLEND);
    this.#use(this.#programs.toneMap, picture);
    this.#pass(levels[1], { ...levels[0], framebuffer: null });
  }

  /**
   * Give it every picture in turn, since each holds only the textures that have changed.
   * @param {Picture} picture
   */
  draw(picture) {
    const [gl, [sharp]] = [this.#gl, this.#levels];
    if (gl.isContextLost()) return;
    if (picture.width !== sharp?.width || picture.height !== sharp.height) this.#resize(picture);
    this.#upload(picture);
    if (this.#indexCount === 0) return;
    this.#drawSkin(picture);
    this.#addLights(picture, gl.LEQUAL, 1);
    const through = 1 - picture.frame.skin_opacity;
    if (picture.hasSkin && through > 0) this.#addLights(picture, gl.GREATER, through);
    this.#toneMap(picture);
  }
}
