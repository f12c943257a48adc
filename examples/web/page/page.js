// The page: it plays the universe that its address names, a frame at a time.
import { countSpeed } from "../../../lib/js/bpt.js";
import { followControls } from "./controls.js";
import { find, say, show } from "./dom.js";
import { followGestures } from "./gestures.js";
import { readLink, tickAt } from "./link.js";
import { Orbit } from "./orbit.js";
import { Painter } from "./painter.js";
import { Picked } from "./picked.js";
import { Player } from "./player.js";
import { showReadouts, showSpeed } from "./readouts.js";

// A longer wait, as in a hidden tab, is not time that the run should make up.
const LONGEST_FRAME_SECONDS = 0.25;
const CIRCLING_DEGREES_PER_SECOND = 2;
// Enough for every body to have a point, within what a phone can draw.
const POINTS_A_CELL = 1.25;
const MOST_FITTED_POINTS = 2 ** 18;
const MOST_PIXELS_PER_CSS_PIXEL = 2;

addEventListener("hashchange", () => location.reload());
const link = readLink();
const player = new Player(link.settings);
player.paused = link.paused;
const fitted = Math.min(POINTS_A_CELL * player.universe.scale.side ** 2, MOST_FITTED_POINTS);
player.look.point_budget = Number(link.points ?? Math.max(player.look.point_budget, fitted));
player.skipTo(tickAt(player.universe, link.from));

const sky = find("sky", HTMLCanvasElement);
const orbit = new Orbit();
const speed = {};
let painter = new Painter(sky, player.scene.mesh());
let frame = player.scene.emit(player.view);
/** The camera goes round by itself until the user takes it. */
let circling = !matchMedia("(prefers-reduced-motion)").matches;
/** @type {Picked | null} */
let picked = null;
/** Whether the user has done anything since the last frame. */
let touched = false;
let frameAsked = false;

/** @param {boolean} stepped */
function showPicked(stepped) {
  if (picked?.universe !== player.universe) picked = null;
  show("picked", picked !== null);
  show("marker", picked !== null);
  if (!picked) return;
  if (stepped) picked.read();
  say("picked", picked.text);
  const place = player.scene.locate(picked.place.ring, picked.place.tube, player.view);
  const { x, y } = orbit.project(frame.radius, place);
  find("marker", HTMLElement).style.transform = `translate(${x}px, ${y}px)`;
}

function draw() {
  const pixels = Math.min(devicePixelRatio, MOST_PIXELS_PER_CSS_PIXEL);
  orbit.width = Math.max(sky.clientWidth, 1);
  orbit.height = Math.max(sky.clientHeight, 1);
  const [width, height] = [Math.ceil(orbit.width * pixels), Math.ceil(orbit.height * pixels)];
  if (width !== sky.width || height !== sky.height) Object.assign(sky, { width, height });
  frame = player.scene.emit(player.view);
  painter.draw(player.scene, frame, orbit.camera(frame.radius, pixels));
}

/** @param {number} wall Seconds since the last frame. */
function showFrame(wall) {
  const seconds = Math.min(wall, LONGEST_FRAME_SECONDS);
  const began = performance.now();
  const ticks = player.update(seconds);
  const stepped = performance.now();
  if (circling && !player.paused) orbit.azimuth += CIRCLING_DEGREES_PER_SECOND * seconds;
  if (!player.skipping) draw();
  if (ticks || touched) showReadouts(player);
  showPicked(ticks > 0);
  if (player.paused) return;
  countSpeed(
    speed,
    { wall, physics: (stepped - began) / 1000, drawing: (performance.now() - stepped) / 1000 },
    ticks,
  );
  showSpeed(speed);
}

/**
 * A paused page asks for no frame until it is touched, and nor does one that has met an error.
 * @param {number} [last] When the frame before began, in milliseconds.
 */
function askForFrame(last) {
  if (frameAsked) return;
  frameAsked = true;
  requestAnimationFrame((now) => {
    frameAsked = false;
    showFrame((now - (last ?? now)) / 1000);
    touched = false;
    if (player.skipping || !player.paused) askForFrame(now);
  });
}

function touch() {
  touched = true;
  askForFrame();
}

/**
 * @template {unknown[]} A
 * @param {(...values: A) => void} move @returns {(...values: A) => void}
 */
function byHand(move) {
  return (...values) => {
    circling = false;
    move.apply(orbit, values);
    touch();
  };
}

followControls(player, touch);
followGestures(sky, {
  turn: byHand(orbit.turn),
  slide: byHand(orbit.slide),
  zoom: byHand(orbit.zoomAt),
  tap: (x, y) => (picked = Picked.along(player, orbit.ray(frame.radius, x, y))),
});
for (const name of ["click", "input", "change", "keydown", "pointerup", "resize"])
  addEventListener(name, touch);

// A phone takes the context away from a page in the background.
sky.addEventListener("webglcontextlost", (event) => event.preventDefault());
sky.addEventListener("webglcontextrestored", () => {
  painter = new Painter(sky, player.scene.mesh());
  touch();
});

find("panel", HTMLDetailsElement).open = matchMedia("(min-width: 900px)").matches;
touch();
