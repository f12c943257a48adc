// Decompressing a painting's file to its pixels as they are stored, which <bpt/painting.h> asks for.
// The file has passed bpt_painting_inspect(), so its structure is sound.

const PNG_SIGNATURE_BYTES = 8;
const PNG_CHUNK_OVERHEAD = 12;
const PNG_DEPTH_AT = 24;
const PNG_PIXEL_CHUNKS = ["IHDR", "PLTE", "tRNS", "IDAT", "IEND"];
const [JPEG_FILL, JPEG_SCAN, JPEG_EXIF, JPEG_PROFILE] = [0xff, 0xda, 0xe1, 0xe2];
/** Every WebGL 2 takes a texture of this side. */
const TILE_SIDE = 2048;

/** @param {Uint8Array} file */
function barePng(file) {
  // Each browser cuts such samples to 8 bits in its own way, and so would grow its own universe.
  if (file[PNG_DEPTH_AT] === 16)
    throw new Error("it has 16 bits a sample; save it with 8, or paint with the bpt driver");
  const numbers = new DataView(file.buffer, file.byteOffset);
  const parts = [file.subarray(0, PNG_SIGNATURE_BYTES)];
  for (let at = PNG_SIGNATURE_BYTES, name = ""; name !== "IEND";) {
    const end = at + numbers.getUint32(at) + PNG_CHUNK_OVERHEAD;
    name = String.fromCharCode(...file.subarray(at + 4, at + 8));
    if (PNG_PIXEL_CHUNKS.includes(name)) parts.push(file.subarray(at, end));
    at = end;
  }
  return parts;
}

/** @param {Uint8Array} file */
function bareJpeg(file) {
  const numbers = new DataView(file.buffer, file.byteOffset);
  const parts = [file.subarray(0, 2)];
  let at = 2;
  while (file[at + 1] !== JPEG_SCAN) {
    const marker = file[at + 1];
    const end = marker === JPEG_FILL ? at + 1 : at + 2 + numbers.getUint16(at + 2);
    if (marker !== JPEG_EXIF && marker !== JPEG_PROFILE) parts.push(file.subarray(at, end));
    at = end;
  }
  return [...parts, file.subarray(at)];
}

/** @type {WebGL2RenderingContext | undefined} */
let reader;

/**
 * A 2D canvas would round the colours of pixels that are partly clear. WebGL leaves them.
 * @param {ImageBitmap} bitmap
 */
function pixelsOf(bitmap) {
  if (!reader || reader.isContextLost())
    reader = /** @type {WebGL2RenderingContext} */ (
      document.createElement("canvas").getContext("webgl2")
    );
  const gl = reader;
  const { TEXTURE_2D, RGBA, UNSIGNED_BYTE } = gl;
  const { width, height } = bitmap;
  const pixels = new Uint8Array(4 * width * height);
  const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
  gl.bindTexture(TEXTURE_2D, texture);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.pixelStorei(gl.PACK_ROW_LENGTH, width);
  for (let y = 0; y < height; y += TILE_SIDE)
    for (let x = 0; x < width; x += TILE_SIDE) {
      const [columns, rows] = [Math.min(TILE_SIDE, width - x), Math.min(TILE_SIDE, height - y)];
      gl.pixelStorei(gl.UNPACK_SKIP_PIXELS, x);
      gl.pixelStorei(gl.UNPACK_SKIP_ROWS, y);
      gl.texImage2D(TEXTURE_2D, 0, gl.RGBA8, columns, rows, 0, RGBA, UNSIGNED_BYTE, bitmap);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, TEXTURE_2D, texture, 0);
      gl.readPixels(0, 0, columns, rows, RGBA, UNSIGNED_BYTE, pixels, 4 * (y * width + x));
    }
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
  return pixels;
}

/**
 * The browser is given no gamma, profile or orientation, so that it can apply none.
 * @param {Uint8Array} file @param {boolean} isPng Otherwise it is a JPEG.
 */
export async function decode(file, isPng) {
  const parts = new Blob(isPng ? barePng(file) : bareJpeg(file));
  // Firefox tells the format from a blob's first part alone, so the parts are joined.
  const bare = new Blob([await parts.arrayBuffer()]);
  const bitmap = await createImageBitmap(bare, {
    premultiplyAlpha: "none",
    colorSpaceConversion: "none",
  });
  const pixels = pixelsOf(bitmap);
  bitmap.close();
  return pixels;
}
