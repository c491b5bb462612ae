// The editor, driven with the mouse and the keys.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { onPage, open, patch, picture, until } from "./support.js";

/** @typedef {import("./support.js").Page} Page */

const [RED, GREEN, OUTLINE, MARK] = [[204, 51, 51], [51, 204, 51], [255, 161, 51], [255, 64, 208]];
const viewport = { width: 1000, height: 600 };
const SCENE = `Scene: Square
Entities:
  - Entity: 2
    TagComponent: {Tag: Red}
    CircleRendererComponent: {Color: [0.8, 0.2, 0.2, 1]}
`;
const SPRITE = "Scene: Sprite\nEntities: [{SpriteRendererComponent: {TexturePath: a.png}}]";

/**
 * Gives the editor time to answer, counted in frames too, which a busy machine draws slowly.
 * @param {Page} page
 * @param {number} milliseconds
 */
async function settle(page, milliseconds) {
  await page.waitForTimeout(milliseconds);
  for (let frame = 0; frame < 3; frame++) {
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

/**
 * @param {Page} page
 * @param {string[]} keys
 */
async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key, { delay: 100 });
    await settle(page, 1000);
  }
}

/**
 * @param {Page} page
 * @param {RegExp} pattern
 */
const titled = (page, pattern) => until(`the title ${pattern}`, async () => pattern.test(await page.title()));

/**
 * @param {Page} page
 * @param {Record<string, string | number[]>} files by their names
 */
function drop(page, files, clientX = 0, clientY = 0) {
  return page.$eval("canvas", (canvas, { files, clientX, clientY }) => {
    const dataTransfer = new DataTransfer();
    for (const [name, contents] of Object.entries(files)) {
      dataTransfer.items.add(new File([typeof contents === "string" ? contents : new Uint8Array(contents)], name));
    }
    canvas.dispatchEvent(new DragEvent("drop", { dataTransfer, clientX, clientY }));
  }, { files, clientX, clientY });
}

/**
 * @param {Page} page
 * @param {number[][]} places
 */
async function click(page, ...places) {
  for (const [x, y] of places) {
    await page.mouse.move(x, y);
    await settle(page, 500);
    await page.mouse.click(x, y, { delay: 100 });
    await settle(page, 500);
  }
}

/** @param {Page} page */
async function save(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Meta+s")]);
  return readFileSync(await download.path(), "utf8");
}

/** @param {number[]} color */
function pngOf(color) {
  const image = new PNG({ width: 1, height: 1 });
  image.data.set([...color, 255]);
  return [...PNG.sync.write(image)];
}

/**
 * @param {Page} page
 * @param {number[]} color
 */
const shows = (page, color) => until(`the colour ${color}`, async () => patch(await picture(page), color));

/** @param {Page} page */
const autosaves = (page) => page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith("filbert autosave")));

test("a dropped scene is picked in, edited, recovered after a reload, and downloaded", () =>
  onPage({ viewport }, async (page) => {
    page.on("dialog", (question) => question.accept());
    await open(page, "editor");
    await drop(page, { "<b>.hazel": SCENE });
    await titled(page, /^<b>\.hazel - /);

    const red = await until("the circle", async () => patch(await picture(page), RED));
    await click(page, [(red.left + red.right) / 2, (red.top + red.bottom) / 2]);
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
    await until("the autosave to go", async () => (await autosaves(page)).length === 0);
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

test("files outlast the page, a namesake replaces none, and a save is kept without its download", () =>
  onPage({ viewport, acceptDownloads: false }, async (page) => {
    page.on("dialog", (question) => question.accept());
    await open(page, "editor");
    await drop(page, { "first.hazel": SPRITE, "a.png": pngOf(RED) });
    await shows(page, RED);
    await drop(page, { "second.hazel": SPRITE, "a.png": pngOf(GREEN) });
    await shows(page, GREEN);
    await press(page, "Control+a", "Control+d");
    await titled(page, /^second\.hazel\*/);

    // Enter answers the question with Save.
    await press(page, "Control+n", "Enter");
    await titled(page, /^Untitled/);
    await open(page, "editor");
    await titled(page, /^second\.hazel - /);
    await shows(page, GREEN);
    await drop(page, { "first.hazel": SPRITE });
    await shows(page, RED);
  }));

test("a second tab leaves the autosave of the first alone", () =>
  onPage({ viewport }, async (page) => {
    await open(page, "editor");
    await drop(page, { "a.hazel": SCENE });
    await shows(page, RED);
    await press(page, "Control+a", "Control+d");
    const [own] = await until("the autosave", async () => (await autosaves(page)).length > 0 && autosaves(page));

    const [second] = await Promise.all([page.waitForEvent("popup"), page.evaluate(() => void window.open("about:blank"))]);
    await open(second, "editor");
    await drop(second, { "b.hazel": SCENE });
    await titled(second, /^b\.hazel - /);
    await press(second, "Control+a", "Control+d");
    await until("its own autosave", async () => (await autosaves(second)).length === 2);
    assert.ok((await autosaves(page)).includes(own));
  }));

test("a project's other scene opens, a file lands where it is dropped, and Cmd copies to the system's clipboard", () =>
  onPage({ viewport, permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
    await open(page, "editor");
    const project = "Project: {Name: P, StartScene: a.hazel, AssetDirectory: .}";
    await drop(page, { "p.hproj": project, "a.hazel": SCENE, "b.hazel": SCENE });
    await titled(page, /^a\.hazel/);
    await click(page, [20, 12], [100, 103], [240, 125]);
    await titled(page, /^b\.hazel/);

    await drop(page, { "a.png": pngOf(GREEN) }, 250, 350);
    // Its thumbnail, in the panel under the viewport, may show first.
    const { left, right, top, bottom } = await until("the sprite", async () => {
      const image = await picture(page);
      return patch(Object.assign(image, { data: image.data.subarray(0, 4 * image.width * 440) }), GREEN);
    });
    assert.ok(left < 250 && 250 < right && top < 350 && 350 < bottom, `${[left, right, top, bottom]}`);

    await press(page, "Meta+c");
    const copied = await until("the copy", () => page.evaluate(() => navigator.clipboard.readText()));
    assert.match(copied, /TexturePath/);
    await page.evaluate((text) => navigator.clipboard.writeText(text), copied.replace(/Tag: .*/, "Tag: Pasted"));
    await press(page, "Control+v");
    assert.equal((await save(page)).match(/Tag: Pasted/g)?.length, 1);
  }));

test("a file that is picked for a field fills it", () =>
  onPage({ viewport }, async (page) => {
    page.on("dialog", (question) => question.accept("sky"));
    await open(page, "editor");
    await press(page, "Control+n");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click(page, [985, 150], [920, 177])]);
    await chooser.setFiles({ name: "mine.png", mimeType: "image/png", buffer: Buffer.from(pngOf(GREEN)) });
    await titled(page, /\*/);
    const saved = await save(page);
    assert.ok(saved.includes("SkyPath: mine.png") && !saved.includes("TexturePath"), saved);
  }));
