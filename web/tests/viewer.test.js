// The <life-scope> element as a page's author meets it: its sources, its methods, and many on one page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { gzipSync, inflateSync } from "node:zlib";
import { GLIDER, SCRIPT, pictureOf, startPages } from "./viewer-pages.js";
import { populationAfter, rleOf, soup } from "./viewer-reference.js";

const R_PENTOMINO = "b2o$2o$bo!";
const fixture = (name) => readFileSync(new URL(`../../tests/fixtures/${name}`, import.meta.url), "utf8").trim();

let pages;
before(async () => (pages = await startPages()));
after(() => pages.stop());

const usedFullModule = () => [...pages.fetched.keys()].some((path) => path.includes("viewer-full"));

/** Each viewer's population at a generation, or why it has none. */
function populationsAt(page, generation) {
  const populationOf = (viewers, generation) =>
    Promise.all(viewers.map((viewer) => viewer.goTo(generation).then(() => viewer.population, (error) => error.message)));
  return page.$$eval("life-scope", populationOf, generation);
}

const passes = (page, id, generation) =>
  page.waitForFunction(([id, generation]) => Number(document.getElementById(id).generation) > generation, [id, generation]);

test("text, src, pattern and link all open with the small module alone", () =>
  pages.show(
    `${SCRIPT}
    <life-scope>
      #C &lt;b&gt; is only text
      x = 3, y = 3, rule = B3&#47;S23<br>b2o$2o&#36;bo!
    </life-scope>
    <life-scope src="r.rle"></life-scope>
    <life-scope pattern="gosper-glider-gun"></life-scope>
    <life-scope link="#show/R-pentomino"></life-scope>
    <life-scope link="${fixture("link-v1.txt")}"></life-scope>`,
    async (page) => {
      // The R-pentomino settles at 116 cells, and the gun adds a glider to its 36 cells every 30 generations.
      assert.deepEqual(await populationsAt(page, 1200), ["116", "116", "236", "116", "5"]);
      assert.deepEqual(await populationsAt(page, "3" + "0".repeat(30)), ["116", "116", `5${"0".repeat(27)}36`, "116", "5"]);
      assert.deepEqual(await populationsAt(page, 0), ["5", "5", "36", "5", "the pattern starts at generation 99, so there is no earlier one"]);
      assert.equal(usedFullModule(), false);
    },
    { files: { "/r.rle": R_PENTOMINO } },
  ));

test("other formats and rule files load the full module", () => {
  // Under this rule, a cell in state 1 leaves a 2 behind it and moves to the right.
  const rule = "@RULE Trail\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,0,0,0,1,1\n1,0,0,0,0,2\n1,0,0,0,2,2\n";
  const trail = "x = 1, y = 1, rule = Trail\nA!\n";
  return pages.show(
    `${SCRIPT}
    <life-scope>
      .OO
      OO.
      .O.
    </life-scope>
    <life-scope src="r.rle.gz"></life-scope>
    <life-scope pattern="xq4_153"></life-scope>
    <life-scope>x = 5, y = 1, rule = WireWorld\nBA3C!</life-scope>
    <life-scope>${trail}${rule}</life-scope>
    <life-scope src="in/trail.rle"></life-scope>`,
    async (page) => assert.deepEqual(await populationsAt(page, 1103), ["116", "116", "5", "5", "1104", "1104"]),
    { files: { "/r.rle.gz": gzipSync(R_PENTOMINO), "/in/trail.rle": trail, "/in/Trail.rule": rule } },
  );
});

test("fifty share a worker, only those in sight run, and all agree with a plain stepper", () => {
  const rules = ["B3/S23", "B36/S23", "B2/S34H", "B3678/S34678", "B368/S245"];
  const worlds = Array.from({ length: 50 }, (_, seed) => ({ rows: soup(seed, 16), rule: rules[seed % rules.length] }));
  const viewers = worlds.map(({ rows, rule }, index) => `<life-scope id="v${index}" autoplay>${rleOf(rows, rule)}</life-scope>`);
  const listen = `<script>playing = []; document.addEventListener("load", ({ target }) => target.id && playing.push(target.playing), true)</script>`;
  return pages.show(listen + SCRIPT + viewers.join(""), async (page) => {
    const started = () => page.$$eval("life-scope", (all) => all.flatMap((viewer, index) => (viewer.generation === "0" ? [] : [index])));
    await passes(page, "v0", 5);
    assert.deepEqual(await started(), [0, 1, 2]);
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await passes(page, "v49", 2);
    const left = await page.$eval("#v0", (viewer) => viewer.generation);
    await passes(page, "v49", 8);
    assert.equal(await page.$eval("#v0", (viewer) => viewer.generation), left);
    assert.equal(page.workers().length, 1);
    assert.deepEqual(await page.evaluate(() => globalThis.playing), Array(50).fill(true));
    for (const generation of [150, 37]) {
      assert.deepEqual(await populationsAt(page, generation), worlds.map(({ rows, rule }) => populationAfter(rows, rule, generation)));
    }
  });
});

test("pause holds the generation that is shown, and goTo refuses what is no generation", () =>
  pages.show(`${SCRIPT}<life-scope id="v" speed="500">${GLIDER}</life-scope>`, async (page) => {
    const moved = await page.$eval("#v", async (viewer) => {
      const frame = () => new Promise(requestAnimationFrame);
      await viewer.goTo(0);
      const moved = [];
      for (let round = 0; round < 8; round++) {
        viewer.play();
        for (const from = viewer.generation; viewer.generation === from; ) await frame();
        viewer.pause();
        const paused = viewer.generation;
        for (let count = 0; count < 5; count++) await frame();
        moved.push(viewer.generation - paused);
      }
      return [...moved, viewer.playing, viewer.speed];
    });
    assert.deepEqual(moved, [...Array(8).fill(0), false, 500]);
    for (const bad of [-1, 1.5, "ten", NaN, null]) assert.match((await populationsAt(page, bad))[0], /is not a generation/);
    assert.match((await populationsAt(page, 2 ** 127))[0], /too far away/);
    await populationsAt(page, 2 ** 80);
    assert.equal(await page.$eval("#v", (viewer) => viewer.generation), String(2n ** 80n));
  }));

test("a bad pattern shows its cause in place, and no text becomes markup", () => {
  const markup = "&lt;img src=x onerror=alert(1)&gt;";
  const causes = {
    [`>x = 1, y = 1, rule = ${markup}\no!`]: /<img/,
    [">x = 1, y = 1, rule = Unheard\no!"]: /Unheard.rule, put its text after the RLE/,
    [`src="missing.rle">`]: /missing.rle: the server answered 404/,
    [`pattern="${markup}">`]: /no built-in pattern named "<img/,
    [`link="${fixture("link-v1.txt").slice(0, -9)}">`]: /damaged/,
    [`link="#v2.AAAA">`]: /newer Lifescope/,
    [">"]: /no pattern/,
  };
  return pages.show(
    `${SCRIPT}<script>heard = []; for (const type of ["load", "error"]) document.addEventListener(type, (event) => event.target.localName === "life-scope" && heard.push(type), true)</script>
    ${Object.keys(causes).map((rest) => `<life-scope ${rest}</life-scope>`).join("")}
    <life-scope id="good" theme="nothing" site="javascript:alert(1)">#N ${markup}\n#C [[ POI "${markup}" ]]\n${GLIDER}</life-scope>`,
    async (page) => {
      const results = await populationsAt(page, 4);
      for (const [index, cause] of Object.values(causes).entries()) {
        assert.match(results[index], cause);
        assert.match(await page.getByRole("alert").nth(index).innerText(), cause);
      }
      assert.equal(results.at(-1), "5");
      assert.deepEqual(await page.evaluate(() => globalThis.heard.sort()), [...Array(7).fill("error"), "load"]);
      assert.match(await page.getByRole("status").innerText(), /no theme named "nothing"/);
      await page.getByRole("button", { name: "Play the tour" }).click();
      await page.locator("#good").getByText("<img src=x").waitFor();
      assert.equal(await page.locator("img, a[href]").count(), 0);
    },
  );
});

test("elements may be added, changed, moved and removed, and the last takes the worker with it", () =>
  pages.show(`${SCRIPT}<p></p>`, async (page) => {
    const seen = await page.evaluate(async (glider) => {
      const viewer = document.createElement("life-scope");
      const seen = [];
      const note = () => seen.push(`${viewer.generation} ${viewer.population}`);
      const loaded = () => new Promise((resolve) => viewer.addEventListener("load", resolve, { once: true }));
      document.body.append(viewer);
      viewer.textContent = glider;
      await viewer.goTo(8).then(note);
      viewer.setAttribute("pattern", "r-pentomino");
      await viewer.goTo(1103).then(note);
      viewer.removeAttribute("pattern");
      await loaded().then(note);
      viewer.firstChild.data = "3o!";
      await loaded().then(note);
      const jump = viewer.goTo(7);
      document.querySelector("p").append(viewer);
      await jump.then(note);
      const lost = viewer.goTo(9);
      viewer.remove();
      await lost.catch((error) => seen.push(error.message));
      document.body.append(viewer);
      await viewer.goTo(11).then(note);
      return seen;
    }, GLIDER);
    assert.deepEqual(seen, ["8 5", "1103 116", "0 5", "0 3", "7 3", "the viewer was taken off the page", "11 3"]);
    await page.$eval("life-scope", (viewer) => viewer.remove());
    await Promise.all(page.workers().map((worker) => worker.waitForEvent("close")));
    assert.equal(page.workers().length, 0);
  }));

test("an endless jump and a pattern that outgrows its memory leave the others running", () =>
  pages.show(
    `${SCRIPT}<style>life-scope { height: 200px }</style>
    <life-scope id="light" autoplay speed="60">${GLIDER}</life-scope>
    <life-scope id="endless">${rleOf(soup(1, 64), "B34/S34:T512,512")}</life-scope>
    <life-scope id="greedy" memory="16">x = 1, y = 1, rule = R9,C0,M1,S1..361,B1..361,NM\n${"o999b".repeat(3000)}!</life-scope>`,
    async (page) => {
      await page.$eval("#endless", (viewer) => void (globalThis.jump = viewer.goTo(1e15)));
      await passes(page, "endless", 0);
      await passes(page, "light", 20 + Number(await page.$eval("#light", (viewer) => viewer.generation)));
      await page.locator("#endless").getByRole("button", { name: "Reset" }).click();
      assert.equal(await page.$eval("#endless", (viewer) => globalThis.jump.then(() => viewer.generation)), "0");
      assert.match(await page.$eval("#greedy", (viewer) => viewer.goTo(1e6).catch(String)), /too large for the memory limit/);
      assert.match(await page.getByRole("status").innerText(), /memory limit/);
    },
  ));

test("a worker that crashes or hangs is replaced, and only the viewer at fault is lost", () =>
  pages.show(
    // The test ticks the watchdog's clock itself, and hears what the worker says that it is doing.
    `<script>
      setInterval = (tick) => (globalThis.tick = tick);
      Worker = class extends Worker {
        constructor(...values) {
          super(...values);
          this.addEventListener("message", ({ data }) => (globalThis.isHanging = data.kind === "hanging"));
        }
      };
    </script>${SCRIPT}
    <life-scope id="crashes" style="width: 301px; height: 99px">${GLIDER}</life-scope>
    <life-scope id="hangs" style="width: 302px; height: 99px">${GLIDER}</life-scope>
    <life-scope id="other">${R_PENTOMINO}</life-scope>`,
    async (page) => {
      const layTrap = () =>
        page.workers().at(-1).evaluate(() => {
          const original = OffscreenCanvas.prototype.transferToImageBitmap;
          OffscreenCanvas.prototype.transferToImageBitmap = function () {
            if (this.width === 301) throw new WebAssembly.RuntimeError("unreachable");
            if (this.width === 302) for (postMessage({ kind: "hanging" }); ; );
            return original.call(this);
          };
        });
      await populationsAt(page, 1103);
      await layTrap();
      assert.match(await page.$eval("#crashes", (viewer) => viewer.goTo(1).catch(String)), /it stopped the viewer/);
      assert.deepEqual((await populationsAt(page, 1104)).slice(1), ["5", "116"]);

      await layTrap();
      await page.$eval("#other", (viewer) => viewer.play());
      await page.$eval("#hangs", (viewer) => viewer.play());
      await page.waitForFunction(() => globalThis.isHanging);
      await page.evaluate(() => Array.from({ length: 15 }, globalThis.tick));
      assert.match(await page.$eval("#hangs", (viewer) => viewer.error), /held up the other viewers/);
      await passes(page, "other", 3 + Number(await page.$eval("#other", (viewer) => viewer.generation)));
    },
  ));

test("it works from another origin, and its link holds the pattern", () =>
  pages.show(
    `<script type="module" src="${pages.otherSite}viewer.js"></script>
    <life-scope>#N R\n${R_PENTOMINO}</life-scope><life-scope pattern="lwss" site="/life/#old"></life-scope><life-scope>OOO</life-scope>`,
    async (page) => {
      assert.deepEqual(await populationsAt(page, 1104), ["116", "9", "3"]);
      const linkOf = (index) => page.locator("life-scope").nth(index).getByRole("link", { name: "Open in Lifescope" }).getAttribute("href");
      assert.equal(await linkOf(1), new URL("/life/#lightweight-spaceship", pages.site).href);
      const [site, data] = (await linkOf(0)).split("#v1.");
      const [view, ...file] = String(inflateSync(Buffer.from(data, "base64url"))).split("\n");
      assert.deepEqual([site, file], [pages.otherSite, ["#N R", R_PENTOMINO]]);
      assert.match(view, /^1 1 0.5 0.5 [\d.]+ \d+ \d+$/);
    },
  ));

test("the npm package has a link only to a site that it is given", () =>
  pages.show(
    `<script type="module" src="/site/viewer/viewer.js"></script>
    <life-scope pattern="glider"></life-scope><life-scope pattern="glider" site="/life/"></life-scope>`,
    async (page) => {
      await populationsAt(page, 0);
      assert.equal(await page.getByRole("link").getAttribute("href"), new URL("/life/#glider", pages.site).href);
      const { main, types } = JSON.parse(pages.built("/site/viewer/package.json"));
      assert.ok(pages.built(`/site/viewer/${main}`) && pages.built(`/site/viewer/${types}`));
    },
  ));

test("one attribute takes over LifeViewer's blocks and its pop-up", () =>
  pages.show(
    `<meta name="LifeViewer" content="rle code">${SCRIPT.replace("<script", "<script data-lifeviewer")}
    <div class="rle"><code>x = 3, y = 3<br>b2o$2o$bo!<br>[[ AUTOSTART STEP 64 STOP 1103 ]]</code><canvas width="400" height="320"></canvas></div>
    <div class="rle"><a href="#" onclick="return updateViewer(this)">Show</a><code>3o!</code></div>
    <div><code>o!</code><canvas id="other"></canvas></div>`,
    async (page) => {
      await page.waitForFunction(() => document.querySelector("life-scope")?.generation === "1103");
      const { width, height } = await page.locator("life-scope").boundingBox();
      assert.deepEqual([width, height], [400, 320]);
      await page.evaluate((glider) => document.body.insertAdjacentHTML("beforeend", `<div class="rle"><code>${glider}</code><canvas></canvas></div>`), GLIDER);
      await page.getByText("Show", { exact: true }).click();
      assert.deepEqual(await populationsAt(page, 1103), ["116", "5", "3"]);
      await pictureOf(page, "lifeviewer");
      await page.getByRole("button", { name: "Close" }).click();
      await page.locator("dialog").waitFor({ state: "detached" });
      assert.equal(await page.locator("#other").count(), 1);
    },
  ));
