// The built site in a real browser, with real input. Run `trunk build` first.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { CHROMIUM_ONLY, eventually, firstCell, generationOf, startSite } from "./browser.js";

const ACROSS = [[-1, 0], [0, 0], [1, 0]];
const DOWN = [[0, -1], [0, 0], [0, 1]];
const GLIDER = [[0, 0], [1, 1], [-1, 2], [0, 2], [1, 2]];
/** Anything small is fitted at this many pixels a cell. */
const PITCH = 32;
/** Generations a second. */
const DEFAULT_RATE = 12;

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

test("draw, step, pan and zoom", async () => {
  const tab = await (await site.tab()).open("#block");
  const { x, y } = await firstCell(tab, "a link to a preset opens it", 4);
  await tab.click("Clear the world");
  await tab.drag([x - PITCH, y], [x + PITCH, y]);
  await tab.sees("one stroke draws a blinker", (screen) => screen.shows({ x, y }, PITCH, ACROSS));
  await tab.press("Space");
  await tab.sees("Space steps it", (screen) => screen.shows({ x, y }, PITCH, DOWN));
  await tab.drag([900, 400], [800, 360], "right");
  const middle = { x: x - 100, y: y - 40 };
  await tab.sees("a right drag pans", (screen) => screen.shows(middle, PITCH, DOWN));
  await tab.press("[");
  await tab.sees("a key zooms out", (screen) => screen.cells().length === 3 && screen.shows(screen.cells()[1], PITCH / 2, DOWN));
  await tab.close();
});

test("wheels and touchpads zoom alike", CHROMIUM_ONLY, async () => {
  const tab = await (await site.tab()).open("#blinker");
  await tab.press("Space");
  const middle = (await tab.sees("the blinker stands", (screen) => screen.shows(screen.cells()[1], PITCH, DOWN))).cells()[1];
  await tab.page.mouse.move(middle.x, middle.y);
  await tab.page.mouse.wheel(0, 100);
  await tab.frames();
  await tab.page.mouse.wheel(0, 120);
  await tab.moveAway();
  await tab.sees("two notches halve the scale", (screen) => screen.shows(middle, PITCH / 2, DOWN));
  await tab.page.mouse.move(middle.x, middle.y);
  for (let event = 0; event < 10; event++) await tab.page.mouse.wheel(0, -10);
  await tab.moveAway();
  await tab.sees("a touchpad is gentle", (screen) => screen.shows(middle, PITCH / Math.SQRT2, DOWN));
  await tab.close();
});

test("patterns come and go by clipboard, picker, drop and download", CHROMIUM_ONLY, async () => {
  const tab = await (await site.tab()).open();
  await tab.sees("the first visit is alive", (screen) => screen.cells().length > 50);
  await tab.click("Clear the world");
  await tab.paste("#N <img src=x onerror=alert(1)>\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!");
  await tab.sees("pasted RLE opens", (screen) => screen.cells().length === 5 && screen.shows(screen.cells()[0], PITCH, GLIDER));
  const rle = await tab.copied();
  assert.match(rle, /<img src=x.*rule = B36\/S23\nbo\$2bo\$3o!/s);
  assert.equal(await tab.page.locator("img").count(), 0);

  await tab.paste("no pattern here");
  await tab.sees("bad text gets a message and the world stays", (screen) => screen.hasWarning() && screen.cells().length === 5);
  assert.deepEqual(await tab.saved(), { name: "img-src-x-onerror-alert-1.rle", text: rle });

  const [picker] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press("Control+o")]);
  await picker.setFiles({ name: "row.cells", mimeType: "text/plain", buffer: Buffer.from("!\nOOOOOOO\n") });
  await firstCell(tab, "a picked file opens", 7);
  await tab.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["2o$2o!"], "dropped.rle"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await firstCell(tab, "a dropped file opens", 4);
  await tab.close();
});

test("a shared link shows the same world and view", async () => {
  const sender = await (await site.tab()).open("#block");
  await sender.click("Clear the world");
  await sender.paste("x = 3, y = 3, rule = B36/S23:T12,9\nbo$2bo$3o!");
  await sender.press("Space", "Space", "Space", "Space");
  const fitted = await sender.sees("the sender has a glider", (screen) => screen.cells().length === 6);
  await sender.drag([900, 400], [777, 380], "right");
  const moved = fitted.cells().map(({ x, y }) => [x - 123, y - 20]);
  const [rle, link] = [await sender.copied(), await sender.copied(() => sender.press("k"))];
  await sender.close();

  assert.ok(link.startsWith(`${site.address}#v1.`) && rle.includes("Gen=4"));
  const fragment = link.slice(site.address.length);
  const receiver = await (await site.tab()).open(fragment);
  await receiver.sees("the receiver has the same view", (screen) => screen.shows({ x: 0, y: 0 }, 1, moved));
  assert.equal(await receiver.copied(), rle);
  await receiver.page.evaluate(() => (location.hash = "#beehive"));
  await receiver.opens("a changed address opens", (title) => title.startsWith("Beehive"));
  assert.match(await receiver.copied(), /Beehive/);
  await receiver.paste(fragment);
  await receiver.opens("a pasted link opens", (title) => !title.startsWith("Beehive"));
  assert.equal(await receiver.copied(), rle);
  await receiver.close();

  const unlucky = await (await site.tab()).open(fragment.slice(0, -9));
  await unlucky.sees("a damaged link gives a message", (screen) => screen.hasWarning() && screen.cells().length === 0);
  await unlucky.clickAt(600, 300);
  await firstCell(unlucky, "the app works after a damaged link", 1);
  await unlucky.close();
});

test("select, copy, paste, undo, stamp, scrub, and come back after a reload", async () => {
  const gliders = (...corners) => corners.flatMap(([left, top]) => GLIDER.map(([x, y]) => [left + x, top + y]));
  const tab = await (await site.tab()).open("#glider");
  const top = await firstCell(tab, "the glider is there to select", 5);
  await tab.press("s");
  await tab.drag([top.x - 64, top.y - 32], [top.x + 64, top.y + 96]);
  assert.match(await tab.copied(), /\nbo\$2bo\$3o!/);
  await tab.press("Control+v");
  await tab.find("Click to place");
  await tab.clickAt(top.x - 8 * PITCH, top.y + PITCH);
  await tab.sees("a paste is placed", (screen) => screen.shows(top, PITCH, gliders([0, 0], [-8, 0])));
  await tab.press("Control+z");
  await tab.sees("undo takes the paste back", (screen) => screen.shows(top, PITCH, GLIDER));

  await tab.press("p");
  await tab.click("Search the patterns");
  await tab.page.keyboard.type("blinker");
  await tab.click("Blinker");
  await tab.press("p");
  await tab.clickAt(top.x - 8 * PITCH, top.y);
  await tab.press("Escape", ...Array(8).fill("Space"));
  await tab.click("Timeline");
  const halfway = [...gliders([1, 1]), ...ACROSS.map(([x, y]) => [x - 8, y])];
  await tab.sees("the timeline goes back with the stamp", (screen) => screen.shows(top, PITCH, halfway));
  await eventually("it is saved", async () => (await tab.storedGenerations()).includes("4"));
  await tab.page.reload();
  await tab.sees("the work comes back after a reload", (screen) => screen.shows(top, PITCH, halfway));
  await tab.close();
});

test("a glider is crisp after 2^60 generations, and an edit lands beside it", async () => {
  const tab = await (await site.tab()).open("#glider");
  await tab.goTo("2^60");
  await eventually("the jump ends", async () => (await tab.copied()).includes(`Gen=${2n ** 60n}`));
  await tab.press("f");
  const top = await firstCell(tab, "the far glider is fitted", 5);
  await tab.clickAt(top.x + 4 * PITCH, top.y);
  await tab.sees("a far edit lands where it was clicked", (screen) => screen.shows(top, PITCH, [...GLIDER, [4, 0]]));
  assert.ok((await tab.copied()).includes(`Pos=${2n ** 58n},${2n ** 58n} `));
  await tab.close();
});

test("the first click or tap after a long wait counts", CHROMIUM_ONLY, async () => {
  const tab = await (await site.tab({ hasTouch: true })).open("#blinker");
  const place = await tab.middleOf("One generation");
  await tab.page.mouse.move(...place);
  await tab.page.waitForTimeout(6000);
  await tab.page.mouse.click(...place, { delay: 300 });
  await tab.find("Generation 1");
  await tab.page.waitForTimeout(6000);
  await tab.touch([place], [place]);
  await tab.find("Generation 2");
  await tab.close();
});

test("a cut that the browser does not allow clears nothing", CHROMIUM_ONLY, async () => {
  const tab = await (await site.tab()).open("#glider");
  await tab.page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error("denied"));
    document.execCommand = () => false;
  });
  await tab.press("Control+a", "Control+x");
  await tab.sees("the cut is refused", (screen) => screen.hasWarning());
  await tab.find("Population 5");
  await tab.close();
});

test("full storage is marked until a retry works", CHROMIUM_ONLY, async () => {
  const tab = await site.tab();
  await tab.page.addInitScript(() => {
    globalThis.realPut = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await tab.open("#block");
  await tab.sees("full storage is reported", (screen) => screen.hasWarning() && screen.cells().length === 4);
  await tab.page.waitForTimeout(3000);
  await tab.find("Not saved");
  await tab.page.evaluate(() => void (IDBObjectStore.prototype.put = globalThis.realPut));
  await tab.find("Saved automatically");
  assert.deepEqual(await tab.storedGenerations(), ["0"]);
  await tab.close();
});

test("a reload keeps a link's run and a stroke, and two pages each keep their own", CHROMIUM_ONLY, async () => {
  const first = await (await site.tab()).open("#glider");
  await first.press(...Array(4).fill("Space"));
  await first.stored(5, 4);
  await first.reload();
  assert.deepEqual([generationOf(await first.copied()), await first.page.title()], [4, "Glider - Lifescope"]);
  const top = await firstCell(first, "the glider is back", 5);
  await first.page.mouse.click(top.x - 6 * PITCH, top.y);
  await first.stored(6, 4);
  await first.reload();
  await firstCell(first, "the stroke is back", 6);

  const second = await first.beside().then((tab) => tab.open());
  await firstCell(second, "a second page shows the same world", 6);
  await second.drag([top.x - 9 * PITCH, top.y + 3 * PITCH], [top.x - 7 * PITCH, top.y + 3 * PITCH]);
  await first.page.bringToFront();
  await first.clickAt(top.x + 6 * PITCH, top.y);
  for (const [tab, count] of [[second, 9], [first, 7]]) {
    await tab.page.bringToFront();
    await tab.stored(count, 4);
    await tab.reload();
    await tab.moveAway();
    await firstCell(tab, `a page has its own ${count} cells after a reload`, count);
  }
  await first.close();
});

test("dropped files each get a tab, and the gallery goes to another browser as a zip", CHROMIUM_ONLY, async () => {
  const tab = await (await site.tab()).open("#block");
  await tab.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    for (const [text, name] of [["3o!", "Строка.rle"], ["5o!", "銀河グライダー Γράμμα.rle"]]) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await tab.find("Tab: 銀河グライダー Γράμμα");
  await tab.click("Tab: Строка");
  await tab.press("z");
  await tab.find("2 worlds");
  await tab.sees("the gallery shows beside the row", (screen) => screen.cells().length >= 3);
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.click("Export all…")]);
  const buffer = readFileSync(await download.path());
  await tab.close();

  const other = await (await site.tab()).open("#block");
  const [picker] = await Promise.all([other.page.waitForEvent("filechooser"), other.press("Control+o")]);
  await picker.setFiles({ name: "backup.zip", mimeType: "application/zip", buffer });
  await other.find("Imported 3 worlds.");
  await other.click("Строка");
  await firstCell(other, "an imported world opens", 3);
  await other.close();
});

test("the page answers at top speed on a large soup, which is too large for a link", CHROMIUM_ONLY, async () => {
  const tab = await (await site.tab()).open("#block");
  await tab.fillLargeSoup();
  await tab.press("k");
  await tab.sees("a large pattern offers a file instead of a link", (screen) => screen.hasWarning());
  await tab.press("Escape", "Enter");
  await tab.frames(20);
  await tab.press("h");
  await tab.find("The Game of Life");
  await tab.press("Enter");
  const { text } = await tab.saved();
  assert.ok(generationOf(text) > 20 && Number(text.match(/^x = (\d+)/m)[1]) >= 2048, text.slice(0, 200));
  await tab.close();
});

test("time spent in a hidden tab is not made up for", async () => {
  const tab = await (await site.tab()).open("#blinker");
  const start = Date.now();
  await tab.press("Enter");
  // A hidden tab gets no frames, so all that the app sees of it is a leap of the clock.
  await tab.page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 3_600_000;
  });
  await tab.frames(20);
  await tab.press("Enter");
  const mostDue = 2 + (DEFAULT_RATE * (Date.now() - start)) / 1000;
  const generation = generationOf(await tab.copied());
  assert.ok(generation > 1 && generation <= mostDue, `${generation} generations, of ${mostDue} due`);
  await tab.close();
});

test("a text field takes typing and pasting, and cropping asks first", async () => {
  const tab = await (await site.tab()).open("#pulsar");
  await tab.press("u");
  await tab.click("Editor");
  await tab.click("Rule");
  await tab.press("Control+a");
  await tab.paste("B36/S23:T5,");
  await tab.press("5", "Enter");
  await tab.click("Crop");
  assert.match(await tab.copied(), /rule = B36\/S23:T5,5/);
  await tab.close();
});

test("the canvas follows the window and any pixel ratio", CHROMIUM_ONLY, async () => {
  const tab = await (await site.tab({ viewport: { width: 420, height: 600 }, deviceScaleFactor: 3.5 })).open("#glider");
  await tab.click("Close the card");
  for (const [width, height] of [[420, 600], [760, 560]]) {
    await tab.page.setViewportSize({ width, height });
    await tab.press("f");
    await tab.sees(`ratio 3.5 at ${width} wide`, (screen) => {
      const cells = screen.cells();
      return cells.length === 5 && screen.shows(cells[0], PITCH, GLIDER) && screen.isCard(width - 15, 38);
    });
    assert.deepEqual(await tab.page.$eval("#world", (canvas) => [canvas.width, canvas.height]), [3.5 * width, 3.5 * height]);
  }
  await tab.close();
});

test("a bar fills while the app arrives", CHROMIUM_ONLY, async () => {
  const tab = await site.tab();
  const finishDownload = site.holdDownloadHalfway();
  await tab.page.goto(site.address, { waitUntil: "commit" });
  await tab.page.waitForFunction(() => Math.abs(document.querySelector("progress")?.value - 0.5) < 0.01);
  await tab.sees("the bar is half full", (screen) => screen.cells().some(({ x, y }) => Math.abs(x - 580) < 3 && y > 360));
  finishDownload();
  await tab.page.waitForSelector("#cover", { state: "hidden" });
  await tab.close();
});

test("a failed download gets an explanation", CHROMIUM_ONLY, async () => {
  const tab = await site.tab();
  await tab.page.route("**/*.wasm", (route) => route.abort());
  await tab.page.goto(site.address);
  await tab.page.getByText("could not be loaded").waitFor();
  await tab.page.context().close();
});

for (const [missing, takeAway] of [
  ["WebGL2", () => (HTMLCanvasElement.prototype.getContext = () => null)],
  ["Web Workers", () => delete globalThis.Worker],
  ["SIMD", () => (WebAssembly.validate = () => false)],
]) {
  test(`a browser without ${missing} gets an explanation`, CHROMIUM_ONLY, async () => {
    const tab = await site.tab();
    await tab.page.addInitScript(takeAway);
    await tab.page.goto(site.address);
    await tab.page.getByText(missing).waitFor();
    await tab.sees(`no ${missing} is explained`, (screen) => screen.cells().length > 10);
    await tab.page.context().close();
  });
}

test("two gliders are made to leave a block, with no trial run", async () => {
  const tab = await (await site.tab()).open("#glider");
  const { x, y } = await firstCell(tab, "the glider opens", 5);
  await tab.paste("x = 3, y = 3\nbo$o$3o!");
  await tab.page.mouse.move(x + 14 * PITCH, y);
  await tab.find("Make it work");
  await tab.press("Shift+Enter");
  await tab.find("a block");
  await tab.sees("the results of a meeting are listed", (screen) => screen.cells().length >= 5);
  await tab.click("a block");
  await tab.goTo("200");
  await tab.find("Population 4");
  await tab.close();
});

test("a spaceship is found in a rule with no presets, placed, and its soup opened", async () => {
  const tab = await (await site.tab()).open("#block");
  await tab.click("Clear the world");
  await tab.press("u");
  await tab.click("Editor");
  await tab.click("Rule");
  await tab.press("Control+a");
  await tab.paste("B36/S125");
  await tab.press("Enter");
  await tab.find("Settles");
  await tab.click("Patterns");
  const isShip = () => globalThis.lifescopeControls.find(({ label }) => /^Spaceship.*c\/8 diagonal/.test(label))?.label;
  const ship = await eventually("a spaceship is found", () => tab.page.evaluate(isShip));
  await tab.click("Pause");
  await tab.click(ship);
  await tab.clickAt(400, 300);
  await tab.find(`Population ${ship.match(/\d+/)[0]}`);
  await tab.shot("a find is placed");
  await tab.click(`Soup of ${ship}`);
  await tab.opens("its soup opens", (title) => title.startsWith("Soup"));
  assert.match(await tab.copied(), /#N Soup [\d,]+ of B36\/S125/);
  await tab.close();
});
