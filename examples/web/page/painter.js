// Drawing a frame with WebGL 2, in the viewer's shaders.
import film from "../../viewer/shaders/film.glsl";
import line from "../../viewer/shaders/line.glsl";
import skin from "../../viewer/shaders/skin.glsl";
import splat from "../../viewer/shaders/splat.glsl";
import { constants, shapeAtlas, structs } from "../../../lib/js/bpt.js";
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
/** @typedef {import("../../../lib/js/bpt.js").Scene} Scene */

const LEVELS = 10;
const SKIN_SAMPLES = 4;
const TILE_SIDES = [256, 128, 64, 32, 16, 8, 4];
const EXPOSURE = 1;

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
    lines: new Stream(gl, 2 * end.size, [...lineEnd(0), ...lineEnd(end.size)], 1),
  };
}

/** @param {GL} gl */
function uploadShapes(gl) {
  const kind = gl.TEXTURE_2D_ARRAY;
  createTexture(gl, "shapes", kind, gl.LINEAR_MIPMAP_LINEAR, gl.CLAMP_TO_EDGE);
  gl.texParameteri(kind, gl.TEXTURE_MAX_LEVEL, TILE_SIDES.length - 1);
  TILE_SIDES.forEach((side, level) =>
    gl.texImage3D(
      kind,
      level,
      gl.R16F,
      side,
      side,
      constants.SHAPE_COUNT,
      0,
      gl.RED,
      gl.FLOAT,
      shapeAtlas(side),
    ),
  );
}

export class Painter {
  #gl;
  #programs;
  #streams;
  #indexCount = 0;
  #skin;
  #skinRevision = -1;
  // The skin is drawn with several samples a pixel, then resolved to the depths and level 0.
  #sampled;
  #samples;
  /** @type {Target} */
  #depths = { framebuffer: null, width: 0, height: 0 };
  /** @type {Target[]} */
  #levels = [];

  /** @param {HTMLCanvasElement} canvas @param {ReturnType<Scene["mesh"]>} mesh */
  constructor(canvas, mesh) {
    const gl = (this.#gl = openContext(canvas));
    this.#programs = {
      skin: createProgram(gl, skin),
      splat: createProgram(gl, splat),
      line: createProgram(gl, line),
      shrink: createProgram(gl, film, "SHRINK"),
      gather: createProgram(gl, film, "GATHER"),
      develop: createProgram(gl, film, "DEVELOP"),
    };
    this.#streams = createStreams(gl);
    this.#streams.mesh.fill(mesh.vertices);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, mesh.indices, gl.STATIC_DRAW);
    this.#indexCount = mesh.indices.length;
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());

    uploadShapes(gl);
    this.#skin = createTexture(gl, "skin", gl.TEXTURE_2D, gl.LINEAR, gl.REPEAT);
    this.#sampled = gl.createFramebuffer();
    this.#samples = [
      { buffer: gl.createRenderbuffer(), attachment: gl.COLOR_ATTACHMENT0, format: gl.RGBA16F },
      {
        buffer: gl.createRenderbuffer(),
        attachment: gl.DEPTH_ATTACHMENT,
        format: gl.DEPTH_COMPONENT24,
      },
    ];
  }

  /** @param {number} width @param {number} height */
  #resize(width, height) {
    const gl = this.#gl;
    const most = gl.getInternalformatParameter(gl.RENDERBUFFER, gl.RGBA16F, gl.SAMPLES)?.[0] ?? 0;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#sampled);
    for (const { buffer, attachment, format } of this.#samples) {
      gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
      gl.renderbufferStorageMultisample(
        gl.RENDERBUFFER,
        Math.min(SKIN_SAMPLES, most),
        format,
        width,
        height,
      );
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
    }
    for (const target of [this.#depths, ...this.#levels]) destroyTarget(gl, target);
    this.#depths = createTarget(gl, gl.DEPTH_COMPONENT24, width, height);
    this.#levels = Array.from({ length: LEVELS }, (_, n) =>
      createTarget(gl, gl.RGBA16F, Math.ceil(width / 2 ** n), Math.ceil(height / 2 ** n)),
    );
    bind(gl, "skin_depths", this.#depths.texture);
    bind(gl, "sharp", this.#levels[0].texture);
  }

  /** @param {Scene} scene */
  #uploadSkin(scene) {
    const gl = this.#gl;
    const { data, width, height } = scene.paintSkin();
    bind(gl, "skin", this.#skin);
    gl.texImage2D(
      gl.TEXTURE_2D,
      0,
      gl.SRGB8_ALPHA8,
      width,
      height,
      0,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      data,
    );
  }

  /**
   * Fills the shaders' block "Frame".
   * @param {structs.bpt_frame} frame @param {import("./orbit.js").Camera} camera
   */
  #uploadUniforms(frame, camera) {
    const { width, height } = this.#depths;
    const values = [
      [...camera.eye, camera.focal],
      [...camera.right, frame.radius],
      [...camera.up, EXPOSURE],
      [...camera.forward, frame.scale],
      [...frame.skin_rim, frame.skin_gain],
      [width, height, camera.x, height - camera.y],
      [frame.skin_opacity, 0, 0, 0],
    ];
    this.#gl.bufferData(
      this.#gl.UNIFORM_BUFFER,
      new Float32Array(values.flat()),
      this.#gl.STREAM_DRAW,
    );
  }

  /** @param {Target} target @param {number} part */
  #resolve({ framebuffer, width, height }, part) {
    const gl = this.#gl;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.#sampled);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, part, gl.NEAREST);
  }

  #drawSkin() {
    const gl = this.#gl;
    drawOn(gl, { ...this.#depths, framebuffer: this.#sampled });
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.disable(gl.BLEND);
    gl.enable(gl.DEPTH_TEST);
    gl.useProgram(this.#programs.skin);
    gl.bindVertexArray(this.#streams.mesh.layout);
    gl.drawElements(gl.TRIANGLES, this.#indexCount, gl.UNSIGNED_INT, 0);
    gl.disable(gl.DEPTH_TEST);
    this.#resolve(this.#depths, gl.DEPTH_BUFFER_BIT);
    this.#resolve(this.#levels[0], gl.COLOR_BUFFER_BIT);
  }

  /** @param {Scene} scene */
  #addLights(scene) {
    const gl = this.#gl;
    drawOn(gl, this.#levels[0]);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE);
    gl.useProgram(this.#programs.line);
    this.#streams.lines.drawSquares(scene.buffer("line_vertices"));
    gl.useProgram(this.#programs.splat);
    this.#streams.sprites.drawSquares(scene.buffer("sprites"));
    this.#streams.points.drawSquares(scene.buffer("points"));
  }

  /** @param {Target} from @param {Target} to */
  #pass(from, to) {
    bind(this.#gl, "source", from.texture);
    drawOn(this.#gl, to);
    this.#gl.drawArrays(this.#gl.TRIANGLE_STRIP, 0, 4);
  }

  // The coarsest level is never drawn on: it is the black that the gathering starts from.
  #develop() {
    const gl = this.#gl;
    const levels = this.#levels;
    const { shrink, gather, develop } = this.#programs;
    gl.bindVertexArray(null);
    gl.disable(gl.BLEND);
    gl.useProgram(shrink);
    for (let n = 1; n < LEVELS - 1; n++) this.#pass(levels[n - 1], levels[n]);

    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.SRC_ALPHA);
    gl.useProgram(gather);
    for (let n = LEVELS - 2; n > 0; n--) {
      gl.uniform1i(gl.getUniformLocation(gather, "level"), n);
      this.#pass(levels[n + 1], levels[n]);
    }

    gl.disable(gl.BLEND);
    gl.useProgram(develop);
    this.#pass(levels[1], { ...levels[0], framebuffer: null });
  }

  /**
   * Draws the frame that the scene last emitted.
   * @param {Scene} scene @param {structs.bpt_frame} frame
   * @param {import("./orbit.js").Camera} camera In the canvas's own pixels.
   */
  draw(scene, frame, camera) {
    const { width, height } = this.#gl.canvas;
    if (width !== this.#depths.width || height !== this.#depths.height) this.#resize(width, height);
    if (frame.skin_gain > 0 && frame.skin_revision !== this.#skinRevision) {
      this.#uploadSkin(scene);
      this.#skinRevision = frame.skin_revision;
    }
    this.#uploadUniforms(frame, camera);
    this.#drawSkin();
    this.#addLights(scene);
    this.#develop();
  }
}
