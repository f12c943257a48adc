// What the mouse, fingers and the arrow keys do on the sky.

/**
 * @typedef {object} Gestures
 * @property {(dx: number, dy: number) => void} orbit
 * @property {(dx: number, dy: number) => void} pan
 * @property {(factor: number, x: number, y: number) => void} zoom
 * @property {(x: number, y: number, finger: boolean) => void} tap
 */

const LONGEST_TAP_PIXELS = 6;
const ZOOM_STEP = 1.25;
const ARROW_IN_HEIGHTS = 0.04;
// A notch of the wheel, in each of WheelEvent's units: pixels, lines and pages.
const WHEEL_NOTCH = [100, 3, 1];

/**
 * The middle of the fingers, and how far apart they are.
 * @param {Map<number, PointerEvent>} pointers
 */
function gripOf(pointers) {
  const [first, second = first] = pointers.values();
  return {
    x: (first.clientX + second.clientX) / 2,
    y: (first.clientY + second.clientY) / 2,
    spread: Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY),
  };
}

/** @param {HTMLElement} sky @param {Gestures} on */
function followPointers(sky, on) {
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  let dragged = 0;

  sky.onpointerdown = (event) => {
    sky.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    dragged = pointers.size === 1 && event.button === 0 ? 0 : Infinity;
  };
  sky.onpointermove = (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = gripOf(pointers);
    const after = gripOf(pointers.set(event.pointerId, event));
    const [dx, dy] = [after.x - before.x, after.y - before.y];
    dragged += Math.hypot(dx, dy);
    if (before.spread > 0) on.zoom(after.spread / before.spread, before.x, before.y);
    if (pointers.size > 1 || event.buttons > 1 || event.shiftKey) on.pan(dx, dy);
    else if (dragged > LONGEST_TAP_PIXELS) on.orbit(dx, dy);
  };
  sky.onpointerup = (event) => {
    if (pointers.delete(event.pointerId) && dragged <= LONGEST_TAP_PIXELS)
      on.tap(event.clientX, event.clientY, event.pointerType === "touch");
  };
  sky.onpointercancel = (event) => pointers.delete(event.pointerId);
  sky.oncontextmenu = (event) => event.preventDefault();
}

/** @param {HTMLElement} sky Its corner is the window's. @param {Gestures} on */
export function followGestures(sky, on) {
  followPointers(sky, on);
  sky.onwheel = (event) => {
    event.preventDefault();
    on.zoom(
      ZOOM_STEP ** (-event.deltaY / WHEEL_NOTCH[event.deltaMode]),
      event.clientX,
      event.clientY,
    );
  };
  sky.onkeydown = (event) => {
    const step = ARROW_IN_HEIGHTS * sky.clientHeight;
    const [x, y] = [sky.clientWidth / 2, sky.clientHeight / 2];
    /** @param {number} factor */
    const zoom = (factor) => on.zoom(factor, x, y);
    /** @type {Record<string, () => void>} */
    const keys = {
      ArrowLeft: () => on.orbit(-step, 0),
      ArrowRight: () => on.orbit(step, 0),
      ArrowUp: () => on.orbit(0, -step),
      ArrowDown: () => on.orbit(0, step),
      "+": () => zoom(ZOOM_STEP),
      "=": () => zoom(ZOOM_STEP),
      "-": () => zoom(1 / ZOOM_STEP),
      Enter: () => on.tap(x, y, true),
    };
    if (!event.ctrlKey && !event.metaKey && !event.altKey) keys[event.key]?.();
  };
}
