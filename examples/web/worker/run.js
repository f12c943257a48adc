// One universe in time: its player, and what the user has done to it.
import { Player, Universe, constants } from "../../../lib/js/bpt.js";

/** @typedef {import("../../../lib/js/bpt.js").structs.bpt_command_input} Command */
/** @typedef {import("../../../lib/js/universe.js").Image} Image */

// Seeking, or playing flat out, it steps for this long between frames, so the camera still answers.
const SLICE_MS = 40;

export class Run {
  /** @type {Command[]} */
  commands = [];
  /** @type {Image | null} */
  painting = null;
  #changes = 0;
  #digest = { capture: "", text: "" };
  /** @type {(() => void) | null} */
  #onArrival = null;

  /** @param {import("../../../lib/js/bpt.js").Settings} settings */
  constructor(settings) {
    const universe = new Universe(settings);
    try {
      this.config = universe.config;
      this.player = new Player(universe, { max_seek_ticks: 1 });
    } finally {
      universe.close();
    }
    this.player.stopAt("returned");
  }

  /** Whether it is other than its config alone would make it. */
  get altered() {
    return this.painting !== null || this.commands.length > 0;
  }

  /** The first and the last tick of the time in which there is matter to steer. */
  get life() {
    const ticks = this.player.playback.milestone_ticks;
    return [ticks[constants.MILESTONE_PHYSICAL_NOVA], ticks[constants.MILESTONE_FINAL_WELL]];
  }

  /** A name for what the scene holds. */
  get capture() {
    const { time, seeking } = this.player.playback;
    return `${Math.floor(time)} ${this.#changes} ${seeking}`;
  }

  get digest() {
    const { capture } = this;
    if (capture !== this.#digest.capture) this.#digest = { capture, text: this.player.digest };
    return this.#digest.text;
  }

  nextConfig() {
    const universe = this.player.cloneUniverse();
    const { nextConfig } = universe;
    universe.close();
    return nextConfig;
  }

  /** @param {Image | null} painting */
  paint(painting) {
    this.player.paint(painting);
    this.painting = painting;
    this.#changes++;
  }

  /** @param {Command[]} commands */
  submit(commands) {
    this.player.submit(commands);
    this.commands = this.commands.concat(commands);
    this.#changes++;
  }

  /**
   * Playing stops at "returned", unless a seek has gone past that.
   * @param {Parameters<Player["seek"]>[0]} moment @param {(() => void) | null} onArrival
   */
  seek(moment, onArrival = null) {
    this.player.seek(moment);
    const { goal, milestone_ticks } = this.player.playback;
    this.player.stopAt(
      goal > milestone_ticks[constants.MILESTONE_RETURNED] ? "dissipated" : "returned",
    );
    this.#onArrival = onArrival;
  }

  get #hurrying() {
    const { seeking, paused, ended, pace } = this.player.playback;
    return seeking || (pace === constants.PACE_FLAT_OUT && !paused && !ended);
  }

  /**
   * A failure leaves it paused at the last picture.
   * @param {number} seconds @param {import("../../../lib/js/bpt.js").View} view Gets its times.
   */
  update(seconds, view) {
    const { player } = this;
    const deadline = performance.now() + SLICE_MS;
    try {
      player.update(seconds, view);
      while (this.#hurrying && performance.now() < deadline) player.update(0, view);
    } catch (error) {
      player.paused = true;
      this.seek(player.time);
      throw error;
    }
    if (player.playback.seeking) return;
    const onArrival = this.#onArrival;
    this.#onArrival = null;
    onArrival?.();
  }
}
