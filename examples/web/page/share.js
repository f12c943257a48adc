// Sharing a moment: as the address, and as a file that holds what an address cannot.
import { find, onClick, onFile, show, tell } from "./dom.js";
import { painting, readPainting, showPainting } from "./easel.js";
import { backend } from "./remote.js";

const FORMAT = "libbpt moment 1";
// Browsers limit how often a page may change its address.
const ADDRESS_DELAY_MS = 400;

let link = "";
let timer = 0;

/** @param {Blob} blob @returns {Promise<string>} */
function base64Of(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

async function saveFile() {
  const saved = {
    format: FORMAT,
    ...(await backend.save()),
    painting: painting && (await base64Of(painting)),
  };
  const href = URL.createObjectURL(new Blob([JSON.stringify(saved)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: "universe.json" }).click();
}

/** @param {File} file */
async function openFile(file) {
  const saved = await new Response(file).json().catch(() => null);
  if (saved?.format !== FORMAT || typeof saved.link !== "string" || !Array.isArray(saved.commands))
    throw new Error("it is not a file that this page saved");
  const picture = saved.painting
    ? new Blob([Uint8Array.from(atob(saved.painting), (c) => c.charCodeAt(0))])
    : null;
  const decoded = picture && (await readPainting(picture));
  const { problems } = await backend.open(saved.link, "", decoded, saved.commands);
  tell(problems.join("\n"));
  await showPainting(picture);
}

export function followSharing() {
  const address = find("address", HTMLInputElement);
  address.onfocus = () => address.select();
  onClick("copy", async () => {
    await navigator.clipboard.writeText(address.value);
    tell("The link is copied.", "news");
  });
  // It is there only where the page came from a disk or by HTTPS.
  show("copy", "clipboard" in navigator);
  onClick("save", saveFile);
  onFile("open", "saved", openFile);
  addEventListener("hashchange", () => {
    clearTimeout(timer);
    location.reload();
  });
}

/** @param {import("../worker/backend.js").Report} report */
export function showLink(report) {
  show("altered", report.altered);
  find("share-tab", HTMLElement).classList.toggle("flagged", report.altered);
  if (report.link === link) return;
  link = report.link;
  find("address", HTMLInputElement).value = new URL(link, location.href).href;
  timer ||= setTimeout(() => {
    timer = 0;
    history.replaceState(null, "", link);
  }, ADDRESS_DELAY_MS);
}
