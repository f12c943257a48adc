// Playing a run in real time: its universe, its scene and its pace.
import {
  Scene,
  Universe,
  advancePacer,
  constants,
  defaultView,
  pacedView,
  startPacer,
} from "../../../lib/js/bpt.js";

/** @typedef {import("../../../lib/js/bpt.js").Settings} Settings */

// Skipping steps for this long at a time, so that the page still answers.
const SKIP_SLICE_MS = 50;

export class Player {
  scene = new Scene();
  paused = false;
  /** What the user has chosen of the view and of the pacer. */
  look = { ...defaultView };
  pace = { pace: constants.PACE_PACED, flips_per_second: 1 };
  /** A tick to reach flat out, paused or not. */
  #skippingTo = 0;
  #lastTick = 0;
  #pacer;
  /** @type {ImageData | null} */
  #painting = null;

  /** @param {Settings} settings */
  constructor(settings) {
    this.universe = new Universe(settings);
    this.#pacer = this.#begin();
  }

  #begin() {
    if (this.#painting) this.universe.paint(this.#painting);
    this.#skippingTo = 0;
    this.#lastTick = this.universe.tickOf("returned");
    this.scene.capture(this.universe);
    return startPacer(this.universe);
  }

  /**
   * Goes to a new Null Nova. Bad settings leave the run as it was.
   * @param {Settings} settings
   */
  restart(settings) {
    const next = new Universe(settings);
    this.universe.close();
    this.universe = next;
    this.#pacer = this.#begin();
  }

  /**
   * It shows at once while the Pulsecore fills, and otherwise from the next restart.
   * @param {ImageData | null} painting Null leaves the colours to the seed.
   */
  paint(painting) {
    this.#painting = painting;
    if (this.universe.epoch !== "filling") return;
    if (!painting) return this.#replayTo(this.universe.tick);
    this.universe.paint(painting);
    this.scene.capture(this.universe);
  }

  /** @param {number} tick */
  #replayTo(tick) {
    this.restart(this.universe.config);
    this.skipTo(tick);
  }

  /**
   * The same universe comes of the same config, so the way back is to play it again.
   * @param {number} tick
   */
  skipTo(tick) {
    if (tick < this.universe.tick) this.restart(this.universe.config);
    this.#skippingTo = Math.min(tick, this.universe.tickOf("dissipated"));
    if (tick > this.#lastTick) this.allowDecay();
  }

  allowDecay() {
    this.#lastTick = this.universe.tickOf("dissipated");
  }

  get skipping() {
    return this.universe.tick < this.#skippingTo;
  }

  /** Whether it has played all that it was asked to. */
  get ended() {
    return this.universe.tick === this.#lastTick;
  }

  get view() {
    return { ...this.look, ...pacedView(this.#pacer) };
  }

  #skip() {
    const deadline = performance.now() + SKIP_SLICE_MS;
    while (this.skipping && performance.now() < deadline) this.universe.step();
    this.#pacer = startPacer(this.universe);
  }

  /**
   * Flat out, it goes on stepping for half the time that the last frame took.
   * @param {number} seconds
   */
  #play(seconds) {
    const pacer = Object.assign(this.#pacer, this.pace, { last_tick: this.#lastTick });
    const slice = pacer.pace === constants.PACE_FLAT_OUT ? seconds / 2 : 0;
    const deadline = performance.now() + 1000 * slice;
    let ticks = advancePacer(pacer, seconds);
    while (ticks > 0) {
      this.universe.step(ticks);
      ticks = performance.now() < deadline ? advancePacer(pacer, 0) : 0;
    }
  }

  /**
   * Lets `seconds` pass, and returns the ticks that it stepped.
   * @param {number} seconds
   */
  update(seconds) {
    const before = this.universe.tick;
    if (this.skipping) this.#skip();
    else if (!this.paused) this.#play(seconds);
    const ticks = this.universe.tick - before;
    if (ticks) this.scene.capture(this.universe);
    return ticks;
  }
}
