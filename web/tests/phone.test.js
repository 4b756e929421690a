// The built site by touch alone, in Chromium's emulation of a phone.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { CHROMIUM_ONLY, eventually, startSite } from "./browser.js";

const UPRIGHT = { width: 390, height: 844 };
const SIDEWAYS = { width: 844, height: 390 };
const ACROSS = [[-1, 0], [0, 0], [1, 0]];
const PITCH = 32;

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

async function phone(viewport, fragment) {
  const tab = await site.tab({ viewport, hasTouch: true, isMobile: true });
  await tab.page.addInitScript(() => (navigator.share = async ({ url }) => void (globalThis.shared = url)));
  return tab.open(fragment);
}

test("one finger draws, two pan and pinch though the second is late, and every panel opens", CHROMIUM_ONLY, async () => {
  const tab = await phone(UPRIGHT, "#block");
  const { x, y } = (await tab.sees("the phone shows the block", (screen) => screen.cells().length === 4)).cells()[0];
  await tab.tap("Clear the world");
  await tab.touch([[x - PITCH, y]], [[x, y]], [[x + PITCH, y]]);
  await tab.sees("a finger draws", (screen) => screen.shows({ x, y }, PITCH, ACROSS));
  await tab.fingers([[x - 15, y]]);
  await Promise.all([tab.fingers([[x - 40, y]]), tab.fingers([[x - 40, y], [x + 40, y]])]);
  await tab.touch([[x - 70, y - 90], [x + 90, y - 90]]);
  await tab.sees("two fingers pan and pinch", (screen) => screen.shows({ x: x + 10, y: y - 90 }, 2 * PITCH, ACROSS));
  for (const name of ["Patterns", "Rules", "Random", "Explore", "File", "Settings", "Help"]) {
    await tab.tap(name);
    // A panel may hold a control with the name of its tab.
    const isSelected = (name) => globalThis.lifescopeControls.some(({ label, is_selected }) => label === name && is_selected);
    await eventually(`the tab ${name} is selected`, () => tab.page.evaluate(isSelected, name));
    await tab.sees(`the phone opens ${name}`, (screen) => screen.isCard(12, 650));
  }
  await tab.find("Population 3");
  await tab.close();
});

for (const [way, viewport, turned] of [["upright", UPRIGHT, SIDEWAYS], ["on its side", SIDEWAYS, UPRIGHT]]) {
  test(`${way}: draw, place a preset, change the rule, share, turn, and take the tour`, CHROMIUM_ONLY, async () => {
    const tab = await phone(viewport, "#block");
    await tab.tap("Clear the world");
    await tab.tapAt(120, 150);
    await tab.find("Population 1");
    await tab.tap("Patterns");
    await tab.type("Search the patterns", "lightweight");
    await tab.tap("Lightweight spaceship");
    await tab.tap("Rotate right");
    await tab.touch([[300, 140]], [[320, 150]], [[340, 160]]);
    await tab.shot(`${way} a pattern is in hand`);
    await tab.tap("Place the pattern in hand");
    await tab.find("Population 10");
    await tab.tap("Cancel or close");
    await tab.tap("Rules");
    await tab.tap("Editor");
    await tab.type("Rule", "B36/S23", `${way} a rule is typed`);
    await tab.tap("File");
    await tab.tap("Share a link");
    const link = await eventually("the share sheet has a link", () => tab.page.evaluate(() => globalThis.shared));
    await tab.tap("Help");
    await tab.tap("Take the tour");
    for (let page = 1; page < 9; page++) {
      await tab.find(`${page} of 9`);
      if (page === 2) await tab.tapAt(150, 170).then(() => tab.shot(`${way} a cell is explained`));
      await tab.tap("Next");
    }
    await tab.shot(`${way} the tour ends`);
    await tab.tap("Finish");
    await tab.find("Population 10");
    await tab.page.setViewportSize(turned);
    await eventually("the layout has turned", async () => (await tab.middleOf("Help"))[0] > turned.width - 50);
    await tab.shot(`turned from ${way}`);
    await tab.close();

    const receiver = await (await site.tab()).open(link.slice(site.address.length));
    await receiver.find("Population 10");
    assert.match(await receiver.copied(), /rule = B36\/S23/);
    await receiver.close();
  });
}

test("a pixel ratio that would pass the largest texture is capped", CHROMIUM_ONLY, async () => {
  const tab = await site.tab({ viewport: { width: 640, height: 360 }, deviceScaleFactor: 3.5, hasTouch: true, isMobile: true });
  await tab.page.addInitScript(() => {
    const real = WebGL2RenderingContext.prototype.getParameter;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
      return name === this.MAX_TEXTURE_SIZE ? 2048 : real.call(this, name);
    };
  });
  await tab.open("#blinker");
  await tab.tap("One generation");
  await tab.find("Generation 1");
  assert.deepEqual(await tab.page.$eval("#world", (canvas) => [canvas.width, canvas.height]), [960, 540]);
  await tab.close();
});
