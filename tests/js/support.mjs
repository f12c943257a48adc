// What the JavaScript tests share: the built module, the native driver and a scratch folder.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const bpt = await import(join(process.env.BPT_BUILD, "js/dist/bpt.js"));

export const SMALL = { model_level: 4 };
export const folder = mkdtempSync(join(tmpdir(), "bpt-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** The report of `bpt run`. */
export function driver(settings, ...more) {
  const sets = Object.entries(settings).flatMap(([key, value]) => ["--set", `${key}=${value}`]);
  return JSON.parse(execFileSync(process.env.BPT_DRIVER, ["run", "--json", ...sets, ...more]));
}

export function captured(until) {
  const [universe, scene] = [new bpt.Universe(SMALL), new bpt.Scene()];
  universe.run(until);
  scene.capture(universe);
  return { universe, scene };
}
