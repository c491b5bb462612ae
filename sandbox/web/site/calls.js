// The GL calls of the frame on show, folded by pass.

import { create, element, messageOf } from "./element.js";

/** @typedef {import("./sandbox.js").LiveDemo} LiveDemo */

/** How often the calls are shown afresh, in milliseconds. */
const INTERVAL = 400;
/** A list that is longer than this starts with its groups folded. */
const SHORT = 150;
/** More calls than this in a row are cut off, since a browser is slow to lay them out. */
const LONGEST = 2000;

/**
 * The groups that the visitor has folded or unfolded, by their paths.
 * @type {Map<string, boolean>}
 */
const chosen = new Map();

/**
 * Returns the function that turns the display on and off.
 * @param {LiveDemo} demo
 * @param {() => string} setUpCalls
 * @returns {(isOpen: boolean) => void}
 */
export function offerCalls(demo, setUpCalls) {
  const fillSetUp = () => {
    try {
      element("#set-up div").append(...tree(setUpCalls().split("\n"), "set-up"));
    } catch (error) {
      element("#set-up div").append(messageOf(error));
    }
  };
  element("#set-up").addEventListener("toggle", fillSetUp, { once: true });

  let shown = "";
  const refresh = () => {
    const [calls, frame] = [demo.calls(), element("#frame")];
    // New elements would lose a selection, the focus, or a click that is under way.
    const isInUse = frame.matches(":active, :has(:focus-visible)") || getSelection()?.toString();
    if (calls !== shown && !isInUse) {
      shown = calls;
      frame.replaceChildren(...tree(calls.split("\n"), "frame"));
    }
  };
  /** @type {ReturnType<typeof setInterval> | undefined} */
  let timer;
  return (isOpen) => {
    demo.trace(isOpen);
    clearInterval(timer);
    timer = isOpen ? setInterval(refresh, INTERVAL) : undefined;
  };
}

/**
 * In a trace, a line that ends in a colon names a group, whose calls are indented below it.
 * @param {string[]} lines
 * @param {string} path
 * @returns {HTMLElement[]}
 */
function tree(lines, path) {
  const parts = [];
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    const isGroup = lines[start].endsWith(":");
    while (end < lines.length && (isGroup ? lines[end].startsWith("  ") : !lines[end].endsWith(":"))) {
      end++;
    }
    if (isGroup) {
      const inside = lines.slice(start + 1, end).map((line) => line.slice(2));
      parts.push(group(lines[start].slice(0, -1), inside, path, lines.length <= SHORT));
    } else {
      const more = end - start > LONGEST ? `\n... and ${end - start - LONGEST} more` : "";
      parts.push(create("pre", {}, lines.slice(start, Math.min(end, start + LONGEST)).join("\n") + more));
    }
  }
  return parts;
}

/**
 * A group's calls become elements only when it is unfolded.
 * @param {string} name
 * @param {string[]} lines
 * @param {string} parent
 * @param {boolean} startsOpen
 */
function group(name, lines, parent, startsOpen) {
  const path = `${parent}/${name}`;
  const count = lines.filter((line) => !line.endsWith(":")).length;
  const open = chosen.get(path) ?? (startsOpen && name !== "captions");
  const details = create("details", { open }, create("summary", {}, `${name} (${count} calls)`));
  const fill = () => details.open && details.children.length === 1 && details.append(...tree(lines, path));
  details.addEventListener("toggle", () => {
    chosen.set(path, details.open);
    fill();
  });
  fill();
  return details;
}
