// The JavaScript module as `make web` leaves it, beside the native driver.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

const bpt = await import(join(process.env.BPT_BUILD, "web/bpt.mjs"));
const { Scene, Universe, constants, native, structs } = bpt;

const SMALL = { model_level: 4 };
const folder = mkdtempSync(join(tmpdir(), "bpt-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

function driver(settings, ...more) {
  const sets = Object.entries(settings).flatMap(([key, value]) => ["--set", `${key}=${value}`]);
  return JSON.parse(execFileSync(process.env.BPT_DRIVER, ["run", "--json", ...sets, ...more]));
}

function captured(until) {
  const [universe, scene] = [new Universe(SMALL), new Scene()];
  universe.run(until);
  scene.capture(universe);
  return { universe, scene };
}

test("it runs on WebAssembly's vectors", () => {
  const name = new Uint8Array(native.memory.buffer, native.bpt_instruction_set(0), 8);
  assert.equal(Buffer.from(name).toString(), "simd128\0");
});

test("a default life gives the native digest and statistics", () => {
  const universe = new Universe();
  universe.run();
  const { digest, tick, epoch, stats } = driver({});
  assert.deepEqual([universe.digest, universe.tick, universe.epoch], [digest, tick, epoch]);
  const shared = Object.keys(stats).filter((name) => typeof stats[name] === "number");
  assert.ok(shared.length > 20);
  for (const name of shared) assert.equal(universe.stats[name], stats[name], name);
});

test("seeds past 2^53 survive as text or bigint, and are refused as numbers", () => {
  for (const seed of [0, "9007199254740993", 2n ** 64n - 1n]) {
    const settings = { ...SMALL, seed, skin: "flat", feedback: false };
    const universe = new Universe(settings);
    universe.run("spacetime");
    assert.equal(universe.config.seed, String(seed));
    assert.equal(universe.digest, driver(settings, "--until", "spacetime").digest);
  }
  assert.throws(() => new Universe({ seed: 2 ** 60 }), /seed/);
});

test("a snapshot goes from here to the driver and back", () => {
  const file = join(folder, "life.bpt");
  writeFileSync(file, captured("spacetime").universe.snapshot());
  driver({}, "--load", file, "--until", "final_well", "--save", file);
  const universe = new Universe();
  universe.restore(readFileSync(file));
  universe.run();
  assert.equal(universe.digest, driver(SMALL).digest);
});

test("the manual's example runs, and the module's types accept it and refuse a slip", () => {
  const [, example] = readFileSync("docs/web.md", "utf8").match(/```js\n(.*?)```/s);
  cpSync(join(process.env.BPT_BUILD, "web"), folder, { recursive: true });
  writeFileSync(join(folder, "example.mjs"), example);
  writeFileSync(join(folder, "slip.mjs"), `${example}universe.stats.starsBorn;`);
  const printed = execFileSync(process.execPath, [join(folder, "example.mjs")], {
    encoding: "utf8",
  });
  assert.ok(printed.includes(driver({ seed: 7, level: 28 }).digest));

  const flags =
    "--checkJs --allowJs --noEmit --strict --skipLibCheck --target es2022 --module node16";
  const { stdout } = spawnSync("tsc", [...flags.split(" "), "example.mjs", "slip.mjs"], {
    cwd: folder,
  });
  assert.match(String(stdout), /^slip\.mjs.*starsBorn.*\n$/);
});

test("no layout has lost a field: each ends where the next begins", () => {
  const bytes = { Uint32: 4, Float32: 4, Text: 4, Float64: 8, BigUint64: 8 };
  const layouts = Object.entries(structs).filter(([name]) => name.startsWith("bpt_"));
  assert.ok(layouts.length > 20);
  for (const [name, { size, fields }] of layouts) {
    let end = 0;
    for (const { offset, kind, length = 1 } of Object.values(fields)) {
      const each = bytes[kind] ?? kind.size;
      assert.equal(offset, bytes[kind] ? Math.ceil(end / each) * each : end, name);
      end = offset + each * length;
    }
    assert.ok(size >= end && size - end < 8, name);
  }
});

test("records add up to the ledger and the statistics", () => {
  const { universe } = captured("final_well");
  const { stats, ledger } = universe;
  const bodies = universe.bodies();
  const sum = (items, name) => items.reduce((total, item) => total + item[name], 0);
  assert.equal(bodies.length, stats.bodies);
  assert.ok(Math.abs(sum(bodies, "gas") / ledger.gas - 1) < 1e-9);
  assert.equal(sum(universe.wells(), "awake"), stats.wells);
  assert.equal(sum(universe.history(), "stars_born"), stats.stars_born);
  const dwarfs = universe.lots().filter(({ kind }) => kind === constants.KIND_M);
  assert.equal(sum(dwarfs, "count"), stats.kinds[constants.KIND_M]);
  assert.deepEqual(universe.body(bodies[5].id), bodies[5]);
  assert.equal(universe.body(4e9), null);
  const [galaxy] = universe.galaxies();
  assert.deepEqual(universe.galaxyAt(galaxy.ring, galaxy.tube), galaxy);
});

test("a frame's points lie on the universe, and outlive the memory's growth", () => {
  const { scene } = captured("final_well");
  const frame = scene.emit({ point_budget: 5000 });
  const points = scene.buffer("points").slice();
  assert.ok(frame.written.points > 1000);
  assert.equal(points.length, frame.written.points * structs.bpt_point.size);
  const floats = new Float32Array(points.buffer);
  for (let i = 0; i < floats.length; i += structs.bpt_point.size / 4)
    assert.ok(Math.hypot(...floats.subarray(i, i + 3)) < 1.1 * constants.OUTER_RADIUS);

  const memory = native.memory.buffer.byteLength;
  const large = new Universe({ span: 4 });
  large.run("physical_nova");
  large.close();
  assert.ok(native.memory.buffer.byteLength > memory);
  assert.deepEqual(scene.buffer("points"), points);
});

test("the skin comes as a mesh and as either texture", () => {
  const { scene } = captured("final_well");
  const { vertices, indices } = scene.mesh(8, 4);
  assert.equal(vertices.length, 45 * structs.bpt_vertex.size);
  assert.deepEqual([indices.length, Math.max(...indices)], [192, 44]);
  for (const { data, width, height } of [scene.paintSkin(), scene.bakeSkin(64, 32)]) {
    assert.equal(data.length, width * height * 4);
    assert.ok(data.some((byte, index) => index % 4 < 3 && byte > 0));
  }
});

test("a ray at where a body is drawn picks that body", () => {
  const { universe, scene } = captured("final_well");
  const body = universe.bodies().find(({ tube }) => tube < 0.05);
  const place = scene.locate(body.ring, body.tube);
  const origin = place.map((part) => 3 * part);
  const pick = scene.pick({ origin, direction: place.map((part) => -part), reach: 1 });
  assert.equal(pick.body, body.id);
  assert.equal(scene.pick({ origin, direction: place, reach: 1 }), null);
});

test("the pacer fills the Pulsecore in 20 seconds", () => {
  const universe = new Universe(SMALL);
  const pacer = bpt.startPacer(universe);
  for (let frame = 0; frame < 200; frame++) universe.step(bpt.advancePacer(pacer, 0.1));
  assert.equal(universe.tick, universe.tickOf("data_nova"));
});

test("bad input names its cause and changes nothing", () => {
  const { universe, scene } = captured("data_nova");
  const { digest } = universe;
  const image = { data: new Uint8Array(16), width: 2, height: 2 };
  assert.throws(() => new Universe({ levle: 3 }), { name: "BptError", message: /level/ });
  assert.throws(() => new Universe({ level: "3\0junk" }), /null character/);
  for (const ticks of [-1, 1.5, NaN, "2"]) assert.throws(() => universe.step(ticks), /ticks/);
  assert.throws(() => universe.run("soon"), /physical_nova/);
  assert.throws(() => universe.paint({ ...image, width: 3 }), /24 bytes, not 16/);
  assert.throws(() => universe.paint(image), { status: constants.ERROR_STATE });
  assert.throws(() => universe.restore(new Uint8Array(99)), { status: constants.ERROR_SNAPSHOT });
  assert.throws(() => scene.emit({ pointBudget: 9 }), /no pointBudget.*point_budget/);
  assert.throws(() => scene.emit({ colour_by: "kind" }), /colour_by.*kind/);
  assert.throws(() => scene.text("title"), /epoch/);
  assert.equal(universe.digest, digest);
});

test("closing frees the memory, and a closed handle throws", () => {
  const memory = native.memory.buffer.byteLength;
  const { universe, scene } = captured("data_nova");
  for (let round = 0; round < 200; round++) new Universe().close();
  assert.equal(native.memory.buffer.byteLength, memory);
  for (const handle of [universe, scene, universe, scene]) handle.close();
  assert.throws(() => universe.step(), /closed/);
  assert.throws(() => scene.buffer("points"), /closed/);
});
