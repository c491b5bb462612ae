// A demo's sliders, and the box in which one of its files is edited.

import { create, element, messageOf } from "./element.js";

/** @typedef {import("./sandbox.js").LiveDemo} LiveDemo */
/** @typedef {{name: string, value: number, min: number, max: number, isWhole: boolean}} Slider */

/** How long typing must pause before the text is tried, in milliseconds. */
const PAUSE = 200;

/**
 * Applies the address's `set=a:1,b:2`, and shows its `sliders=a,b`, or else all. Returns whether any show.
 * @param {LiveDemo} demo
 * @param {URLSearchParams} address
 */
export function showSliders(demo, address) {
  for (const setting of address.get("set")?.split(",") ?? []) {
    const [name, value] = setting.split(":");
    demo.set(name, Number(value));
  }
  const chosen = address.get("sliders")?.split(",");
  const all = /** @type {Slider[]} */ (JSON.parse(demo.sliders()));
  const shown = all.filter(({ name }) => chosen?.includes(name) ?? true);
  element("#sliders").append(...shown.map((slider) => widget(demo, slider)));
  return shown.length > 0;
}

/**
 * @param {LiveDemo} demo
 * @param {Slider} slider
 */
function widget(demo, { name, value, min, max, isWhole }) {
  if (isWhole && min === 0 && max === 1) {
    const box = create("input", { type: "checkbox", checked: value !== 0 });
    box.addEventListener("input", () => demo.set(name, Number(box.checked)));
    return create("label", { className: "switch" }, box, name);
  }
  // A round step, which gives a few hundred stops.
  const step = isWhole ? 1 : 10 ** Math.floor(Math.log10((max - min) / 200));
  const range = create("input", { type: "range", min: `${min}`, max: `${max}`, step: `${step}`, value: `${value}` });
  const number = create("output", {}, `${value}`);
  range.addEventListener("input", () => {
    number.value = range.value;
    demo.set(name, range.valueAsNumber);
  });
  return create("label", {}, create("span", {}, name), range, number);
}

/**
 * @param {LiveDemo} demo
 * @param {string} file
 */
export function showFile(demo, file) {
  const [original, problem] = [demo.read(file), element("#problem")];
  const box = /** @type {HTMLTextAreaElement} */ (element("#text"));

  const numberLines = () => {
    const places = problem.textContent?.split(`${file}:`).slice(1) ?? [];
    const faulty = places.map((rest) => parseInt(rest));
    const number = (/** @type {number} */ line) => create(faulty.includes(line) ? "mark" : "span", {}, `${line}\n`);
    element("#numbers").replaceChildren(...box.value.split("\n").map((_, index) => number(index + 1)));
    element("#numbers").scrollTop = box.scrollTop;
  };
  const apply = () => {
    let news;
    try {
      news = demo.edit(file, box.value);
    } catch (error) {
      news = `${messageOf(error)}\nThe last text that worked is still running.`;
    }
    problem.textContent = news.replaceAll("filbert:/", "");
    numberLines();
  };

  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let waiting;
  box.addEventListener("input", () => {
    numberLines();
    clearTimeout(waiting);
    waiting = setTimeout(apply, PAUSE);
  });
  box.addEventListener("scroll", () => (element("#numbers").scrollTop = box.scrollTop));
  element("#reset").addEventListener("click", () => {
    box.value = original;
    apply();
  });

  box.value = original;
  numberLines();
  element("#file label").textContent = `Edit ${file}`;
  element("#file").hidden = false;
}
