// Sorts the functions of the site's modules by name, and drops the names. The copies of each generic function then lie
// together, and gzip makes the module up to 7% smaller. Merging copies that are the same, and numbering locals by their
// use, save a little more.

import { createHash } from "node:crypto";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import binaryen from "binaryen";

/**
 * @param {Uint8Array} bytes
 * @returns {string}
 */
const integrityOf = (bytes) => createHash("sha384").update(bytes).digest("base64");

/**
 * @param {string} folder
 * @param {string} page
 * @returns {string} The page, with the checksum and the length of each module as they are now.
 */
export function sortFunctions(folder, page) {
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith("_bg.wasm"))) {
    const before = readFileSync(join(folder, name));
    const module = binaryen.readBinary(before);
    module.runPasses(["duplicate-function-elimination", "reorder-functions-by-name", "reorder-locals"]);
    const after = module.emitBinary();
    module.dispose();
    writeFileSync(join(folder, name), after);
    page = page.replace(integrityOf(before), integrityOf(after)).replace(`${name}', ${before.length}`, `${name}', ${after.length}`);
  }
  return page;
}
