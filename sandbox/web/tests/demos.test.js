// Every demo draws in the browser what `sandbox render` draws on the desktop.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { built, onPage, open, picture } from "./support.js";

const NOT_IN_WEBGL = ["per-sample", "normals", "compute", "terrain"];

/** @param {string[]} words */
function sandbox(...words) {
  return execFileSync(join(built, "debug/sandbox"), words, { encoding: "utf8" });
}

for (const { name } of JSON.parse(sandbox("list", "--json"))) {
  test(name, () =>
    onPage({}, async (page) => {
      /** @type {string[]} */
      const logged = [];
      page.on("console", (message) => logged.push(message.text()));
      await open(page, `demo=${name}&time=1.5`);
      const lacks = logged.some((line) => line.includes("this WebGL 2 context has no"));
      assert.equal(lacks, NOT_IN_WEBGL.includes(name));
      assert.equal(await page.locator(`#demo-${name} .lack`).count(), Number(lacks));
      if (lacks) {
        return;
      }

      const file = join(built, "web-expected.png");
      sandbox("render", name, "--size", "640x360", "--time", "1.5", "-o", file);
      const [expected, found] = [PNG.sync.read(readFileSync(file)), await picture(page)];
      const sum = found.data.reduce((sum, part, at) => sum + Math.abs(part - expected.data[at]), 0);
      const difference = sum / (3 * 640 * 360);

      // A light probe's faces have 8x8 pixels, so an edge that falls otherwise changes the light near it.
      // With its light probes off, the showcase is under one level apart.
      const limit = name === "showcase" ? 3 : 2;
      assert.ok(difference < limit, `${difference} levels apart on average`);
    }),
  );
}

test("quads are drawn as instances on a GPU, and look the same", async () => {
  /** @type {PNG[]} */
  const pictures = [];
  for (const isGpu of [false, true]) {
    await onPage({}, async (page) => {
      await page.addInitScript((isGpu) => {
        const gl = WebGL2RenderingContext.prototype;
        const { getParameter, drawElementsInstanced } = gl;
        const UNMASKED_RENDERER = 0x9246;
        gl.getParameter = function (name) {
          return isGpu && name === UNMASKED_RENDERER ? "A GPU" : getParameter.call(this, name);
        };
        gl.drawElementsInstanced = function (mode, count, type, offset, instances) {
          document.body.classList.toggle("instanced", document.body.matches(".instanced") || instances > 1);
          drawElementsInstanced.call(this, mode, count, type, offset, instances);
        };
      }, isGpu);
      await open(page, "demo=text&time=1.5");
      assert.equal(await page.locator("body.instanced").count(), Number(isGpu));
      pictures.push(await picture(page));
    });
  }
  const [plain, instanced] = pictures;
  const sum = plain.data.reduce((sum, part, at) => sum + Math.abs(part - instanced.data[at]), 0);
  assert.ok(sum / plain.data.length < 0.1, `${sum} levels apart in all`);
});

test("at most 5 MB is downloaded before the first picture", () =>
  onPage({}, async (page) => {
    /** @type {Promise<Buffer>[]} */
    const bodies = [];
    page.on("response", (response) => bodies.push(response.body()));
    await open(page, "demo=triangle");
    const size = (await Promise.all(bodies)).reduce((sum, body) => sum + body.length, 0);
    assert.ok(size > 1e6 && size < 5e6, `${size} bytes`);
    console.log(`${size} bytes`);
  }));
