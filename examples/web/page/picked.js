// What the user last tapped: a body, followed as it moves, and the galaxy that it is in.
import { constants, galaxyText } from "../../../lib/js/bpt.js";

/** @typedef {import("./player.js").Player} Player */

const REACH_CELLS = 6;

/** @param {import("../../../lib/js/bpt.js").structs.bpt_body} body */
function bodyText({ id, flags, mass, gas }) {
  const name = flags & constants.BODY_PLANET ? "Planet" : "Body";
  const share = mass > 0 ? Math.round((100 * gas) / mass) : 0;
  const hot = flags & constants.BODY_HOT ? " · hot" : "";
  return `${name} ${id} · mass ${mass.toFixed(1)} · ${share}% gas${hot}`;
}

export class Picked {
  text = "";

  /**
   * @param {import("../../../lib/js/bpt.js").Universe} universe
   * @param {number} id @param {{ ring: number, tube: number }} place
   */
  constructor(universe, id, place) {
    this.universe = universe;
    this.id = id;
    this.place = place;
    this.read();
  }

  /**
   * Null if the ray finds no body.
   * @param {Player} player @param {{ origin: number[], direction: number[] }} ray
   */
  static along({ scene, universe, view }, ray) {
    const pick = scene.pick({ ...ray, reach: REACH_CELLS }, view);
    return pick === null || pick.body === null ? null : new Picked(universe, pick.body, pick);
  }

  /** Brings the place and the text up to date. */
  read() {
    const { universe } = this;
    const body = universe.body(this.id);
    this.place = body ?? this.place;
    const galaxy = universe.galaxyAt(this.place.ring, this.place.tube);
    this.text = body ? bodyText(body) : `Body ${this.id} · merged or swallowed`;
    if (galaxy) this.text += `\n${galaxyText(galaxy, universe.scale.star_mult)}`;
  }
}
