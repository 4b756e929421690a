// Starts the worker. The bundle for notebooks has another file in place of this.

export function newWorker() {
  if (new URL(import.meta.url).origin === location.origin) {
    return new Worker(new URL("./worker.js", import.meta.url), { type: "module", name: "life-scope" });
  }
  // A worker's own script must be of the page's origin, but it may import from any other.
  const script = `import ${JSON.stringify(new URL("./worker.js", import.meta.url))};`;
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const started = new Worker(address, { type: "module", name: "life-scope" });
  for (const type of ["message", "error"]) started.addEventListener(type, () => URL.revokeObjectURL(address), { once: true });
  return started;
}
