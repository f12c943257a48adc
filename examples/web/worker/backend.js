// All that the page can ask of the worker. A call that fails changes nothing.
import { call, constants, defaultView, speedText, viewRay } from "../../../lib/js/bpt.js";
import { Explorer } from "./explorer.js";
import { readLink, writeLink } from "./link.js";
import { Pictures } from "./picture.js";
import { Run } from "./run.js";

/** @typedef {import("./link.js").Link} Link */
/** @typedef {import("./run.js").Command} Command */
/** @typedef {import("../../../lib/js/bpt.js").structs.bpt_painting} PaintingInfo */
/** @typedef {{ info: PaintingInfo, decoded: Uint8Array }} Decoded */
/** @typedef {ReturnType<Backend["frame"]>} Report */

// A longer wait, as in a hidden tab, is not time that the run should make up.
const LONGEST_FRAME_SECONDS = 0.25;
const MAX_AUTOMATIC_POINTS = 2 ** 17;
/** How far through the life a visit to a star goes, if there is none yet. */
const STARRY_SHARE = 0.7;
/** @type {Record<string, Command>} */
const THROWN = {
  gas: { kind: "add_gas", mass: 400, radius: 3, red: 0.4, green: 1, blue: 0.8 },
  well: { kind: "add_well", mass: 300 },
  supernova: { kind: "supernova", count: 30 },
};

/** @param {Decoded | null} painting */
function corrected(painting) {
  if (!painting) return null;
  const { info, decoded } = painting;
  const data = new Uint8Array(decoded.length);
  call.painting_correct(info, decoded, data);
  return { data, width: info.width, height: info.height };
}

export class Backend {
  #view = { ...defaultView };
  #run = new Run({ model_level: 3 });
  #explorer = new Explorer(this.#run.player.scene, this.#view);
  #pictures = new Pictures();
  /** @type {Pick<Link, "points" | "colour_by" | "comoving">} */
  #look = {};
  /** @type {Parameters<Run["player"]["setPace"]>} */
  #pace = ["paced"];
  /** A link's pose, which waits for its moment. */
  #awaitedPose = "";
  /**
   * What has gone wrong since the last frame, outside any call.
   * @type {string[]}
   */
  #problems = [];

  // ---- Universes

  /**
   * @param {Link["settings"]} settings @param {Run["painting"]} painting @param {Command[]} commands
   */
  #begin(settings, painting, commands = []) {
    const run = new Run(settings);
    try {
      if (painting) run.paint(painting);
      run.submit(commands);
    } catch (error) {
      run.player.close();
      throw error;
    }
    this.#run.player.close();
    this.#run = run;
    this.#explorer = new Explorer(run.player.scene, this.#view);
    this.#awaitedPose = "";
    run.player.setPace(...this.#pace);
  }

  /**
   * Goes to the moment of an address, and says what is wrong with that.
   * @param {string} fragment @param {string} query
   * @param {Decoded | null} painting @param {Command[]} commands
   */
  open(fragment, query = "", painting = null, commands = []) {
    const { link, problems, empty } = readLink(fragment, query);
    const { settings, from = 0, paused = false, view = "", pick = "none", altered, ...look } = link;
    this.#begin(settings, corrected(painting), commands);
    this.#look = look;
    this.#awaitedPose = view;
    this.#explorer.picked = pick === "none" ? "" : pick;
    this.#run.player.paused = paused;
    this.#run.seek(from, () => this.#takeAwaitedPose());
    if (altered && !this.#run.altered)
      problems.push(
        "This link comes from a universe that was painted or had things thrown in, which a link " +
          "cannot hold. You see it without them; its saved file, opened under Share, has them.",
      );
    return { problems, empty };
  }

  #takeAwaitedPose() {
    const pose = this.#awaitedPose;
    this.#awaitedPose = "";
    try {
      if (pose) this.#explorer.jumpTo(pose);
    } catch (error) {
      this.#problems.push(
        `Left out view=${pose} from the address: ${/** @type {Error} */ (error).message}.`,
      );
    }
  }

  /** What a file needs, beside the painting, to give this moment again. */
  save() {
    return { link: this.#link(), commands: this.#run.commands };
  }

  #link() {
    const { config, player, altered } = this.#run;
    return writeLink({
      settings: config,
      from: Number(player.playback.goal.toFixed(6)),
      paused: player.paused,
      view: this.#awaitedPose || this.#explorer.poseText,
      pick: this.#explorer.picked,
      ...this.#look,
      altered,
    });
  }

  /**
   * Plays from the Null Nova, with the painting and without what was thrown in.
   * @param {Link["settings"]} changes
   */
  restart(changes) {
    this.#begin({ ...this.#run.config, ...changes }, this.#run.painting);
  }

  playNext() {
    this.restart(this.#run.nextConfig());
  }

  /** @param {Uint8Array} file */
  inspectPainting(file) {
    return call.painting_inspect(file, file.length);
  }

  /** @param {Decoded | null} painting */
  paint(painting) {
    this.#run.paint(corrected(painting));
  }

  /**
   * Returns whether it must wait for the run to play on.
   * @param {string} thing @param {number} x @param {number} y
   */
  throwIn(thing, x, y) {
    const { player, life } = this.#run;
    const tick = Math.floor(player.playback.goal);
    if (tick < life[0] || tick >= life[1])
      throw new Error("Things can be thrown in from the big bang until the final well.");
    const landing = player.scene.pick(viewRay(this.#view, x, y), this.#view);
    if (!landing) throw new Error("That missed the universe.");
    this.#run.submit([{ ...THROWN[thing], tick, ring: landing.ring, tube: landing.tube }]);
    return player.paused;
  }

  // ---- Time

  togglePause() {
    this.#run.player.paused = !this.#run.player.paused;
  }

  /** @param {Parameters<Run["player"]["setPace"]>} pace */
  setPace(...pace) {
    this.#run.player.setPace(...pace);
    this.#pace = pace;
  }

  /** @param {Parameters<Run["seek"]>[0]} moment */
  seek(moment) {
    this.#run.seek(moment, () => this.#takeAwaitedPose());
  }

  playAgain() {
    this.seek(0);
    this.#run.player.paused = false;
    this.#explorer.goHome();
  }

  playToDecay() {
    this.#run.player.stopAt("dissipated");
    this.#run.player.paused = false;
  }

  // ---- Space

  /** @param {Pick<Link, "points" | "colour_by" | "comoving">} changes */
  setLook(changes) {
    Object.assign(this.#look, changes);
  }

  /**
   * @template {"orbit" | "pan" | "zoom" | "pickAt" | "visit" | "goHome"} Name
   * @param {Name} name @param {Parameters<Explorer[Name]>} values
   */
  explore(name, values) {
    Reflect.apply(this.#explorer[name], this.#explorer, values);
  }

  dropPick() {
    this.#explorer.picked = "";
  }

  /** Where there are no galaxies, it first goes to a time that has some. */
  visitStar() {
    const visit = () => {
      if (!this.#run.player.scene.galaxy())
        throw new Error("This universe has no galaxy to visit.");
      this.#explorer.visitStar();
    };
    const [first, last] = this.#run.life;
    this.#awaitedPose = "";
    if (this.#run.player.scene.notableGalaxies(1).length > 0) visit();
    else this.#run.seek(Math.round(first + STARRY_SHARE * (last - first)), visit);
  }

  // ---- Frames

  /** After the page has lost its textures. */
  resendTextures() {
    this.#pictures = new Pictures();
  }

  /**
   * Lets `seconds` pass, and gives all that the page shows.
   * @param {{ seconds: number, width: number, height: number, scrubbing: boolean, calm: boolean,
   *   listing: boolean }} request `calm` spares the user motion, and `listing` asks for galaxies.
   */
  frame({ seconds, width, height, scrubbing, calm, listing }) {
    const [run, explorer, view] = [this.#run, this.#explorer, this.#view];
    const { player } = run;
    const { scene } = player;
    const { points, colour_by = "lineage", comoving = false } = this.#look;
    const point_budget = points ?? Math.min(scene.pointBudget(width, height), MAX_AUTOMATIC_POINTS);
    Object.assign(view, { point_budget, colour_by, comoving });
    explorer.camera.resize(width, height);
    try {
      run.update(scrubbing ? 0 : Math.min(seconds, LONGEST_FRAME_SECONDS), view);
    } catch (error) {
      this.#problems.push(/** @type {Error} */ (error).message);
    }

    const began = performance.now();
    const { playback } = player;
    const playing = !playback.paused && !playback.ended && !playback.seeking;
    explorer.aim(calm ? explorer.camera.state.flight_seconds : seconds, playing && !calm);
    const picture = this.#pictures.emit(scene, view, run.capture);
    if (playing) player.countFrame(seconds, (performance.now() - began) / 1000);
    const speed = player.speed();

    return {
      picture,
      playback,
      still: !playing && !playback.seeking && !explorer.camera.flying,
      away: explorer.away,
      altered: run.altered,
      decayed: playback.time >= playback.milestone_ticks[constants.MILESTONE_DISSIPATED],
      link: this.#link(),
      config: run.config,
      look: { points: point_budget, colour_by, comoving },
      pick: explorer.describePick(),
      marker: explorer.marker(),
      galaxies: listing ? explorer.notableGalaxies() : [],
      notes: player.takeCues(view).map((cue) => explorer.noteOf(cue)),
      problems: this.#problems.splice(0),
      banner: scene.text("banner"),
      summary: playback.ended ? scene.text("summary") : "",
      readouts: {
        epoch: scene.text("epoch"),
        depth: scene.text("level"),
        stars: scene.text("stars"),
        wells: scene.text("wells"),
        work: speed.frames_per_second ? speedText(speed) : "",
        tick: `tick ${Math.floor(playback.time)}`,
        digest: playing || playback.seeking ? "" : `digest ${run.digest}`,
      },
    };
  }
}
