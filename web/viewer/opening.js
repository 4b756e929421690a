// In the worker: opens a pattern with the small module if that can read it, and otherwise with the full one.

import { startModule } from "./code.js";
import { download } from "./download.js";
import { tell } from "./tell.js";

/** @import { Facts, OpenRequest } from "./messages.js" */
/** @import { Opening, Viewer, ViewerModule } from "./module.js" */

const SLICE_MS = 8;

/** @type {Map<string, Promise<ViewerModule>>} */
const modules = new Map();

/** @param {"small" | "full"} name */
function load(name) {
  /** @param {unknown} error */
  const giveUp = (error) => {
    modules.delete(name);
    throw `the viewer's code could not be loaded (${error})`;
  };
  const loading = modules.get(name) ?? startModule(name).catch(giveUp);
  modules.set(name, loading);
  return loading;
}

/** Lets the other viewers have a turn. A timer would be slower, and is held back in a hidden tab. */
function giveWay() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/**
 * @template T
 * @param {number} id
 * @param {() => T} work
 */
function workFor(id, work) {
  tell({ kind: "busy", id });
  try {
    return work();
  } finally {
    tell({ kind: "busy" });
  }
}

/**
 * Gives nothing if the viewer is closed meanwhile.
 * @param {OpenRequest} request
 * @param {() => boolean} isWanted
 * @returns {Promise<{ viewer: Viewer, facts: Facts } | undefined>}
 */
export async function open({ id, source, size, megabytes, isCalm }, isWanted) {
  /** @type {Opening | undefined} */
  let last;
  /** @param {Opening} opening */
  const read = async (opening) => {
    last?.free();
    last = opening;
    while (isWanted() && !workFor(id, () => opening.work(SLICE_MS))) await giveWay();
    return opening;
  };
  try {
    const small = await load("small");
    const fileName = source.name === undefined ? undefined : small.fileNameOfPreset(source.name);
    // The full module holds every built-in pattern, so it also serves if this file does not come.
    const ofPreset = () => download(new URL(`patterns/${fileName}`, import.meta.url)).catch(() => undefined);
    const bytes = fileName?.endsWith(".rle") ? await ofPreset() : source.bytes;
    let opening = bytes && (await read(small.Opening.ofFile(bytes, megabytes)));
    if (!opening || opening.needsFullModule()) {
      const { Opening } = await load("full");
      opening = await read(bytes ? Opening.ofFile(bytes, megabytes) : Opening.ofName(source.name ?? "", megabytes));
      const ruleName = opening.missingRule();
      if (bytes && ruleName && source.address) {
        const rule = await download(new URL(`${encodeURIComponent(ruleName)}.rule`, source.address)).catch(() => undefined);
        if (rule) opening = await read(Opening.ofFile(bytes, megabytes, `${ruleName}.rule`, rule));
      }
    }
    if (!isWanted()) return;
    const text = opening.textForLink();
    const viewer = workFor(id, () => opening.takeViewer(size.width, size.height, size.pixelsPerPoint, source.view, isCalm));
    const facts = {
      name: viewer.name(),
      rule: viewer.rule(),
      warnings: viewer.warnings(),
      placeCount: viewer.placeCount(),
      slug: fileName?.split(".")[0],
      linkContent: text && `${viewer.view()}\n${text}`,
    };
    return { viewer, facts };
  } finally {
    last?.free();
  }
}
