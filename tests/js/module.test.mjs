// The JavaScript module, beside the native driver and the C compiler.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { SMALL, bpt, captured, driver, folder } from "./support.mjs";

const { Universe, constants, native, structs } = bpt;

const STACK_BYTES = 65536;
const UNTOUCHED = 0xa5;
new Uint8Array(native.memory.buffer, native.stackSave() - STACK_BYTES, STACK_BYTES).fill(UNTOUCHED);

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

test("every layout is the one that the compiler gives WebAssembly", () => {
  const claims = Object.entries(structs).flatMap(([name, { size, fields }]) => [
    `sizeof(${name}) == ${size}`,
    ...Object.entries(fields).map(
      ([field, { offset }]) => `offsetof(${name}, ${field}) == ${offset}`,
    ),
  ]);
  for (const [name, value] of Object.entries(constants))
    if (typeof value === "number") claims.push(`BPT_${name} == ${value}`);
  assert.ok(claims.length > 400);
  const input = ["#include <bpt/bpt.h>", ...claims.map((claim) => `static_assert(${claim});`)].join(
    "\n",
  );
  execFileSync("emcc", ["-Iinclude", "-std=c++17", "-fsyntax-only", "-xc++", "-"], { input });
  assert.equal(structs.bpt_galaxy.fields.formation_rate.unit, "drawn Suns/Gyr");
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
  assert.throws(() => scene.emit({ colour_by: "mass" }), /colour_by.*lineage, kind/);
  assert.throws(() => scene.emit({ glide: "0.5" }), /glide must be a number/);
  assert.throws(() => scene.emit({ eye: [1, 2] }), /eye needs 3/);
  assert.throws(() => universe.run(2.5), /until/);
  assert.throws(() => scene.text("title"), /epoch/);
  assert.equal(universe.digest, digest);
});

test("a handle of another type is refused before C sees it", () => {
  const { universe, scene } = captured("spacetime");
  const player = new bpt.Player(universe);
  const view = new bpt.Camera(scene).aim();
  const refusal = (message) => ({ name: "TypeError", message });
  assert.throws(() => new bpt.Camera(universe).aim(), refusal(/must be a scene, not a universe/));
  assert.throws(() => new bpt.Renderer().render(player, view), refusal(/scene, not a player/));
  assert.throws(() => scene.capture(player.scene), refusal(/must be a universe, not a scene/));
  assert.throws(() => new bpt.Player(SMALL), refusal(/must be a universe/));
  assert.throws(() => scene.capture([]), refusal(/must be a universe/));
  assert.throws(() => scene.emit(universe), refusal(/view cannot be a universe/));
  assert.throws(() => player.scene.capture(universe), { status: constants.ERROR_STATE });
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

test("run() takes a tick, and never goes back or past the end", () => {
  const universe = new Universe(SMALL);
  universe.run(250);
  assert.equal(universe.digest, driver(SMALL, "--until", "250").digest);
  universe.run(100);
  assert.equal(universe.tick, 250);
  universe.run(1e9);
  assert.equal(universe.epoch, "dissipated");
});

test("commands change the ledger, and their log replays the run", () => {
  const { universe } = captured("spacetime");
  universe.submit({ kind: "add_gas", ring: 0.25, tube: 0, mass: 40, radius: 3 });
  assert.throws(() => universe.submit([{ kind: "explode" }]), /kind is one of push/);
  universe.step(8);
  assert.ok(Math.abs(universe.ledger.added - 40) < 1e-6);
  const replay = new Universe(SMALL);
  replay.submit(universe.commands());
  replay.run(universe.tick);
  assert.equal(replay.digest, universe.digest);
});

test("events tell of every merger, or are counted as dropped", () => {
  const { universe } = captured("data_nova");
  const cramped = universe.clone();
  universe.holdEvents();
  cramped.holdEvents(10);
  for (const each of [universe, cramped]) each.run("final_well");
  const { events, dropped } = universe.takeEvents();
  assert.ok(events.length > 4096 && dropped === 0);
  assert.equal(
    events.filter(({ kind }) => kind === constants.EVENT_MERGER).length,
    universe.stats.mergers,
  );
  assert.deepEqual(cramped.takeEvents(), {
    events: events.slice(0, 10),
    dropped: events.length - 10,
  });
});

test("writing back what was read changes nothing, and an edit changes only what it names", () => {
  const { universe } = captured("spacetime");
  const { digest } = universe;
  const bodies = universe.bodies();
  universe.setBodies(bodies);
  universe.setWells(universe.wells());
  assert.equal(universe.digest, digest);
  const { id, mass, ring } = bodies[3];
  universe.editBodies([{ id, mass: mass + 1 }]);
  assert.ok(Math.abs(universe.body(id).mass - mass - 1) < 1e-6);
  assert.equal(universe.body(id).ring, ring);
  universe.removeBodies(Float64Array.of(id));
  assert.equal(universe.body(id), null);
});

test("setting body 0 or well 0 alone edits it in place, as for any other id", () => {
  for (const table of ["Bodies", "Wells"]) {
    const universe = new Universe(SMALL);
    universe.run("physical_nova");
    const ids = universe[table.toLowerCase()]().map(({ id }) => id);
    assert.ok(ids.includes(0), table);
    const stepwise = universe.clone();
    const changes = [
      { id: 0, ring: 0.125 },
      { ring: 0.5, tube: 0.5, mass: 2 },
    ];
    stepwise[`edit${table}`](changes);
    stepwise[`remove${table}`](ids.filter((id) => id !== 0));
    universe[`set${table}`](changes);
    assert.deepEqual(universe.ledger, stepwise.ledger, table);
    assert.equal(universe.digest, stepwise.digest, table);
  }
});

test("a sandbox's bodies have the momentum and the places that they were given", () => {
  const universe = new Universe(bpt.sandbox(10, SMALL));
  universe.run("physical_nova");
  universe.setBodies([
    { ring: 0.25, tube: 0.5, mass: 4, v_ring: 0.5 },
    { ring: 0.75, tube: 0.5, mass: 6 },
  ]);
  assert.ok(Math.abs(universe.momentum().ring - 2) < 1e-3);
  assert.ok(Math.abs(universe.energy().kinetic - 0.5) < 1e-3);
  const { side } = universe.scale;
  const across = universe.cartesian(universe.bodies()).map(({ x }) => x / side);
  assert.deepEqual(across.sort(), [-0.25, 0.25]);
  assert.equal(universe.powerSpectrum().length, side / 2);
  assert.equal(universe.potential(4, 2).length, 8);
  assert.equal(universe.bodiesNear(0.25, 0.5, 1).length, 1);
});

test("a table by name has the bytes of its records", () => {
  const { universe } = captured("final_well");
  const { layout, count, bytes } = universe.table("stars");
  const lots = universe.lots();
  assert.equal(count, lots.length);
  const last = (count - 1) * layout.size + layout.fields.mass.offset;
  assert.equal(new DataView(bytes.buffer).getFloat64(last, true), lots.at(-1).mass);
  assert.equal(bpt.inspectSnapshot(universe.snapshot()).digest, universe.digest);
  assert.equal(Universe.fromSnapshot(universe.snapshot()).digest, universe.digest);
  assert.ok(Math.abs(bpt.laws.luminosity(1) - 1) < 0.3);
});

test("each point names its source", () => {
  const { universe, scene } = captured("final_well");
  const { written } = scene.emit({ point_budget: 2000 }, { sources: true });
  const sources = Array.from({ length: written.points }, (_, index) => scene.source(index));
  const bodyOfLot = new Map(universe.lots().map(({ id, body }) => [id, body]));
  const stars = sources.filter(({ lot }) => lot !== constants.NO_ID);
  assert.ok(stars.length > 0 && stars.every(({ id, lot }) => bodyOfLot.get(lot) === id));
  scene.emit();
  assert.throws(() => scene.source(0), /no source 0/);
});

test("the camera flies to a body, and has it in the middle of the picture", () => {
  const { universe, scene } = captured("final_well");
  const body = universe.bodies().find(({ tube }) => tube < 0.05);
  const camera = new bpt.Camera(scene);
  camera.resize(400, 200);
  camera.aim();
  camera.flyTo({ look_at: `body:${body.id}`, zoom: 20 }, 1);
  camera.aim({}, 0.5);
  assert.ok(camera.flying);
  const view = camera.aim({}, 0.5);
  const [x, y] = bpt.viewProject(view, scene.locate(body.ring, body.tube));
  assert.ok(!camera.flying && Math.hypot(x - 200, y - 100) < 2, `${x}, ${y}`);
  assert.equal(bpt.viewMatrices(view).projection[11], -1);
  camera.orbit(10, 5);
  assert.deepEqual(
    new bpt.Camera(scene, String(camera)).state.pose.heading,
    camera.state.pose.heading,
  );
  assert.throws(() => camera.flyTo("comet:3"), /comet/);
});

test("a player's scene follows it, and a seek back gives the frame that playing did", () => {
  const { universe } = captured("spacetime");
  const player = new bpt.Player(universe);
  const { scene } = player;
  player.submit({ kind: "supernova", ring: 0.5, tube: 0 });
  let view;
  for (let frame = 0; frame < 30; frame++) view = player.update(0.21);
  const { time, digest } = player;
  assert.equal(scene.emit(view).tick, Math.floor(time));
  assert.ok(player.takeCues().some(({ kind }) => kind === constants.CUE_SUPERNOVA));
  const points = scene.buffer("points").slice();

  for (const moment of ["final_well", time]) {
    player.seek(moment);
    player.wait();
  }
  player.paused = true;
  scene.emit(player.update(1));
  assert.deepEqual(scene.buffer("points"), points);
  assert.equal(player.cloneUniverse().digest, digest);
  player.close();
  assert.throws(() => scene.emit(), /closed/);
});

test("the renderer gives the driver's pixels", () => {
  const { scene } = captured("final_well");
  const camera = new bpt.Camera(scene, { look_at: "galaxy:brightest", zoom: 30 });
  camera.resize(96, 64);
  const view = camera.aim({ point_budget: scene.pointBudget(96, 64) });
  const { data } = new bpt.Renderer().render(scene, view);

  const file = join(folder, "picture.png");
  const options =
    "--set model_level=4 --until final_well --size 96x64 --look-at galaxy:brightest --zoom 30";
  execFileSync(process.env.BPT_DRIVER, ["render", ...options.split(" "), "--out", file]);
  const decode =
    "import sys, PIL.Image as I; sys.stdout.buffer.write(I.open(sys.argv[1]).convert('RGBA').tobytes())";
  assert.deepEqual(Buffer.from(data), execFileSync(process.env.PYTHON, ["-c", decode, file]));
});

test("a galaxy has a history, and a star that keeps its address", () => {
  const { universe, scene } = captured("final_well");
  const brightest = scene.galaxy();
  assert.deepEqual(scene.galaxies()[0], brightest);
  const notable = scene.notableGalaxies(scene.galaxies().length).map(({ id }) => id);
  assert.ok(notable.includes(brightest.id) && new Set(notable).size === notable.length);
  const formed = universe.galaxyHistory(brightest.id);
  assert.ok(formed.length > 1 && universe.galaxy(brightest.id).well === brightest.id);
  for (const { id, into } of universe.galaxyMergers())
    assert.deepEqual(universe.galaxy(id), universe.galaxy(into));
  const star = scene.star();
  assert.deepEqual(scene.star(brightest.id, star.address), star);
  assert.equal(scene.galaxy(4e9), null);

  const target = `galaxy:${brightest.id}`;
  const view = new bpt.Camera(scene, { look_at: target, zoom: 20 }).aim();
  assert.equal(scene.targetAt(view, view.width / 2, view.height / 2), `well:${brightest.id}`);
  assert.deepEqual(scene.sight(target).position, brightest.position);
  assert.match(scene.describe(target), /^Galaxy/);
});

// It comes last, so that every call above has left its mark.
test("no call comes near the end of a 64 KiB stack", () => {
  const stack = new Uint8Array(native.memory.buffer, native.stackSave() - STACK_BYTES, STACK_BYTES);
  const untouched = stack.findIndex((byte) => byte !== UNTOUCHED);
  assert.ok(untouched > 4096, `${STACK_BYTES - untouched} bytes were used`);
});
