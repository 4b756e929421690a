// Makes one script of a built viewer, for a notebook's output, which has no server to fetch more from.
//
// node build/notebook.js FOLDER FILE, where FOLDER holds viewer/.

import { readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const viewer = resolve(process.argv[2], "viewer");

/**
 * @param {string} entry
 * @param {string} replaced The name of a file, which is taken to hold `contents`.
 * @param {string} contents
 * @returns {Promise<string>}
 */
async function bundle(entry, replaced, contents) {
  /** @type {import("esbuild").Plugin["setup"]} */
  const setup = ({ onLoad }) => onLoad({ filter: /\.js$/ }, ({ path }) => (basename(path) === replaced ? { contents } : null));
  const plugins = [{ name: "replace", setup }];
  const built = await build({ entryPoints: [join(viewer, entry)], bundle: true, minify: true, format: "esm", write: false, plugins });
  return built.outputFiles[0].text;
}

// The full module serves for the small one too.
const packed = gzipSync(readFileSync(join(viewer, "viewer-full_bg.wasm")), { level: 9 }).toString("base64");
const worker = await bundle(
  "worker.js",
  "code.js",
  `import * as module from "./viewer-full.js";
  async function start() {
    const packed = new Blob([Uint8Array.from(atob("${packed}"), (sign) => sign.charCodeAt(0))]);
    const code = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    await module.default({ module_or_path: code });
    return module;
  }
  let started;
  export const startModule = () => (started ??= start());`,
);
const script = await bundle(
  "viewer.js",
  "new-worker.js",
  `const address = URL.createObjectURL(new Blob([${JSON.stringify(worker)}], { type: "text/javascript" }));
  export const newWorker = () => new Worker(address, { type: "module", name: "life-scope" });`,
);
writeFileSync(process.argv[3], script);
