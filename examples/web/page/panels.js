// The panel beside the sky, which shows one section at a time, and the tabs that choose it.
import { buttonsIn, find, onClick, show } from "./dom.js";

const tabs = buttonsIn("tabs").filter(({ value }) => value);
const cramped = matchMedia("(max-width: 899px), (max-height: 499px)");

/** The id of the section that is open; empty for none. */
export let openPanel = "";

/** @param {string} id Empty closes the panel. */
export function showPanel(id) {
  openPanel = id;
  show("panel", id !== "");
  for (const section of find("panel", HTMLElement).querySelectorAll("section"))
    section.hidden = section.id !== id;
  for (const tab of tabs) tab.setAttribute("aria-expanded", String(tab.value === id));
  document.body.dataset.panel = id;
}

/** A small screen has no room for both a panel and a flight. */
export function makeRoom() {
  if (cramped.matches) showPanel("");
}

export function followPanels() {
  for (const tab of tabs) tab.onclick = () => showPanel(tab.value === openPanel ? "" : tab.value);
  onClick("close", () => showPanel(""));
  addEventListener("keydown", ({ key }) => key === "Escape" && showPanel(""));
}
