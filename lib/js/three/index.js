// libbpt in three.js: a universe that plays in a host's own scene, and the tone curve that suits
// it.
export { ToneMapper } from "./tone_mapper.js";
export { UniverseObject } from "./universe_object.js";
