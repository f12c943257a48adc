// The page: it asks the worker for a frame, draws it, and rests while nothing moves.
import { Painter } from "../draw/painter.js";
import { find, say, sayTitled, show, tell, tellToo } from "./dom.js";
import { followEasel } from "./easel.js";
import { followPanels, openPanel, showPanel } from "./panels.js";
import { changes, backend } from "./remote.js";
import { followSettings, showSettings } from "./settings.js";
import { followSharing, showLink } from "./share.js";
import { followSights, pixels, showSights } from "./sights.js";
import { followSound, strike } from "./sound.js";
import { followTimeline, scrubbing, showTimeline } from "./timeline.js";

const sky = find("sky", HTMLCanvasElement);
const calm = matchMedia("(prefers-reduced-motion)");
let painter = new Painter(sky);
/** Whether frames are being asked for, and whether anything has changed since the last request. */
let [running, stale] = [false, false];

/** @param {import("../worker/backend.js").Report} report */
function showReport(report) {
  const { picture, playback, readouts, banner, summary, notes, problems } = report;
  if (picture) painter.draw(picture);
  for (const [id, text] of Object.entries(readouts)) say(id, text);
  if (playback.seeking)
    say("epoch", `Working out the universe up to tick ${Math.floor(playback.goal)}…`);
  show("banner", banner !== "" && !summary && !playback.seeking && !report.away);
  sayTitled("banner", banner);
  tellToo(problems);
  for (const part of [showTimeline, showSights, showSettings, showLink]) part(report);
  notes.forEach(strike);
}

/** @param {number} seconds */
function requestFrame(seconds) {
  const [width, height] = [sky.clientWidth, sky.clientHeight].map((side) =>
    Math.max(Math.round(pixels(side)), 1),
  );
  return backend.frame({
    seconds,
    width,
    height,
    scrubbing,
    calm: calm.matches,
    listing: openPanel === "galaxies",
  });
}

/** Shows frames until all is still. One is asked for at a time, so a slow device builds no queue. */
async function wake() {
  stale = true;
  if (running) return;
  running = true;
  document.body.dataset.state = "moving";
  try {
    for (let last = performance.now(); stale;) {
      const now = performance.now();
      stale = false;
      const [report] = await Promise.all([
        requestFrame((now - last) / 1000),
        new Promise(requestAnimationFrame),
      ]);
      showReport(report);
      stale ||= !report.still;
      last = now;
    }
  } finally {
    running = false;
    document.body.dataset.state = "still";
  }
}

const { problems, empty } = await backend
  .open(location.hash, location.search)
  .catch(async (error) => ({
    ...(await backend.open("")),
    problems: [`Cannot make the universe in the address: ${error.message}.`],
  }));
tell(problems.join("\n"));
showPanel(empty ? "about" : "");
for (const follow of [
  followPanels,
  followTimeline,
  followSights,
  followSettings,
  followEasel,
  followSharing,
  followSound,
])
  follow();

changes.addEventListener("change", wake);
for (const name of ["click", "keyup"]) addEventListener(name, wake);
new ResizeObserver(wake).observe(sky);

// A phone takes the context away from a page in the background.
sky.addEventListener("webglcontextlost", (event) => event.preventDefault());
sky.addEventListener("webglcontextrestored", () => {
  painter = new Painter(sky);
  backend.resendTextures();
});
