// The course as a book, with its live demos, at the sizes of a desktop and of a phone.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { built, DESKTOP, onPage, patch, PHONE, site, swipe, until } from "./support.js";

/** @typedef {import("./support.js").Page} Page */

const read = (/** @type {string} */ path) => readFileSync(join(built, "web", path), "utf8");
const pages = readdirSync(join(built, "web/docs"))
  .filter((name) => name.endsWith(".html") && !["toc.html", "404.html", "README.html"].includes(name))
  .map((name) => `docs/${name}`);
const [ORANGE, GREEN] = [[230, 153, 51], [0, 255, 0]];

/**
 * Opens a chapter, scrolls to its demo, and waits for that to run.
 * @param {Page} page
 * @param {string} chapter
 */
async function openLive(page, chapter) {
  await page.goto(`${site}docs/${chapter}.html`);
  await page.$eval("iframe.live", (frame) => frame.scrollIntoView());
  const demo = page.frameLocator("iframe.live");
  await demo.locator("#tools").waitFor();
  const canvas = demo.locator("canvas");
  const shows = async (/** @type {number[]} */ color) => patch(PNG.sync.read(await canvas.screenshot()), color);
  return { demo, canvas, shows };
}

test("every link, anchor and picture of the site is there", () => {
  let checked = 0;
  for (const path of [...pages, "index.html"]) {
    for (const [, link] of read(path).matchAll(/ (?:href|src)="([^"]*)"/g)) {
      const address = new URL(link.replaceAll("&amp;", "&"), site + path);
      if (address.origin !== new URL(site).origin) {
        continue;
      }
      const source = address.pathname === "/source.html" && address.searchParams.get("file");
      const target = source ? `source/${source.replace(/^\./, "")}.txt` : address.pathname;
      assert.ok(existsSync(join(built, "web", target)), `${path} names ${link}`);
      assert.ok(!address.hash || read(target).includes(`id="${address.hash.slice(1)}"`), `${path} names ${link}`);
      checked++;
    }
  }
  assert.ok(checked > 2000);
});

test("no page is wider than a phone, or shows a doc test's hidden lines", () =>
  onPage(PHONE, async (page) => {
    await page.route("**/*embedded", (route) => route.fulfill({ body: "" }));
    for (const path of [...pages, "index.html", "source.html?file=engine/examples/mini/framebuffer.rs"]) {
      await page.goto(site + path, { waitUntil: path.startsWith("source") ? "networkidle" : "load" });
      const widths = await page.$$eval("html, #mdbook-content", (all) => all.map((it) => it.scrollWidth));
      assert.ok(Math.max(...widths) <= 360, `${path} is ${widths} wide`);
      const code = (await page.locator("code.language-rust").allInnerTexts()).join("\n");
      assert.doesNotMatch(code, /^(# |Ok::<\(\), )/m, path);
    }
  }));

test("a reader can search, turn the page and open a source", () =>
  onPage(DESKTOP, async (page) => {
    await page.goto(`${site}index.html`);
    await page.click("text=Start the course");
    await page.click("#mdbook-search-toggle");
    await page.locator("#mdbook-searchbar").pressSequentially("acne", { delay: 200 });
    await page.locator("#mdbook-searchresults a", { hasText: "Shadows" }).first().click();
    await page.locator("a[rel~=next]:visible").first().click();
    await page.locator("main h1", { hasText: "21. Loading models" }).waitFor();
    await page.locator("main a", { hasText: "engine/examples/mini/model.rs" }).first().click();
    await page.locator("code .hljs-title", { hasText: "fit_on_floor" }).waitFor();
  }));

for (const [device, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`on a ${device}, a slider and an edit show at once, and an error names its line`, () =>
    onPage(options, async (page) => {
      const { demo, shows } = await openLive(page, "03-first-triangle");
      const before = await until("the triangle", () => shows(ORANGE));
      await demo.getByLabel("top-y").first().fill("0.9");
      await until("it to grow", async () => ((await shows(ORANGE))?.top ?? Infinity) < before.top - 15);

      const box = demo.locator("textarea");
      const text = await box.inputValue();
      await box.fill(text.replace("0.9, 0.6, 0.2", "0.0, 1.0, 0.0"));
      await until("the edit", () => shows(GREEN));

      const line = 1 + text.split("\n").findIndex((words) => words.includes("o_Color = "));
      await box.fill(text.replace("o_Color = ", "o_Colour = "));
      await demo.locator("#problem", { hasText: `orange.glsl:${line}:` }).waitFor();
      assert.equal(await demo.locator("#numbers mark").innerText(), `${line}\n`);
      assert.ok(await shows(GREEN));

      await demo.getByText("Reset").click();
      await until("the first text", () => shows(ORANGE));
      assert.equal(await demo.locator("#problem").innerText(), "");
      const heights = await page.$eval("iframe", (it) => [it.offsetHeight, it.contentDocument?.body.scrollHeight]);
      assert.ok(Math.abs(Number(heights[0]) - Number(heights[1])) <= 1, `${heights}`);
    }));
}

test("a demo takes the wheel and the keys only between a click and Escape or Tab", () =>
  onPage(DESKTOP, async (page) => {
    const { demo, canvas } = await openLive(page, "17-depth-and-perspective");
    const scrolls = async (/** @type {() => Promise<void>} */ act) => {
      await canvas.hover();
      await page.waitForTimeout(500);
      const before = await page.evaluate("scrollY");
      await act();
      await page.waitForTimeout(1000);
      return (await page.evaluate("scrollY")) !== before;
    };
    const [wheel, arrow] = [() => page.mouse.wheel(0, -40), () => page.keyboard.press("ArrowUp")];
    assert.deepEqual([await scrolls(wheel), await scrolls(arrow)], [true, true]);
    await canvas.click();
    assert.deepEqual([await scrolls(wheel), await scrolls(arrow)], [false, false]);
    await page.keyboard.press("Escape");
    assert.deepEqual([await scrolls(wheel), await scrolls(arrow)], [true, true]);
    await canvas.click();
    await page.keyboard.press("Tab");
    assert.equal(await demo.locator(":focus").innerText(), "Fill the window");
  }));

test("on a phone, a swipe across a demo scrolls the page until the demo is tapped", () =>
  onPage(PHONE, async (page) => {
    const { canvas } = await openLive(page, "17-depth-and-perspective");
    const scrolls = async () => {
      await canvas.evaluate((it) => it.scrollIntoView({ block: "center" }));
      await page.waitForTimeout(500);
      const before = await page.evaluate("scrollY");
      await swipe(page, [[[180, 400]], [[180, 370]], [[180, 340]]], 300);
      return (await page.evaluate("scrollY")) !== before;
    };
    assert.equal(await scrolls(), true);
    await canvas.tap();
    assert.equal(await scrolls(), false);
  }));

test("each chapter's box holds a file that its demo really runs", () =>
  onPage({ viewport: { width: 240, height: 700 } }, async (page) => {
    const queries = pages.flatMap((path) => [...read(path).matchAll(/index.html\?(demo=[^"]*file=[^"]*embedded)/g)]);
    assert.ok(queries.length > 30);
    for (const query of new Set(queries.map(([, query]) => query.replaceAll("&amp;", "&")))) {
      await page.goto(`${site}index.html?${query}&broken`);
      const [box, file] = [page.locator("textarea:visible"), new URLSearchParams(query).get("file") ?? ""];
      const text = await box.inputValue();
      await box.fill(`${text}] ) oops\n`);
      await page.locator("#problem", { hasText: file.split("/").at(-1) }).waitFor({ timeout: 30_000 });
      await page.click("#reset");
      assert.equal(await page.innerText("#problem"), "", query);
    }
  }));
