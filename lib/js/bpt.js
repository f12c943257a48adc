// libbpt for JavaScript: one ES module with the WebAssembly inside it, for browsers and Node.
export { call } from "./call.js";
export { Camera, viewMatrices, viewProject, viewRay } from "./camera.js";
export { estimateMemory, parameters, sandbox } from "./config.js";
export { constants, names } from "./constants.js";
export { BptError, native } from "./heap.js";
export { laws } from "./laws.js";
export { advancePacer, countSpeed, pacedView, speedText, startPacer } from "./pace.js";
export { Player } from "./player.js";
export { Renderer } from "./renderer.js";
export { Scene, defaultView, galaxyText, shapeAtlas } from "./scene.js";
export { shaders } from "./shaders.js";
export * as structs from "./structs.js";
export { Universe, inspectSnapshot } from "./universe.js";

/** @typedef {import("./camera.js").Place} Place */
/** @typedef {import("./config.js").Settings} Settings */
/** @typedef {import("./scene.js").View} View */
