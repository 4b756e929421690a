// The page's Web Workers: how many there are, and what happens when one is busy or dies.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { CHROMIUM_ONLY, eventually, firstCell, startSite } from "./browser.js";

const SMALL = { viewport: { width: 900, height: 600 } };
const PITCH = 32;

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const hasWorkers = (tab, kind, count) => eventually(`there are ${count} workers`, async () => (await tab.workers(kind)).length === count);

test("a world comes back with a message when its worker ends or throws", CHROMIUM_ONLY, async () => {
  const tab = await (await site.tab(SMALL)).open("#block");
  const { x, y } = await firstCell(tab, "the block opens", 4);
  const runOutOfMemory = () => void setTimeout(() => new WebAssembly.Memory({ initial: 1, maximum: 1 }).grow(1));
  for (const [index, die] of [() => close(), runOutOfMemory].entries()) {
    const population = 5 + index;
    await tab.clickAt(x - (3 + 2 * index) * PITCH, y);
    await tab.stored(population);
    const [worker] = await tab.workers("owner");
    await Promise.all([worker.waitForEvent("close"), worker.evaluate(die).catch(() => {})]);
    await tab.warns("for lack of memory, and is back as it was last saved");
    await tab.find(`Population ${population}`);
  }

  // The worker that packs the saves can die too.
  for (const worker of await tab.workers("job")) await worker.evaluate(() => close()).catch(() => {});
  await tab.clickAt(x + 4 * PITCH, y);
  await tab.stored(7);
  // Chromium reports what a worker has thrown, though the page has dealt with it.
  tab.problems = tab.problems.filter((problem) => !problem.includes("Memory.grow"));
  await tab.close();
});

test("a tab whose world kills the worker that reads it says so, and what is then drawn is saved", CHROMIUM_ONLY, async () => {
  const tab = await (await site.tab({ ...SMALL, serviceWorkers: "block" })).open("#block");
  await tab.clickAt(700, 300);
  await tab.stored(5);
  await tab.page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    let hasFailed = false;
    Worker.prototype.postMessage = function (message, transfer) {
      this.kind ??= message.kind;
      if (hasFailed || this.kind !== "job" || !message.bytes) return post.call(this, message, transfer);
      hasFailed = true;
      setTimeout(() => this.onerror(new ErrorEvent("error", { message: "out of memory" })), 3000);
    };
  });
  await tab.reload();
  await tab.warns("for lack of memory");
  await tab.clickAt(700, 300);
  await tab.stored(1);
  await tab.stored(5);
  await tab.close();
});

test("a stroke shows and the panels open while the worker answers nothing", CHROMIUM_ONLY, async () => {
  const tab = await (await site.tab(SMALL)).open("#block");
  const { x, y } = await firstCell(tab, "the block opens", 4);
  const [worker] = await tab.workers("owner");
  await worker.evaluate(() => {
    const [post, held] = [postMessage, []];
    self.postMessage = (...parts) => held.push(parts);
    self.release = () => {
      self.postMessage = post;
      for (const parts of held) postMessage(...parts);
    };
  });
  await tab.drag([x - 6 * PITCH, y], [x - 4 * PITCH, y]);
  await firstCell(tab, "a stroke shows before the worker has answered", 7);
  await tab.find("Population 4");
  assert.ok(await tab.page.evaluate(() => globalThis.lifescopeStorage.hasUnsavedWork()), "leaving now would ask first");
  await tab.press("h");
  await tab.find("The Game of Life");
  await worker.evaluate(() => self.release());
  await tab.find("Population 7");
  await tab.close();
});

test("tabs share a few workers, a closed tab's worker ends, and the search has every core but one", CHROMIUM_ONLY, async () => {
  const tab = await site.tab(SMALL);
  await tab.page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }));
  await tab.open("#block");
  const dropInNewTab = async (name, text) => {
    await tab.click("New tab");
    await tab.drop(name, text);
  };
  await tab.clickAt(700, 300);
  await tab.drop("Second", "5o!");
  await hasWorkers(tab, "owner", 2);
  await tab.click("Close Second");
  await hasWorkers(tab, "owner", 1);

  await tab.drop("Third", "3o!");
  for (const length of [7, 8, 9, 10]) await dropInNewTab(`Row ${length}`, `x = ${length}, y = 1, rule = B36/S23\n${length}o!`);
  await tab.find("Population 10");
  await hasWorkers(tab, "owner", 4);
  await tab.press("p");
  await hasWorkers(tab, "search", 2);
  await tab.click("Pause");
  await tab.close();
});

test("the linked pattern plays while the app downloads, and the app goes on from there", CHROMIUM_ONLY, async (context) => {
  const sender = await (await site.tab(SMALL)).open("#glider");
  const link = await sender.copied(() => sender.press("k"));
  const snippet = await sender.copied(() => sender.click("Copy HTML"));
  await sender.shot("the card offers a snippet");
  await sender.close();

  site.isViewerHeld = false;
  context.after(() => (site.isViewerHeld = true));
  const tab = await site.tab(SMALL);
  const finishDownload = site.holdDownloadHalfway();
  await tab.page.goto(link, { waitUntil: "commit" });
  await tab.page.waitForFunction(() => document.querySelector("life-scope")?.generation >= 8);
  await tab.shot("the loading screen");
  await tab.page.evaluate(() => (globalThis.viewer = document.querySelector("life-scope")));
  finishDownload();
  await tab.started();
  const reached = Number(await tab.page.evaluate(() => globalThis.viewer.generation));
  const shown = () => Number(globalThis.lifescopeControls.find(({ label }) => label.startsWith("Generation")).label.replace(/\D/g, ""));
  await tab.frames();
  const first = await tab.page.evaluate(shown);
  assert.ok(first >= reached && reached >= 8, `${first} after ${reached}`);
  await eventually("it runs on", async () => (await tab.page.evaluate(shown)) > first);
  assert.equal(await tab.page.locator("life-scope").count(), 0);
  await tab.close();

  const read = site.read;
  context.after(() => (site.read = read));
  site.read = (name) => (name === "blog.html" ? `<!doctype html><link rel="icon" href="data:,">${snippet}` : read(name));
  const reader = await site.tab(SMALL);
  await reader.page.goto(`${site.address}blog.html`);
  await reader.page.waitForFunction(() => document.querySelector("life-scope").generation > 0);
  assert.equal(await reader.page.locator("life-scope").evaluate((viewer) => viewer.population), "5");
  await reader.page.context().close();
});
