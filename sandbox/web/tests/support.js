// Chromium on SwiftShader, and a server of the site on this machine.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

/** @typedef {import("playwright-core").Page} Page */

export const built = process.env.CARGO_TARGET_DIR ?? join(import.meta.dirname, "../../../target");

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

const server = createServer((request, response) => {
  const file = join(built, "web", new URL(request.url ?? "", "http://site").pathname);
  if (!existsSync(file) || extname(file) === "") {
    return void response.writeHead(404).end();
  }
  response.setHeader("Content-Type", TYPES[extname(file)] ?? "application/octet-stream");
  response.end(readFileSync(file));
});
await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
export const site = `http://127.0.0.1:${port}/`;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--use-gl=angle", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
after(() => browser.close().then(() => server.close()));

/**
 * Runs `work` on a page of its own, which must log no error and no warning of WebGL's.
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {(page: Page) => Promise<void>} work
 */
export async function onPage(options, work) {
  const page = await browser.newPage({ viewport: { width: 640, height: 360 }, ...options });
  page.setDefaultTimeout(120_000);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => {
    const isWebGls = message.type() === "warning" && /WebGL[:-]|GL_[A-Z]+_|GL Driver/.test(message.text());
    const isExpected = /missing|[?&]failing/.test(message.location().url + page.url()) && /404|net::/.test(message.text());
    const isOfAnEdit = message.type() === "error" && page.url().includes("&broken");
    if ((message.type() === "error" || isWebGls) && !isExpected && !isOfAnEdit) {
      faults.push(message.text());
    }
  });
  try {
    await work(page);
  } finally {
    await page.close();
    assert.deepEqual([...new Set(faults)], []);
  }
}

/**
 * Waits for the first picture.
 * @param {Page} page
 * @param {string} query
 */
export async function open(page, query) {
  await page.goto(`${site}index.html?${query}`);
  await page.locator("canvas[data-drawn], #filbert-message").first().waitFor();
  assert.deepEqual(await page.locator("#filbert-message").allTextContents(), []);
}

/** @param {Page} page */
export async function picture(page) {
  return PNG.sync.read(await page.screenshot());
}

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/**
 * Moves fingers through a list of moments, each with the places of those that are down.
 * @param {Page} page
 * @param {number[][][]} moments
 * @param {number} pause
 */
export async function swipe(page, moments, pause = 500) {
  const device = await page.context().newCDPSession(page);
  for (const [index, fingers] of [...moments, []].entries()) {
    const type = index === 0 ? "touchStart" : fingers.length > 0 ? "touchMove" : "touchEnd";
    await device.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
    await page.waitForTimeout(pause);
  }
}

/**
 * The box around the pixels that are near a colour, if there are more than a few.
 * @param {PNG} image
 * @param {number[]} color
 */
export function patch({ data, width }, color) {
  const box = { left: Infinity, top: Infinity, right: -1, bottom: -1, count: 0 };
  for (let at = 0; at < data.length / 4; at++) {
    if (color.every((part, channel) => Math.abs(data[4 * at + channel] - part) <= 2)) {
      const [x, y] = [at % width, Math.floor(at / width)];
      [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
      [box.top, box.bottom, box.count] = [Math.min(box.top, y), y, box.count + 1];
    }
  }
  return box.count > 50 ? box : undefined;
}

/**
 * Asks again and again, since nothing says when a canvas has caught up.
 * @template T
 * @param {string} what
 * @param {() => Promise<T | undefined | false>} ask
 * @returns {Promise<T>}
 */
export async function until(what, ask) {
  for (const end = Date.now() + 120_000; Date.now() < end; ) {
    const answer = await ask();
    if (answer) {
      return answer;
    }
    await new Promise((wake) => setTimeout(wake, 200));
  }
  throw new Error(`waited in vain for ${what}`);
}
