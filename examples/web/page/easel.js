// The Pulsecore's painting: a brush, a picture from a file, and wiping it clean.
import { find, onClick, show } from "./dom.js";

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
  for (const swatch of find("swatches", HTMLElement).querySelectorAll("button")) {
    swatch.style.background = swatch.value;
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
    painted();
  };
  easel.onpointerdown = (event) => {
    easel.setPointerCapture(event.pointerId);
    last = placeOf(easel, event);
    stroke(event);
  };
  easel.onpointermove = (event) => easel.hasPointerCapture(event.pointerId) && stroke(event);
}

/** @param {(painting: ImageData | null) => void} changed */
export function followEasel(changed) {
  const easel = find("easel", HTMLCanvasElement);
  const context = /** @type {CanvasRenderingContext2D} */ (
    easel.getContext("2d", { willReadFrequently: true })
  );
  const { width, height } = easel;
  /** @param {ImageData | null} painting */
  const report = (painting) => {
    show("easel-hint", !painting);
    changed(painting);
  };
  const painted = () => report(context.getImageData(0, 0, width, height));

  followBrush(context, painted);
  onClick("wipe", () => {
    context.clearRect(0, 0, width, height);
    report(null);
  });

  const chooser = find("picture", HTMLInputElement);
  onClick("choose", () => chooser.click());
  chooser.onchange = async () => {
    const [file] = chooser.files ?? [];
    chooser.value = "";
    if (!file) return;
    const picture = await createImageBitmap(file).catch(() => {
      throw new Error(`${file.name} is not a picture that this browser can read.`);
    });
    context.imageSmoothingQuality = "high";
    context.clearRect(0, 0, width, height);
    context.drawImage(picture, 0, 0, width, height);
    painted();
  };
}
