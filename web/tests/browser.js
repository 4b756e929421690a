// Drives the built site in Chromium, or in the engine that $ENGINE names: firefox or webkit.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, writeFileSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { startServer } from "./server.js";
import { newPage } from "./webdriver.js";

export const ENGINE = process.env.ENGINE ?? "chromium";
/** For a test that needs more than WebDriver can do. */
export const CHROMIUM_ONLY = { skip: ENGINE !== "chromium" };
const SCREENSHOTS = fileURLToPath(new URL(`../screenshots/${ENGINE}`, import.meta.url));
const DESKTOP = { width: 1280, height: 720 };
const TABS = ["Play", "Patterns", "Rules", "Random", "Explore", "File", "Settings", "Help"];
/** As long as a finger stays down. */
const TAP_MS = 80;
/** Generous, because graphics are emulated and the machine may be busy. */
const PATIENCE_MS = 60_000;

export const generationOf = (rle) => Number(rle.match(/Gen=(\d+)/)?.[1] ?? 0);

export async function startSite() {
  const site = Object.assign(await startServer(), { isViewerHeld: true });
  if (ENGINE !== "chromium") return Object.assign(site, { tab: async () => new Tab(await newPage(ENGINE, DESKTOP), site.address), stop: site.close });
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath,
    args: [
      ...["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"],
      ...["--disable-component-update", "--disable-sync", "--disable-quic", "--no-first-run"],
    ],
  });
  return Object.assign(site, {
    async tab(options = {}) {
      const context = await browser.newContext({ viewport: DESKTOP, permissions: ["clipboard-read", "clipboard-write"], ...options });
      context.setDefaultTimeout(PATIENCE_MS);
      return new Tab(await context.newPage(), site.address);
    },
    stop: () => browser.close().then(site.close),
  });
}

export async function eventually(what, attempt) {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; ) {
    const result = await attempt();
    if (result) return result;
    await sleep(100);
  }
  assert.fail(`never saw that ${what}`);
}

/** Once it has come to rest. The cells of a world that opens grow into place. */
export async function firstCell(tab, what, count) {
  let earlier;
  const isAtRest = (screen) => {
    const now = JSON.stringify(screen.cells());
    const isSame = now === earlier;
    earlier = now;
    return isSame && screen.cells().length === count;
  };
  return (await tab.sees(what, isAtRest)).cells()[0];
}

class Tab {
  /** Console errors, exceptions, and requests that leave the site. */
  problems = [];

  constructor(page, address) {
    Object.assign(this, { page, address, clipboard: page.clipboard });
    if (ENGINE !== "chromium") return;
    this.clipboard = {
      write: (text) => page.evaluate((text) => navigator.clipboard.writeText(text), text),
      read: () => page.evaluate(() => navigator.clipboard.readText()),
    };
    page.on("console", (message) => {
      // A slow start asks for the loading screen's viewer, and with no network does without it.
      const isOfViewer = message.text().includes("ERR_FAILED") && message.location().url === `${address}viewer.js`;
      if (message.type() === "error" && !isOfViewer) this.problems.push(message.text());
    });
    page.on("pageerror", (error) => this.problems.push(String(error)));
    page.on("request", (request) => {
      if (!request.url().replace(/^blob:.*/, address).startsWith(address)) this.problems.push(request.url());
    });
  }

  async open(fragment = "") {
    await this.page.goto(this.address + fragment);
    await this.started();
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  started() {
    // WebKit's driver may give an error while the page is busy starting.
    const isUncovered = () => this.page.evaluate(() => document.getElementById("cover")?.hidden).catch(() => false);
    return eventually("the app has started", isUncovered);
  }

  /** Another page of the same browser, which shares its storage. */
  async beside() {
    return new Tab(await this.page.context().newPage(), this.address);
  }

  async close() {
    const uncaught = await this.page.evaluate(() => globalThis.uncaught);
    await (this.page.context?.() ?? this.page).close();
    assert.deepEqual([...this.problems, ...uncaught], []);
  }

  /** Lets the app take in the last input, and its interface catch up. */
  async frames(count = 4) {
    for (let frame = 0; frame < count; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async press(...keys) {
    for (const chord of keys) {
      // Like a person, it holds a modifier for longer than a frame; egui only looks at them once in each.
      const held = chord.split("+");
      for (const key of held) await this.page.keyboard.down(key).then(() => held.length > 1 && this.frames(2));
      for (const key of held.toReversed()) await this.page.keyboard.up(key);
      await this.frames();
    }
  }

  /** Fills 2048 x 2048 cells from the Random panel, and chooses the top speed. */
  async fillLargeSoup() {
    await this.press("n");
    for (const label of ["2048²", "Fill"]) await this.click(label);
    const [, top, right, bottom] = (await this.find("Speed")).area;
    await this.clickAt(right - 2, (top + bottom) / 2);
    await this.sees("a large soup is filled", (screen) => screen.cells().length > 50 || screen.colour(500, 350)[1] > 60);
    await this.press("Escape");
  }

  /** What the store says of each of its worlds. */
  async storedCards() {
    return this.page.evaluate(async () => {
      const cards = [];
      const note = (name, bytes) => name.startsWith("world-") && cards.push(JSON.parse(new TextDecoder().decode(bytes)).content);
      await new Promise((done) => globalThis.lifescopeStorage.read("", (name) => name.endsWith(".json"), note, done));
      return cards;
    });
  }

  async storedGenerations() {
    return (await this.storedCards()).map((card) => card.generation);
  }

  async goTo(generation) {
    await this.press("Control+g");
    await this.frames();
    await this.page.keyboard.type(generation);
    await this.frames();
    await this.press("Enter");
  }

  /** The world's file, as Ctrl+S downloads it. */
  async saved() {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press("Control+s")]);
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
  }

  /** The control or text with this label, once it is showing and has come to rest. */
  async find(label) {
    const look = () => this.page.evaluate((label) => globalThis.lifescopeControls.find((control) => control.label === label), label);
    return eventually(`"${label}" shows`, async () => {
      const control = await look();
      await this.frames(2);
      return control && String(control.area) === String((await look())?.area) && control;
    });
  }

  /** Waits for a warning that has these words. */
  warns(words) {
    const isShown = (words) => globalThis.lifescopeControls.some(({ label }) => label.includes(words));
    return eventually(`it warns "${words}"`, () => this.page.evaluate(isShown, words));
  }

  async middleOf(label) {
    const [left, top, right, bottom] = (await this.find(label)).area;
    return [(left + right) / 2, (top + bottom) / 2];
  }

  async click(label) {
    await this.clickAt(...(await this.middleOf(label)));
  }

  async clickAt(x, y) {
    await this.page.mouse.click(x, y);
    await this.frames();
    await this.moveAway();
  }

  async drag(from, to, button = "left") {
    await this.page.mouse.move(...from);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...to);
    await this.page.mouse.up({ button });
    await this.frames();
    await this.moveAway();
  }

  /** A resting pointer names the object under it, and the name would be taken for cells. */
  async moveAway() {
    await this.page.mouse.move(550, 5);
  }

  /** Swipes a sheet up first, if the control is below its edge. */
  async tap(label) {
    const { width, height } = this.page.viewportSize();
    const [x, bottom] = width > height ? [width - 100, height - 30] : [width - 30, height - 190];
    const isInSheet = (await this.page.evaluate(() => globalThis.lifescopeControls)).some(({ label, is_selected }) => is_selected && TABS.includes(label));
    while (isInSheet && !TABS.includes(label) && (await this.middleOf(label))[1] > bottom) {
      await this.touch(...[0, 60, 120, 120, 120].map((up) => [[x, bottom - 20 - up]]));
    }
    await this.tapAt(...(await this.middleOf(label)));
  }

  async tapAt(x, y) {
    await Promise.all([this.fingers([[x, y]]), sleep(TAP_MS).then(() => this.fingers([]))]);
    await this.frames(6);
  }

  /** Replaces what a field holds, as with the on-screen keyboard. */
  async type(label, text, screenshot) {
    await this.tap(label);
    await this.page.waitForSelector("#typing input:focus");
    await this.page.getByLabel(label).first().fill(text);
    await this.frames();
    if (screenshot) await this.shot(screenshot);
    await this.page.getByRole("button", { name: "Done", exact: true }).tap();
    await this.page.waitForSelector("#typing", { state: "hidden" });
  }

  /** Puts the fingers there, and lifts any others. */
  async fingers(places) {
    const type = places.length > (this.fingersDown ?? 0) ? "touchStart" : places.length ? "touchMove" : "touchEnd";
    this.fingersDown = places.length;
    this.devTools ??= this.page.context().newCDPSession(this.page);
    await (await this.devTools).send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
  }

  /** Each step lists where the fingers are. They lift after the last. */
  async touch(...steps) {
    for (const places of [...steps, []]) await this.fingers(places).then(() => this.frames(2));
    await this.frames();
  }

  dropFile(name, text) {
    return this.page.evaluate(
      ([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      [name, text],
    );
  }

  /** Drops a pattern's file on the page, and waits until it is shown. */
  async drop(name, text) {
    await this.dropFile(`${name}.rle`, text);
    await eventually(`${name} opens`, () => this.page.evaluate((name) => document.title.startsWith(name), name));
  }

  /** Waits for another world to open. A copy that is asked for before then is of the old one. */
  opens(what, isItsTitle) {
    return eventually(what, async () => isItsTitle(await this.page.evaluate(() => document.title)));
  }

  /** The page's workers of one kind: "owner", "job" or "search". */
  async workers(kind) {
    const all = this.page.workers();
    const names = await Promise.all(all.map((worker) => worker.evaluate(() => self.name).catch(() => "")));
    return all.filter((_, index) => names[index] === kind);
  }

  /** Waits until the store has a world with this population, at this generation. */
  stored(population, generation = 0) {
    const isIt = (card) => card.population === String(population) && card.generation === String(generation);
    return eventually("it is stored", async () => (await this.storedCards()).some(isIt));
  }

  async paste(text) {
    await this.clipboard.write(text);
    await this.press("Control+v");
  }

  /** What `action` puts on the clipboard. By default, the world as RLE. */
  async copied(action = () => this.press("Control+c")) {
    await this.clipboard.write("");
    await action();
    return eventually("something is copied", () => this.confirmIfAsked().then(() => this.clipboard.read()));
  }

  /** WebKit counts a gesture for a second. With graphics in software a copy can take longer, and the page then asks. */
  async confirmIfAsked() {
    const middle = await this.page.evaluate(() => {
      const box = document.querySelector("#prompt[open] [value=yes]")?.getBoundingClientRect();
      return box && [box.x + box.width / 2, box.y + box.height / 2];
    });
    if (middle) await this.clickAt(...middle);
  }

  /** Keeps the screen in web/screenshots, for people to look at. */
  async shot(what) {
    const file = await this.page.screenshot();
    mkdirSync(SCREENSHOTS, { recursive: true });
    writeFileSync(join(SCREENSHOTS, `${what.replaceAll(/\W+/g, "-")}.png`), file);
    const controls = await this.page.evaluate(() => globalThis.lifescopeControls ?? []);
    return new Screen(PNG.sync.read(file), this.page.viewportSize(), controls);
  }

  /** Waits until the screen passes a test. */
  async sees(what, holds) {
    return eventually(what, async () => {
      const screen = await this.shot(what);
      return holds(screen) && screen;
    });
  }
}

/** Positions are in CSS pixels. Colours are the default theme's. */
class Screen {
  constructor(png, size, controls) {
    Object.assign(this, { png, size, controls, ratio: png.width / size.width });
  }

  isOnControl({ x, y }) {
    return this.controls.some(({ area: [left, top, right, bottom] }) => bottom - top < 200 && left <= x && x <= right && top <= y && y <= bottom);
  }

  colour(x, y) {
    const at = 4 * (Math.round(y * this.ratio) * this.png.width + Math.round(x * this.ratio));
    return [...this.png.data.subarray(at, at + 3)];
  }

  isCard(x, y) {
    return this.colour(x, y).every((channel, index) => Math.abs(channel - [0x16, 0x1d, 0x29][index]) <= 2);
  }

  /** Whether orange text stands in the lower half of the screen. */
  hasWarning() {
    const { data } = this.png;
    for (let at = 4 * Math.floor(data.length / 8); at < data.length; at += 4) {
      if (data[at] > 200 && data[at + 2] < 130) return true;
    }
    return false;
  }

  /** The connected bright patches clear of the interface, in reading order: when near, the live cells. */
  cells() {
    const { png, ratio, size } = this;
    const unseen = new Set();
    for (let y = Math.round((size.width < 700 ? 110 : 80) * ratio); y < (size.height - (size.width < 700 ? 240 : 190)) * ratio; y++) {
      for (let x = Math.round(70 * ratio); x < png.width; x++) {
        const at = y * png.width + x;
        if (png.data[4 * at + 1] > 125 || png.data[4 * at + 2] > 125) unseen.add(at);
      }
    }
    const cells = [];
    for (const first of unseen) {
      const patch = [first];
      unseen.delete(first);
      for (const at of patch) patch.push(...[at - 1, at + 1, at - png.width, at + png.width].filter((next) => unseen.delete(next)));
      const mean = (of) => patch.reduce((sum, at) => sum + of(at), 0) / patch.length / ratio;
      cells.push({ x: mean((at) => at % png.width), y: mean((at) => Math.floor(at / png.width)) });
    }
    return cells.filter((cell) => !this.isOnControl(cell));
  }

  /** Whether the live cells are exactly these, counted in steps of `pitch` from `origin`. */
  shows(origin, pitch, steps) {
    const cells = this.cells();
    const isShown = ([x, y]) => cells.some((cell) => Math.hypot(cell.x - origin.x - x * pitch, cell.y - origin.y - y * pitch) < 2.5);
    return cells.length === steps.length && steps.every(isShown);
  }
}
