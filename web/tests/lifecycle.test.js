// The built site as an installed app: with no network, updated, hidden, and robbed of its graphics or its storage.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { CHROMIUM_ONLY, eventually, startSite } from "./browser.js";

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

async function installed() {
  const tab = await (await site.tab()).open("#glider");
  await tab.press("Space");
  await tab.page.evaluate(() => navigator.serviceWorker.ready.then(() => true));
  await eventually("it is saved", async () => (await tab.storedGenerations()).includes("1"));
  return tab;
}

test("it starts with no network, and with the work that it had", async (context) => {
  const tab = await installed();
  site.isReachable = false;
  context.after(() => (site.isReachable = true));
  await tab.reload();
  await tab.find("Generation 1");
  await tab.close();
});

test("pictures and Japanese are fetched when first needed, and are then there with no network", CHROMIUM_ONLY, async (context) => {
  const read = site.read;
  const fetched = [];
  site.read = (name) => fetched.push(name) && read(name);
  context.after(() => Object.assign(site, { read, isReachable: true }));
  const hasFetched = (start) => fetched.some((name) => name.startsWith(start));
  const tab = await installed();
  const askForPicture = async () => {
    for (const label of ["File", "Make a picture or a film…", "Make it"]) await tab.click(label);
  };
  const makePicture = async () => {
    const [download] = await Promise.all([tab.page.waitForEvent("download"), askForPicture()]);
    assert.match(download.suggestedFilename(), /\.png$/);
  };
  assert.ok(!hasFetched("extras") && !hasFetched("mplus"));

  site.isReachable = false;
  await askForPicture();
  await tab.warns("The part of Lifescope that does this could not be fetched; check the connection, or reload.");
  tab.problems = tab.problems.filter((problem) => !problem.includes("ERR_FAILED"));

  site.isReachable = true;
  await tab.drop("銀河", "3o!");
  await makePicture();
  await eventually("both are kept", () => tab.page.evaluate(async () => {
    const kept = await (await caches.open((await caches.keys())[0])).keys();
    return ["extras_bg", "mplus"].every((name) => kept.some(({ url }) => url.includes(name)));
  }));
  await tab.shot("a name in Japanese");

  site.isReachable = false;
  await tab.reload();
  await makePicture();
  await tab.close();
});

test("it can be installed", CHROMIUM_ONLY, async () => {
  const tab = await installed();
  const devTools = await tab.page.context().newCDPSession(tab.page);
  const { installabilityErrors } = await devTools.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  await tab.close();
});

test("an update is taken only once all of its files are there", async (context) => {
  const [tab, read] = [await installed(), site.read];
  context.after(() => (site.read = read));
  const page = read("index.html").replace("<head>", '<head><script src="./new-1.js"></script><meta name="new" />');
  const version = () => tab.page.evaluate(() => [document.querySelectorAll("meta[name=new]").length, globalThis.isNew === true]);
  site.read = (name) => (name === "index.html" ? page : read(name));
  await tab.reload();
  assert.deepEqual(await version(), [0, false]);
  site.read = (name) => ({ "index.html": page, "new-1.js": "globalThis.isNew = true" })[name] ?? read(name);
  await eventually("the new version starts", () => tab.reload().then(async () => (await version())[0] === 1));
  assert.deepEqual(await version(), [1, true]);
  await tab.find("Generation 1");
  await tab.close();
});

test("a run is saved when the page is hidden, though it gets no more frames", CHROMIUM_ONLY, async () => {
  const tab = await site.tab();
  await tab.page.addInitScript(() => {
    const real = requestAnimationFrame;
    window.requestAnimationFrame = (callback) => real((time) => document.hidden || callback(time));
  });
  await tab.open("#glider");
  await tab.press("Enter");
  await eventually("it runs", () => tab.page.evaluate(() => globalThis.lifescopeControls.some(({ label }) => /^Generation \d\d/.test(label))));
  const shown = await tab.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    const { label } = globalThis.lifescopeControls.find(({ label }) => label.startsWith("Generation"));
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    return Number(label.split(" ")[1]);
  });
  await eventually("the run is stored", async () => Number((await tab.storedGenerations())[0]) >= shown);
  await tab.close();
});

test("it comes back by itself when its graphics are taken away", async () => {
  const tab = await (await site.tab()).open("#glider");
  await tab.press("Space", "Space");
  await tab.page.evaluate(() => {
    globalThis.isOld = true;
    document.getElementById("world").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  });
  await eventually("it restarts", () => tab.page.evaluate(() => !globalThis.isOld).catch(() => false));
  await tab.started();
  await tab.find("Generation 2");
  await tab.sees("the glider is drawn again", (screen) => screen.cells().length === 5);
  await tab.close();
});

test("a lost connection to the storage is opened again", async () => {
  const tab = await (await site.tab()).open("#glider");
  await tab.page.evaluate(() => {
    const real = IDBDatabase.prototype.transaction;
    IDBDatabase.prototype.transaction = function (...parts) {
      IDBDatabase.prototype.transaction = real;
      this.close();
      return real.apply(this, parts);
    };
  });
  await tab.press("Space");
  await eventually("it is saved", async () => (await tab.storedGenerations()).includes("1"));
  await tab.close();
});

test("a browser that copies only within a click gets one", CHROMIUM_ONLY, async () => {
  const tab = await (await site.tab()).open("#glider");
  await tab.page.evaluate(() => {
    const real = navigator.clipboard.writeText.bind(navigator.clipboard);
    const refusal = new DOMException("", "NotAllowedError");
    navigator.clipboard.writeText = (text) => (text === "" || globalThis.event?.type === "click" ? real(text) : Promise.reject(refusal));
  });
  const link = await tab.copied(() => tab.press("k").then(() => tab.page.getByRole("button", { name: "Copy", exact: true }).click()));
  assert.ok(link.startsWith(`${site.address}#v1.`));
  await tab.close();
});
