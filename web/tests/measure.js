// Prints the figures in docs/web.md. Run `trunk build` first, on a quiet machine.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST, startSite } from "./browser.js";

/** `STEPPING_PER_FRAME` in src/app/simulation.rs. */
const STEPPING_MS_PER_FRAME = 11;

const files = readdirSync(DIST).map((name) => readFileSync(join(DIST, name)));
const megabytes = (sizes) => (sizes.reduce((sum, size) => sum + size) / 1e6).toFixed(2);
console.log(`${megabytes(files.map((file) => file.length))} MB, ${megabytes(files.map((file) => gzipSync(file).length))} MB gzipped`);

const site = await startSite();
const tab = await (await site.tab()).open("#block");
const firstFrame = await tab.page.evaluate(() => performance.getEntriesByName("first frame")[0].startTime);
console.log(`first frame after ${(firstFrame / 1000).toFixed(1)} s`);

// The 2048 x 2048 soup of the Random panel, at top speed.
await tab.press("n");
await tab.click(1160, 222);
await tab.click(1180, 318);
await tab.click(842, 692);
await tab.press("Escape");
const saved = async () => (await Promise.all([tab.page.waitForEvent("download"), tab.press("Control+s")]))[0];
await (await saved()).saveAs("screenshots/soup.rle");
await tab.page.keyboard.press("Enter");
const frames = 60;
const gaps = await tab.page.evaluate(async (count) => {
  const times = [];
  while (times.length <= count) times.push(await new Promise(requestAnimationFrame));
  document.getElementById("world").dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", code: "Enter" }));
  return times.slice(1).map((time, index) => time - times[index]);
}, frames);
await tab.frames();
const generations = Number(readFileSync(await (await saved()).path(), "utf8").match(/Gen=(\d+)/)[1]);
console.log(`${generations} generations in ${frames} frames; the longest frame took ${Math.max(...gaps).toFixed(0)} ms`);
console.log(`${Math.round((1000 * generations) / (frames * STEPPING_MS_PER_FRAME))} generations a second of stepping time`);
console.log(`compare with: lifescope run web/screenshots/soup.rle --gens ${generations} --engine tiles`);
await tab.close();
await site.stop();
