// Gives a hash to the names of the files that scripts fetch, which Trunk leaves plain, so that a page never gets those
// of another version.

import { createHash } from "node:crypto";
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";

/**
 * @param {string} folder
 * @param {string} page It marks each such file with `data-hashed-` before the attribute that names it.
 * @returns {string} The page with the new names.
 */
export function hashNames(folder, page) {
  return page.replaceAll(/data-hashed-(\w+)="([^"]+)"/g, (_, attribute, name) => {
    const hash = createHash("sha256").update(readFileSync(join(folder, name))).digest("hex").slice(0, 16);
    const hashed = name.replace(/\.\w+$/, `-${hash}$&`);
    renameSync(join(folder, name), join(folder, hashed));
    return `${attribute}="${hashed}"`;
  });
}
