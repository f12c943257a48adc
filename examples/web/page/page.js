// The page: it plays the universe that its address names, a frame at a time.
import { countSpeed } from "../module/bpt.js";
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
// Four points a cell, and one, at the default size.
const [ROOMY_POINTS, PHONE_POINTS] = [2 ** 18, 2 ** 16];
const MOST_PIXELS_PER_CSS_PIXEL = 2;

addEventListener("hashchange", () => location.reload());
const roomy = matchMedia("(min-width: 900px)").matches;
const link = readLink();
const player = new Player(link.settings);
player.paused = link.paused;
player.look.point_budget = Number(link.points ?? (roomy ? ROOMY_POINTS : PHONE_POINTS));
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
/** Whether the user has done anything since the last frame. A paused page draws only then. */
let touched = true;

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

/** @param {number} last @param {number} now Both in milliseconds. */
function tick(last, now) {
  if (touched || player.skipping || !player.paused) showFrame((now - last) / 1000);
  touched = false;
  requestAnimationFrame((next) => tick(now, next));
}

function touch() {
  touched = true;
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
for (const name of ["click", "change", "keydown", "pointerup", "resize"])
  addEventListener(name, touch);

// A phone takes the context away from a page in the background.
sky.addEventListener("webglcontextlost", (event) => event.preventDefault());
sky.addEventListener("webglcontextrestored", () => {
  painter = new Painter(sky, player.scene.mesh());
  touch();
});

find("panel", HTMLDetailsElement).open = roomy;
requestAnimationFrame((now) => tick(now, now));
