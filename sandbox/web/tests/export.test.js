// A game that `sandbox export --web` has written, served from a folder of the site.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { built, onPage, patch, picture, site, swipe, until } from "./support.js";

const [TITLE, DAYLIGHT] = [[0xa3, 0x23, 0x2f], [0xff, 0xd2, 0x3f]];
const folder = join(built, "web/exported");
const project = join(import.meta.dirname, "../../../assets/windfall");
execFileSync(join(built, "debug/sandbox"), ["export", project, "--web", "-o", folder]);
after(() => rmSync(folder, { recursive: true }));

test("an exported game loads behind a bar, works by touch, sounds, and keeps its saves", () =>
  onPage({ viewport: { width: 640, height: 480 }, hasTouch: true }, async (page) => {
    await page.addInitScript(`{
      const real = AudioBufferSourceNode.prototype.start;
      AudioBufferSourceNode.prototype.start = function (...all) {
        window.hasSounded ||= this.buffer.getChannelData(0).some((level) => level !== 0);
        return real.apply(this, all);
      };
    }`);
    const held = page.waitForRequest("**/game.bin");
    await page.route("**/game.bin", (route) => void setTimeout(() => route.continue(), 1000));
    await page.goto(`${site}exported/index.html`);
    await held;
    assert.ok(await page.getByRole("progressbar").isVisible());
    await page.locator("#loading").waitFor({ state: "hidden" });
    assert.equal(await page.title(), "Windfall");

    // The picture is half its design size, below a bar of 60 pixels.
    const saved = () => page.evaluate(() => Object.values(localStorage).join());
    const menu = () => until("the menu", async () => patch(await picture(page), TITLE));
    await menu();
    await swipe(page, [[[360, 270]], [[500, 270]]]);
    await until("the saved volume", async () => (await saved()).includes('"Music":1'));
    await until("the music", () => page.evaluate("window.hasSounded"));

    await page.reload();
    await page.locator("#loading").waitFor({ state: "hidden" });
    await menu();
    await swipe(page, [[[360, 294]], [[100, 294]]]);
    await until("both volumes", async () => /"Effects":0/.test(await saved()));
    assert.match(await saved(), /"Music":1/);
    await swipe(page, [[[320, 234]]]);
    await until("the level", async () => patch(await picture(page), DAYLIGHT)?.top === 70);
  }));
