// libbpt for JavaScript: one ES module with the WebAssembly inside it, for browsers and Node.
export { call } from "./call.js";
export { estimateMemory, parameters } from "./config.js";
export { constants, names } from "./constants.js";
export { BptError, native } from "./heap.js";
export { advancePacer, countSpeed, pacedView, speedText, startPacer } from "./pace.js";
export { Scene, defaultView, galaxyText, shapeAtlas } from "./scene.js";
export * as structs from "./structs.js";
export { Universe, inspectSnapshot } from "./universe.js";

/** @typedef {import("./config.js").Settings} Settings */
/** @typedef {import("./scene.js").View} View */
