// What life.c does, through JavaScript. The argument is the module's path.
const { Scene, Universe } = await import(process.argv[2]);

const FRAMES = 200;
const view = { point_budget: 30000 };
const [universe, scene] = [new Universe(), new Scene()];

/** @param {() => unknown} work */
function millisecondsOf(work) {
  const began = performance.now();
  work();
  return performance.now() - began;
}

const life = millisecondsOf(() => universe.run("final_well"));
scene.capture(universe);
const frames = Array.from({ length: FRAMES }, () => millisecondsOf(() => scene.emit(view)));
console.log(
  universe.digest,
  String(scene.emit(view).written.points),
  `${life} ${Math.min(...frames)}`,
);
