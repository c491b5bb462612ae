// What people expect of any page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, onPage, open, patch, picture, site, swipe, until } from "./support.js";

/** @typedef {import("./support.js").Page} Page */

/** Of the front quad in the picking demo, and of the text demo's title. */
const [PINK, GOLD] = [[0xd9, 0x48, 0x7f], [0xf0, 0xbe, 0x60]];

/** Of the cap of the platformer's hero. */
const PLAYER = [0xc9, 0xa8, 0x72];

/** @param {Page} page */
const canvasSize = (page) => page.$eval("canvas", (it) => [it.width, it.height].join("x"));

/**
 * Counts the calls of a method on every page that is opened from now on.
 * @param {Page} page
 * @param {string} type
 * @param {string} method
 * @returns {Promise<() => Promise<number>>}
 */
async function counter(page, type, method) {
  await page.addInitScript(`{
    const real = ${type}.prototype.${method};
    window.${method}Calls = 0;
    ${type}.prototype.${method} = function (...all) { ${method}Calls++; return real.apply(this, all); };
  }`);
  return () => page.evaluate(`${method}Calls`);
}

test("the canvas follows the window, and the mouse picks", () =>
  onPage({}, async (page) => {
    await open(page, "demo=picking");
    await page.setViewportSize({ width: 500, height: 400 });
    await until("the new size", async () => (await canvasSize(page)) === "500x400");
    const quad = await until("the quad", async () => patch(await picture(page), PINK));
    await page.mouse.move((quad.left + quad.right) / 2, (quad.top + quad.bottom) / 2);
    await until("it to light up", async () => !patch(await picture(page), PINK));
  }));

test("on a phone it has the screen's pixels, and a finger drags and two pinch", () =>
  onPage({ viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true }, async (page) => {
    await open(page, "demo=text");
    await until("the screen's pixels", async () => (await canvasSize(page)) === "720x1280");
    const gold = () => until("the title", async () => patch(await picture(page), GOLD));
    const first = await gold();
    await swipe(page, [[[180, 300]], [[180, 270]]]);
    await until("the drag", async () => Math.abs((await gold()).bottom - (first.bottom - 60)) < 4);
    await swipe(page, [[[80, 320], [280, 320]], [[130, 320], [230, 320]]]);
    const height = (/** @type {typeof first} */ box) => box.bottom - box.top;
    await until("the pinch", async () => Math.abs(height(await gold()) / height(first) - 0.5) < 0.05);
  }));

test("keys do not scroll, sound waits for a click or a key, and a hidden tab rests", () =>
  onPage({}, async (page) => {
    const sounds = await counter(page, "AudioBufferSourceNode", "start");
    const draws = await counter(page, "WebGL2RenderingContext", "drawElementsInstanced");
    // Playwright's own calls count as a user's.
    await page.addInitScript(`{
      let hasBeenActive = false;
      addEventListener("pointerdown", () => (hasBeenActive = true), true);
      Object.defineProperty(navigator, "userActivation", { get: () => ({ hasBeenActive }) });
    }`);
    await open(page, "play=platformer");
    await page.evaluate("document.body.style.height = '5000px'");
    await page.keyboard.press("Enter");
    await page.waitForTimeout(2000);
    await page.keyboard.press("Space");
    await page.keyboard.press("ArrowDown");
    await page.waitForTimeout(500);
    assert.deepEqual([await page.evaluate("scrollY"), await sounds()], [0, 0]);
    await page.mouse.click(20, 200);
    await until("sound", async () => (await sounds()) > 3);

    const setHidden = (/** @type {boolean} */ value) =>
      page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        Object.defineProperty(document, "visibilityState", { value: value ? "hidden" : "visible", configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, value);
    await setHidden(true);
    const resting = [await draws(), await sounds()];
    await page.waitForTimeout(1000);
    assert.deepEqual([await draws(), await sounds()], resting);
    await setHidden(false);
    await until("frames", async () => (await draws()) > resting[0]);
  }));

test("each failure is a plain message that leads on, in which a name stays text", () =>
  onPage({}, async (page) => {
    const says = async (/** @type {string} */ query, /** @type {string} */ text) => {
      await page.goto(`${site}index.html?${query}`);
      await page.getByText(text).waitFor();
      assert.equal(await page.locator("b").count(), 0);
      await page.getByRole("button", { name: /again/ }).last().waitFor();
      await page.getByRole("link", { name: "see what to try" }).last().waitFor();
    };
    await says("demo=<b>x</b>", 'no demo called "<b>x</b>"');
    await says("play=<b>missing.hazel", "<b>missing.hazel could not be fetched: 404");
    await says("demo=triangle&time=soon", "A time is a number");

    await open(page, "demo=triangle");
    await page.$eval("canvas", (it) => it.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext());
    await page.locator("#filbert-message", { hasText: "context" }).waitFor();

    await page.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");
    await says("demo=triangle", "no WebGL 2");
  }));

test("whichever file fails to arrive, the page says so and can try again", () =>
  onPage({}, async (page) => {
    /** @type {[string, (route: import("playwright-core").Route) => Promise<void>][]} */
    const failures = [
      ["main.js", (route) => route.abort()],
      ["load.js", (route) => route.abort()],
      ["sandbox.js", (route) => route.fulfill({ status: 404 })],
      ["unpack_bg.wasm", (route) => route.abort()],
      ["sandbox.wasm.bin", (route) => route.abort()],
      ["sandbox.wasm.bin", (route) => route.fulfill({ status: 404 })],
      ["sandbox.wasm.bin", (route) => route.fulfill({ body: "<html>Sign in to this network</html>" })],
      ["sandbox.wasm.bin", async (route) => route.fulfill({ body: (await (await route.fetch()).body()).subarray(0, 1e6) })],
    ];
    for (const [file, fail] of failures) {
      await page.unrouteAll();
      await page.route(`**/${file}`, fail);
      await page.goto(`${site}index.html?demo=triangle&failing`);
      await page.getByText("could not be downloaded").waitFor();
      assert.doesNotMatch(await page.innerText("#status"), /Failed|TypeError|undefined/, file);
    }
    await page.unrouteAll();
    await page.click("#again");
    await page.locator("canvas[data-drawn]").waitFor();
  }));

test("Tab leaves a demo, which names its episode", () =>
  onPage(DESKTOP, async (page) => {
    await open(page, "demo=triangle");
    const episode = page.locator("#tools a", { hasText: "Episode 31: Vertex Buffer Layouts" });
    assert.match((await episode.getAttribute("href")) ?? "", /youtube.*jIJFM_pi6gQ/);
    assert.equal(await page.locator("canvas:focus").count(), 1);
    await page.keyboard.press("Tab");
    assert.equal(await page.innerText(":focus"), "Gallery");
  }));

test("the GL calls are those of the frame on show, and leave the focus where it was", () =>
  onPage(DESKTOP, async (page) => {
    await open(page, "demo=indices");
    await page.click("#show-calls");
    await page.locator("#frame", { hasText: "glDrawElementsInstanced(GL_TRIANGLES, 6," }).waitFor();
    assert.equal(await page.locator("canvas:focus").count(), 1);
    assert.doesNotMatch(await page.innerText("#calls"), /glLinkProgram/);

    await page.click("#show-controls");
    await page.getByLabel("count").first().fill("3");
    await page.locator("#frame", { hasText: "glDrawElementsInstanced(GL_TRIANGLES, 3," }).waitFor();
    await page.click("#set-up > summary");
    await page.locator("#set-up", { hasText: "glLinkProgram" }).waitFor();
  }));

test("a long frame's calls are folded by pass", () =>
  onPage({}, async (page) => {
    await open(page, "demo=showcase");
    await page.click("#show-calls");
    await page.locator("#frame summary", { hasText: "geometry" }).waitFor();
    assert.ok((await page.innerText("#calls")).split("\n").length < 100);
  }));

test("the platformer can be played on an upright phone", () =>
  onPage({ ...PHONE, deviceScaleFactor: 2 }, async (page) => {
    await open(page, "play=platformer");
    await swipe(page, [[[180, 360]]]);
    const player = async () => patch(await picture(page), PLAYER);
    // A picture has two pixels for each of the page's. The menu has him in the middle, at 360.
    await until("the level", async () => player().then((it) => it && it.right < 320));

    // A finger that is low down makes him run to it, and one that is high up makes him jump.
    const device = await page.context().newCDPSession(page);
    await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 10, y: 600 }] });
    const standing = await until("a run", async () => player().then((it) => it && it.right < 110 && it));
    await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 10, y: 200 }] });
    await until("a jump", async () => player().then((it) => it && it.bottom < standing.bottom - 50));
  }));

test("Cellar's hero walks to a nut, and the count goes up", () =>
  onPage({}, async (page) => {
    await open(page, "play=cellar");
    // The count's first digit is light on a dark panel. A 1 has less ink than a 0.
    const ink = async () => {
      const { data, width } = await picture(page);
      const isInk = (/** @type {number} */ at) => at % width >= 39 && at % width < 49 && data[4 * at + 2] > 140;
      return Array.from({ length: 16 * width }, (_, at) => 14 * width + at).filter(isInk).length;
    };
    const zero = await until("the count", ink);
    await page.keyboard.down("KeyW");
    await page.keyboard.down("KeyD");
    await until("a nut", async () => ink().then((now) => now > 0 && now < 0.8 * zero));
  }));
