// Loads the program, and starts what the address asks for.

import { offerCalls } from "./calls.js";
import { showFile, showSliders } from "./controls.js";
import { create, element, messageOf } from "./element.js";
import { load } from "./load.js";

/** @typedef {typeof import("./sandbox.js")} Sandbox */

const isEmbedded = address.has("embedded");

/** Compiling shaders can take longer than the download. */
async function firstPicture() {
  await new Promise((drawn) => {
    new MutationObserver(drawn).observe(element("canvas"), { attributeFilter: ["data-drawn"] });
  });
  element("#status").hidden = true;
}

/**
 * Shows the links of a card of the gallery. In a chapter, the only link needed is the one out of it.
 * @param {string} card
 */
function showTools(card) {
  if (isEmbedded) {
    const alone = new URLSearchParams(address);
    alone.delete("embedded");
    element("#links").replaceChildren(
      create("a", { href: `?${alone}`, target: "_top" }, "Fill the window"),
      create("small", {}, "Click the picture to use it, and press Escape to scroll again."),
    );
  } else {
    element("#links").append(...document.querySelectorAll(`#${CSS.escape(card)} nav a`));
  }
  element("#tools").hidden = false;
}

/**
 * Makes a button open and close a panel. A click on it leaves the keyboard with the demo.
 * @param {string} name
 * @param {(isOpen: boolean) => void} [changed]
 */
function offerPanel(name, changed) {
  const [button, panel] = [element(`#show-${name}`), element(`#${name}`)];
  button.hidden = false;
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", () => {
    panel.hidden = !panel.hidden;
    button.ariaExpanded = String(!panel.hidden);
    changed?.(!panel.hidden);
  });
  return button;
}

/**
 * @param {Sandbox} sandbox
 * @param {string} name
 */
async function runDemo(sandbox, name) {
  const demo = sandbox.demo(name);
  await firstPicture();
  showTools(`demo-${name}`);

  const file = address.get("file") ?? document.getElementById(`demo-${name}`)?.dataset.file;
  if (file) {
    showFile(demo, file);
  }
  if (showSliders(demo, address) || file) {
    const button = offerPanel("controls");
    if (isEmbedded) {
      button.click();
    }
  }
  offerPanel("calls", offerCalls(demo, () => sandbox.setUpCalls(name)));
}

/** @param {Sandbox} sandbox */
async function start(sandbox) {
  const [demo, game, time] = ["demo", "play", "time"].map((key) => address.get(key));
  if (demo !== null && time === null) {
    return runDemo(sandbox, demo);
  }
  if (demo !== null) {
    if (!(Number(time) >= 0 && Number(time) <= 1e9)) {
      throw new Error("A time is a number of seconds from 0 to 1e9.");
    }
    sandbox.demoAt(demo, Number(time));
  } else if (game !== null) {
    sandbox.play(game);
    showTools(`play-${game}`);
  } else {
    sandbox.edit();
    if (isEmbedded) {
      showTools("editor");
    }
  }
  await firstPicture();
}

/**
 * A browser's own words for a failed download, such as "Failed to fetch", tell a visitor nothing.
 * @param {unknown} error
 */
const isOurs = (error) => error instanceof Error && error.name === "Error";

if (runs) {
  const frame = /** @type {HTMLElement | null} */ (frameElement);
  if (isEmbedded && frame) {
    const fit = () => (frame.style.height = `${element("#stage").offsetHeight}px`);
    new ResizeObserver(fit).observe(element("#stage"));
  }
  if (typeof WebAssembly === "undefined") {
    showFailure("This browser is too old for the demos, or has WebAssembly turned off.");
  } else {
    load().then(
      (sandbox) => start(sandbox).catch((error) => showFailure(messageOf(error))),
      (error) => showFailedDownload(isOurs(error) ? messageOf(error) : ""),
    );
  }
}
