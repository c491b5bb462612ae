// The editor, driven with the mouse and the keys.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { onPage, open, patch, picture, until } from "./support.js";

/** @typedef {import("./support.js").Page} Page */

const [RED, OUTLINE, MARK] = [[204, 51, 51], [255, 161, 51], [255, 64, 208]];
const viewport = { width: 1000, height: 600 };
const SCENE = `Scene: Square
Entities:
  - Entity: 2
    TagComponent: {Tag: Red}
    CircleRendererComponent: {Color: [0.8, 0.2, 0.2, 1]}
`;

/**
 * @param {Page} page
 * @param {string[]} keys
 */
async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key, { delay: 100 });
    await page.waitForTimeout(1000);
  }
}

/**
 * @param {Page} page
 * @param {RegExp} pattern
 */
const titled = (page, pattern) => until(`the title ${pattern}`, async () => pattern.test(await page.title()));

test("a dropped scene is picked in, edited, recovered after a reload, and downloaded", () =>
  onPage({ viewport }, async (page) => {
    page.on("dialog", (question) => question.accept());
    await open(page, "editor");
    await page.$eval("canvas", (canvas, text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "<b>.hazel"));
      canvas.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, SCENE);
    await titled(page, /^<b>\.hazel - /);

    const red = await until("the circle", async () => patch(await picture(page), RED));
    await page.mouse.move((red.left + red.right) / 2, (red.top + red.bottom) / 2);
    await page.waitForTimeout(500);
    await page.mouse.click((red.left + red.right) / 2, (red.top + red.bottom) / 2, { delay: 100 });
    await until("the outline", async () => patch(await picture(page), OUTLINE));
    await press(page, "F9", "ArrowUp", "ArrowUp");
    await until("the marked draw", async () => patch(await picture(page), MARK));
    await press(page, "Escape", "F2", "End", "o", "Enter");
    await titled(page, /hazel\*/);
    await until("the autosave", () => page.evaluate(() => Object.values(localStorage).join().includes("Redo")));

    await open(page, "editor");
    await press(page, "Enter");
    await titled(page, /^<b>\.hazel\*/);
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Control+s")]);
    assert.match(readFileSync(await download.path(), "utf8"), /Tag: Redo\n[^]*CircleRendererComponent/);
    await until("the autosave to go", () => page.evaluate(() => localStorage.length === 0));
  }));

test("a model is picked with its library and its textures", () =>
  onPage({ viewport }, async (page) => {
    /** @type {string[]} */
    const warnings = [];
    page.on("console", (message) => message.type() === "warning" && warnings.push(message.text()));
    page.on("dialog", (question) => question.accept("nut"));
    await open(page, "editor");
    await press(page, "Control+n");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Control+o")]);
    const names = ["filbert.obj", "filbert.mtl", "filbert_leaf.png", "filbert_shell.png"];
    await chooser.setFiles(names.map((name) => join(import.meta.dirname, "../../../assets/models", name)));
    await titled(page, /\*/);

    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Control+s")]);
    assert.equal(download.suggestedFilename(), "nut.hazel");
    assert.match(readFileSync(await download.path(), "utf8"), /ModelPath: filbert.obj/);
    assert.deepEqual(warnings, []);
  }));
