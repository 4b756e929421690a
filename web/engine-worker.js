// Runs in each Web Worker, around the module of crates/worker. web/workers.js is the other side.

/** @typedef {import("./workers.js").ToWorker} ToWorker */
/** @typedef {import("./workers.js").FromWorker} FromWorker */
/** @typedef {import("./workers.js").WorkerSetup} WorkerSetup */
/**
 * @typedef {object} Engine
 * @property {(link: number, message: Uint8Array) => void} receiveForOwner
 * @property {(link: number, message: Uint8Array) => void} receiveForJob
 * @property {(link: number) => void} close
 * @property {() => number} work
 */

/** A timer that is set for longer goes off at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * @param {FromWorker} message
 * @param {Transferable[]} transfer
 */
const post = (message, transfer = []) => postMessage(message, { transfer });

/** @param {unknown} cause */
function fail(cause) {
  post({ type: "failed", cause: String(cause) });
}

/**
 * @param {WorkerSetup} setup
 * @returns {Promise<(message: ToWorker) => void>} What takes each later message.
 */
async function start({ kind, name, module, bindings, film, lua, site }) {
  // The browser lets go of the lock however the worker ends, which is the page's only way to know.
  navigator.locks?.request(name, () => new Promise(() => post({ type: "started" }))).catch(() => {});
  const { default: instantiate, Engine, Script } = await import(bindings);
  if (film) Object.assign(globalThis, { lifescopeFilm: (await import(film)).filmRecorder(site) });
  /** @type {(link: number, view: Uint8Array) => void} */
  const send = (link, view) => {
    const bytes = view.slice();
    post({ type: "message", link, bytes, memory: memory.buffer.byteLength }, [bytes.buffer]);
  };
  Object.assign(globalThis, { lifescopeEngine: { send, fail } });
  /** @type {{memory: WebAssembly.Memory}} */
  const { memory } = await instantiate({ module_or_path: module });
  if (lua) return (await import(lua.server)).serveScript(Script, lua);
  /** @type {Engine} */
  const engine = Engine.start();

  // A message to itself lets the page's messages in between turns, without the delay of a timer.
  const turns = new MessageChannel();
  let isTurnDue = false;
  let timer = 0;
  const workSoon = () => {
    clearTimeout(timer);
    if (!isTurnDue) turns.port2.postMessage(null);
    isTurnDue = true;
  };
  turns.port1.onmessage = () => {
    const sleep = engine.work();
    isTurnDue = false;
    if (sleep === 0) workSoon();
    else if (sleep < LONGEST_TIMER_MS) timer = setTimeout(workSoon, sleep);
  };

  return ({ link, bytes }) => {
    if (!bytes) {
      engine.close(link);
      post({ type: "closed", link, memory: memory.buffer.byteLength });
      return;
    }
    if (kind === "owner") engine.receiveForOwner(link, bytes);
    else engine.receiveForJob(link, bytes);
    workSoon();
  };
}

/** @type {Promise<(message: ToWorker) => void> | undefined} */
let started;

// The first message is the setup. The rest wait for it, in order.
addEventListener("message", ({ data }) => {
  if (started) started.then((take) => take(data)).catch(fail);
  else (started = start(data)).catch(fail);
});

export {};
