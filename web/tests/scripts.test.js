// Scripts in the built site, and the viewer as a notebook carries it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { CHROMIUM_ONLY, eventually, startSite } from "./browser.js";
import { DIST } from "./server.js";

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

async function run(tab, body) {
  await tab.dropFile("mine.lua", `local g = golly()\n${body}`);
  await tab.find("Run this script?");
  await tab.click("Run");
}

test("Lua is fetched for the first script, which asks, builds, runs and is undone", CHROMIUM_ONLY, async () => {
  const tab = await site.tab();
  const fetched = [];
  tab.page.on("request", (request) => fetched.push(request.url()));
  await tab.open();
  await tab.drop("block", "x = 2, y = 2\n2o$2o!");
  await tab.find("Population 4");
  assert.ok(!fetched.some((address) => address.includes("wasmoon")));
  await run(
    tab,
    `local gp = require "gplus"
     gp.pattern("b2o$2o$bo!").put(1000, 0)
     g.run(tonumber(g.getstring("How long?", "1103")))
     g.show("Now " .. g.getpop())`,
  );
  await tab.find("How long?");
  await tab.click("OK");
  await tab.find("Now 120");
  await tab.find("Population 120");
  await tab.press("Control+z");
  await tab.find("Population 4");

  await run(tab, "g.setcell(9, 9, 1) g.update() while true do end");
  await tab.find("Population 5");
  await tab.press("Escape");
  await tab.find("Population 4");
  await eventually("its worker has ended", async () => (await tab.workers("script")).length === 0);

  await run(tab, "g.run(1)\ng.open('file.rle')");
  await tab.warns("Line 3: open: a script in a page has no files");
  await tab.close();
});

test("the viewer for notebooks plays from one inline script", CHROMIUM_ONLY, async () => {
  const folder = mkdtempSync(join(tmpdir(), "lifescope-"));
  const web = join(import.meta.dirname, "..");
  execFileSync("node", ["build/notebook.js", DIST, join(folder, "viewer.js")], { cwd: web });
  const script = readFileSync(join(folder, "viewer.js"), "utf8");
  rmSync(folder, { recursive: true });

  const tab = await site.tab();
  const body = `<script>uncaught = []</script><life-scope><pre hidden>b2o$2o$bo!</pre><img alt=""></life-scope><script type="module">${script}</script>`;
  await tab.page.route("**/*", (route) => (route.request().isNavigationRequest() ? route.fulfill({ contentType: "text/html; charset=utf-8", body }) : route.abort()));
  await tab.page.goto(site.address);
  const population = await tab.page.evaluate(async () => {
    await customElements.whenDefined("life-scope");
    const viewer = document.querySelector("life-scope");
    await viewer.goTo(1103);
    return viewer.population;
  });
  assert.equal(population, "116");
  await tab.close();
});
