// Fetches one of the two modules. The bundle for notebooks has another file in place of this.

/**
 * @param {"small" | "full"} name
 * @returns {Promise<import("./module.js").ViewerModule>}
 */
export async function startModule(name) {
  const [module, code] = await Promise.all([
    import(new URL(`viewer-${name}.js`, import.meta.url).href),
    fetch(new URL(`viewer-${name}_bg.wasm`, import.meta.url)),
  ]);
  await module.default({ module_or_path: code });
  return module;
}
