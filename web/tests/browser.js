// Serves the built site from a sub-path on the loopback address, and drives it in Chromium.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const DIST = fileURLToPath(new URL("../../dist", import.meta.url));
const SCREENSHOTS = fileURLToPath(new URL("../screenshots", import.meta.url));
const SUB_PATH = "/some/folder/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".svg": "image/svg+xml" };
/** Generous, because graphics are emulated and the machine may be busy. */
const PATIENCE_MS = 60_000;

export const generationOf = (rle) => Number(rle.match(/Gen=(\d+)/)?.[1] ?? 0);

export async function startSite() {
  let secondHalf;
  const server = createServer(async (request, response) => {
    const name = request.url === SUB_PATH ? "index.html" : basename(request.url);
    const exists = request.url.startsWith(SUB_PATH) && existsSync(join(DIST, name));
    response.writeHead(exists ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" });
    const body = exists ? readFileSync(join(DIST, name)) : Buffer.alloc(0);
    const half = Math.floor(body.length / 2);
    response.write(body.subarray(0, half));
    if (extname(name) === ".wasm") await secondHalf;
    response.end(body.subarray(half));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath,
    args: [
      ...["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"],
      ...["--disable-component-update", "--disable-sync", "--disable-quic", "--no-first-run"],
    ],
  });
  const address = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  return {
    address,
    async tab(options = {}) {
      const permissions = ["clipboard-read", "clipboard-write"];
      const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, permissions, ...options });
      context.setDefaultTimeout(PATIENCE_MS);
      // The canvas has no elements to find controls by, so the app lists them here.
      await context.addInitScript(() => (globalThis.lifescopeControls = []));
      return new Tab(await context.newPage(), address);
    },
    /** Returns the function that lets the rest through. */
    holdDownloadHalfway() {
      let finish;
      secondHalf = new Promise((resolve) => (finish = resolve));
      return finish;
    },
    async stop() {
      await browser.close();
      server.close();
      server.closeAllConnections();
    },
  };
}

export async function eventually(what, attempt) {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; ) {
    const result = await attempt();
    if (result) return result;
    await new Promise((wake) => setTimeout(wake, 100));
  }
  assert.fail(`never saw that ${what}`);
}

class Tab {
  /** Console errors, exceptions, and requests that leave the site. */
  problems = [];

  constructor(page, address) {
    Object.assign(this, { page, address });
    page.on("console", (message) => message.type() === "error" && this.problems.push(message.text()));
    page.on("pageerror", (error) => this.problems.push(String(error)));
    page.on("request", (request) => {
      if (!request.url().replace(/^blob:.*/, address).startsWith(address)) this.problems.push(request.url());
    });
  }

  async open(fragment = "") {
    await this.page.goto(this.address + fragment);
    await this.page.waitForSelector("#cover", { state: "hidden" });
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector("#cover", { state: "hidden" });
  }

  /** Another page of the same browser, which shares its storage. */
  async beside() {
    return new Tab(await this.page.context().newPage(), this.address);
  }

  async close() {
    await this.page.context().close();
    assert.deepEqual(this.problems, []);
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

  /** The generations of the worlds that are stored. */
  async storedGenerations() {
    return this.page.evaluate(async () => {
      const generations = [];
      const note = (name, bytes) => name.startsWith("world-") && generations.push(JSON.parse(new TextDecoder().decode(bytes)).content.generation);
      await new Promise((done) => globalThis.lifescopeStorage.read("", ".json", note, done));
      return generations;
    });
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

  async tap(label) {
    await this.page.touchscreen.tap(...(await this.middleOf(label)));
    await this.frames(6);
  }

  /** Each step lists where the fingers are. They lift after the last. */
  async touch(...steps) {
    this.devTools ??= await this.page.context().newCDPSession(this.page);
    let down = 0;
    for (const fingers of [...steps, []]) {
      const type = fingers.length > down ? "touchStart" : fingers.length ? "touchMove" : "touchEnd";
      await this.devTools.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
      await this.frames(2);
      down = fingers.length;
    }
    await this.frames();
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press("Control+v");
  }

  /** What `action` puts on the clipboard. By default, the world as RLE. */
  async copied(action = () => this.press("Control+c")) {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await action();
    return eventually("something is copied", () => this.page.evaluate(() => navigator.clipboard.readText()));
  }

  /** Waits until the screen passes a test, and keeps it in web/screenshots for people to look at. */
  async sees(what, holds) {
    mkdirSync(SCREENSHOTS, { recursive: true });
    return eventually(what, async () => {
      const file = await this.page.screenshot();
      writeFileSync(join(SCREENSHOTS, `${what.replaceAll(/\W+/g, "-")}.png`), file);
      const screen = new Screen(PNG.sync.read(file), this.page.viewportSize());
      return holds(screen) && screen;
    });
  }
}

/** Positions are in CSS pixels. Colours are the default theme's. */
class Screen {
  constructor(png, size) {
    Object.assign(this, { png, size, ratio: png.width / size.width });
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
    for (let y = Math.round(80 * ratio); y < (size.height - (size.width < 700 ? 240 : 190)) * ratio; y++) {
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
    return cells;
  }

  /** Whether the live cells are exactly these, counted in steps of `pitch` from `origin`. */
  shows(origin, pitch, steps) {
    const cells = this.cells();
    const isShown = ([x, y]) => cells.some((cell) => Math.hypot(cell.x - origin.x - x * pitch, cell.y - origin.y - y * pitch) < 2.5);
    return cells.length === steps.length && steps.every(isShown);
  }
}
