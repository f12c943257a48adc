// Prints what Khronos's validator says of the .glb files named, as a JSON array.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

const files = process.argv.slice(2).map((path) => new Uint8Array(readFileSync(path)));
Promise.all(files.map((bytes) => validateBytes(bytes))).then((reports) =>
    console.log(JSON.stringify(reports.map((report) => report.issues))),
);
