// Runs one script in a worker, in the reference Lua. crates/worker/src/bin/extras.rs is the other side.

/**
 * @typedef {object} Script
 * @property {() => string} program
 * @property {() => number} memoryForLanguage
 * @property {(number: number, json: string) => string} call
 * @property {(message: Uint8Array) => void} takeAnswer
 * @property {(ending: string) => void} end
 */

/**
 * @param {{start: (link: number, request: Uint8Array) => Script | undefined}} Script
 * @param {import("./workers.js").LuaFiles} files
 * @returns {Promise<(message: import("./workers.js").ToWorker) => void>} What takes the request, and then each answer.
 */
export async function serveScript(Script, files) {
  await import(files.interpreter);
  const { LuaFactory } = wasmoon;
  const lua = await new LuaFactory(files.module).createEngine({ enableProxy: false, traceAllocations: true });
  /** @type {Script | undefined} */
  let script;
  /** @type {() => string | null | undefined} */
  let runOn;

  return ({ link, bytes }) => {
    if (!bytes) return;
    if (script) {
      script.takeAnswer(bytes);
    } else {
      script = Script.start(link, bytes);
      if (!script) return;
      lua.global.set("call_host", script.call.bind(script));
      runOn = lua.doStringSync(script.program());
      lua.global.setMemoryMax(script.memoryForLanguage());
    }
    const ending = runOn();
    if (typeof ending === "string") script.end(ending);
  };
}
