// The Pulsecore's painting: a brush, a picture from a file, and wiping it clean.
import { constants } from "../../../lib/js/constants.js";
import { decode } from "../draw/decode.js";
import { buttonsIn, find, onClick, onFile, show, tell } from "./dom.js";
import { backend } from "./remote.js";

const BRUSH_IN_HEIGHTS = 0.2;

/** @param {HTMLCanvasElement} easel @param {PointerEvent} event @returns {[number, number]} */
function placeOf(easel, { offsetX, offsetY }) {
  return [
    (offsetX * easel.width) / easel.clientWidth,
    (offsetY * easel.height) / easel.clientHeight,
  ];
}

/** @param {CanvasRenderingContext2D} context @param {() => void} painted */
function followBrush(context, painted) {
  const easel = context.canvas;
  const colour = find("brush", HTMLInputElement);
  for (const swatch of buttonsIn("swatches")) {
    swatch.style.backgroundColor = swatch.value;
    swatch.onclick = () => (colour.value = swatch.value);
  }

  /** @type {[number, number]} */
  let last = [0, 0];
  /** @param {PointerEvent} event */
  const stroke = (event) => {
    Object.assign(context, {
      strokeStyle: colour.value,
      lineCap: "round",
      lineWidth: BRUSH_IN_HEIGHTS * easel.height,
    });
    context.beginPath();
    context.moveTo(...last);
    last = placeOf(easel, event);
    context.lineTo(...last);
    context.stroke();
    show("easel-hint", false);
  };
  easel.onpointerdown = (event) => {
    easel.setPointerCapture(event.pointerId);
    last = placeOf(easel, event);
    stroke(event);
  };
  easel.onpointermove = (event) => easel.hasPointerCapture(event.pointerId) && stroke(event);
  easel.onlostpointercapture = painted;
}

const easel = find("easel", HTMLCanvasElement);
const context = /** @type {CanvasRenderingContext2D} */ (easel.getContext("2d"));

/**
 * The painting as a PNG or JPEG file, whether it was chosen or brushed.
 * @type {Blob | null}
 */
export let painting = null;
/**
 * The last change, which the next waits for.
 * @type {Promise<unknown>}
 */
let lastChange = Promise.resolve();

/** @param {Blob} file */
export async function readPainting(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const info = await backend.inspectPainting(bytes);
  return { info, decoded: await decode(bytes, info.format === constants.PAINTING_PNG) };
}

/** @param {Blob | null} file What the backend has been painted with. */
export async function showPainting(file) {
  const picture = file && (await createImageBitmap(file));
  painting = file;
  show("easel-hint", !file);
  context.clearRect(0, 0, easel.width, easel.height);
  context.imageSmoothingQuality = "high";
  if (picture) context.drawImage(picture, 0, 0, easel.width, easel.height);
}

/** @param {Blob | null} file @param {boolean} brushed Whether the easel shows it already. */
function paintWith(file, brushed = false) {
  const change = lastChange.then(async () => {
    await backend.paint(file && (await readPainting(file)));
    tell("");
    if (brushed) painting = file;
    else await showPainting(file);
  });
  lastChange = Promise.allSettled([change]);
  return change;
}

export function followEasel() {
  followBrush(context, () => easel.toBlob((file) => paintWith(file, true)));
  onClick("wipe", () => paintWith(null));
  onFile("choose", "picture", paintWith);
}
