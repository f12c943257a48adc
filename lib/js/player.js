// Playing a universe: pacing, pausing, seeking, commands and cues.
import { call, digestText, takeAll } from "./call.js";
import { constants } from "./constants.js";
import { Handle, native } from "./heap.js";
import { commandRows, pixelsOf } from "./inputs.js";
import { Scene } from "./scene.js";
import * as c from "./structs.js";
import { adopt } from "./universe.js";

/** @typedef {import("./scene.js").View} View */

/** Plays a copy of a universe. There is one thread, so update() does the stepping. */
export class Player extends Handle {
  /** The capture to draw. Only the player captures into it. */
  scene = new Scene(() => native.bpt_player_scene(this.pointer));

  /**
   * @param {import("./universe.js").Universe} universe
   * @param {c.bpt_player_options_input} options
   */
  constructor(universe, options = {}) {
    super("player", call.player_create(universe, null, options), native.bpt_player_destroy);
  }

  close() {
    this.scene.close();
    super.close();
  }

  /**
   * Lets `seconds` pass, then sets the view's glide and drawn times, and returns the view.
   * @param {number} seconds @param {View} view
   */
  update(seconds, view = {}) {
    call.player_update(this, seconds, view);
    return /** @type {c.bpt_view} */ (view);
  }

  /** Where it stands. */
  get playback() {
    return call.player_playback(this);
  }

  /** The drawn moment, in ticks. Only a seek moves it back. */
  get time() {
    return this.playback.time;
  }

  get paused() {
    return this.playback.paused !== 0;
  }

  set paused(paused) {
    call.player_pause(this, Number(paused));
  }

  /**
   * @param {import("./constants.js").Name<"pace">} pace
   * @param {number} flipsPerSecond For "fixed".
   */
  setPace(pace, flipsPerSecond = 2) {
    call.player_set_pace(this, pace, flipsPerSecond);
  }

  /** @param {number | import("./universe.js").Milestone} moment */
  #ticks(moment) {
    if (typeof moment !== "string") return moment;
    return this.playback.milestone_ticks[call.milestone_find(moment)];
  }

  /** @param {number | import("./universe.js").Milestone} last Where playing stops. */
  stopAt(last) {
    call.player_set_last_tick(this, this.#ticks(last));
  }

  /**
   * Asks for a moment, which later updates bring a little at a time, or wait() at once.
   * @param {number | import("./universe.js").Milestone} moment
   */
  seek(moment) {
    call.player_seek(this, this.#ticks(moment));
  }

  /** Returns when any seek has arrived. Follow it with an update. */
  wait() {
    call.player_wait(this);
  }

  /**
   * Adds commands to the run, all or none. Without a `tick`, one acts as soon as it can.
   * @param {c.bpt_command_input | readonly c.bpt_command_input[]} commands
   */
  submit(commands) {
    const all = commandRows(commands, 0);
    call.player_submit(this, all, all.length);
  }

  /**
   * Paints the Pulsecore at any moment, playing the run again from the filling.
   * @param {import("./inputs.js").Image | null} image Null goes back to the seed's colours.
   */
  paint(image) {
    if (image) call.player_paint(this, ...pixelsOf(image));
    else call.player_paint(this, null, 0, 0);
  }

  /** A copy of the universe at the drawn tick, for the caller to close. */
  cloneUniverse() {
    return adopt(call.universe_clone(call.player_universe(this), null));
  }

  /** The digest at the drawn tick, without a copy. */
  get digest() {
    return digestText(call.universe_digest(call.player_universe(this)));
  }

  /**
   * The cues for sound that have been drawn since the last call, oldest first.
   * @param {View} view Decides where their places are drawn.
   */
  takeCues(view = {}) {
    return takeAll(c.bpt_cue, (...room) => call.player_take_cues(this, view, ...room));
  }

  /** @param {number} wallSeconds Since the last frame. @param {number} drawingSeconds Of those. */
  countFrame(wallSeconds, drawingSeconds) {
    call.player_count_frame(this, wallSeconds, drawingSeconds);
  }

  /** @param {import("./constants.js").Name<"epoch">} [epoch] Left out, the last two seconds. */
  speed(epoch) {
    return call.player_speed(this, epoch ?? constants.EPOCH_COUNT);
  }
}
