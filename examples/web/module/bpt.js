// libbpt for JavaScript: one ES module with the WebAssembly inside it, for browsers and Node.
export * as structs from "./declarations.js";
export { constants } from "./declarations.js";
export { BptError, native } from "./heap.js";
export { advancePacer, countSpeed, pacedView, speedText, startPacer } from "./pace.js";
export { Scene, defaultView, galaxyText, shapeAtlas } from "./scene.js";
export { Universe, parameters } from "./universe.js";
