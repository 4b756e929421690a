// The page's Web Workers, in which all owners, jobs and scripts run. crates/host/src/page_link.rs is the app's side.
//
// A link is the way to one owner or one job. It gets a worker to itself while there are few, and then shares one.
// A worker's memory never shrinks, so the way to give it back is to end the worker.

/** @typedef {"owner" | "job" | "search" | "extra" | "script"} WorkKind */
/** @typedef {{server: string, interpreter: string, module: string}} LuaFiles */
/** @typedef {{module: WebAssembly.Module, bindings: string, film?: string, lua?: LuaFiles}} WorkerFiles */
/** @typedef {WorkerFiles & {kind: WorkKind, name: string, site: string}} WorkerSetup */
/** @typedef {{link: number, bytes?: Uint8Array}} ToWorker Without bytes, it closes the link. */
/**
 * @typedef {{type: "message", link: number, bytes: Uint8Array, memory: number}
 *   | {type: "closed", link: number, memory: number}
 *   | {type: "started"}
 *   | {type: "failed", cause: string}} FromWorker
 */
/** @typedef {"ended" | "not fetched"} Loss */
/** @typedef {{worker: EngineWorker, inbox: Uint8Array[]}} Link */

const CORES = navigator.hardwareConcurrency || 2;
/** @type {Record<WorkKind, number>} */
const MOST_WORKERS = { owner: 4, job: 3, search: Math.max(CORES - 1, 1), extra: 2, script: Infinity };
/** A worker with no links is kept for the next, if it has no more memory than this. */
const MOST_IDLE_BYTES = 64 << 20;
const LONGEST_IDLE_MS = 10_000;
/** A job that has been called off gets this long to notice. */
const LONGEST_CLOSING_MS = 1000;

/** @type {Set<EngineWorker>} */
const pool = new Set();
/** @type {Map<number, Link>} */
const links = new Map();
let lastLink = 0;
/** Until one has, a worker that fails is taken to mean that none can run here. */
let hasAnyAnswered = false;
let wakeApp = () => {};
let requestFrame = () => {};
let alarm = 0;

/**
 * A worker that is started later needs no network, and is of the same version as the page.
 * @param {string} id
 */
const keptScript = async (id, type = "text/javascript") => URL.createObjectURL(new Blob([await lifescopeFiles.fetch(id)], { type }));

/**
 * @param {"engine" | "extras"} name
 * @returns {Promise<WorkerFiles>}
 */
async function load(name) {
  const [module, bindings, film] = await Promise.all([
    lifescopeFiles.fetch(`${name}-module`).then((bytes) => WebAssembly.compile(bytes)),
    keptScript(`${name}-bindings`),
    name === "extras" ? keptScript("film-script") : undefined,
  ]);
  return { module, bindings, film };
}

/** @returns {Promise<WorkerFiles>} */
async function loadForScripts() {
  const [extras, server, interpreter, module] = await Promise.all([
    filesFor("extra"),
    keptScript("lua-server"),
    keptScript("lua-interpreter"),
    keptScript("lua-module", "application/wasm"),
  ]);
  return { ...extras, lua: { server, interpreter, module } };
}

const workerScript = keptScript("worker-script");
const engineFiles = load("engine");
/** @type {{extra?: Promise<WorkerFiles>, script?: Promise<WorkerFiles>}} */
const laterFiles = {};

/**
 * @param {WorkKind} kind
 * @returns {Promise<WorkerFiles>}
 */
function filesFor(kind) {
  if (kind !== "extra" && kind !== "script") return engineFiles;
  const files = (laterFiles[kind] ??= kind === "extra" ? load("extras") : loadForScripts());
  // The next such work tries again.
  files.catch(() => delete laterFiles[kind]);
  return files;
}

// An installed app must open any file, and run any script, with no network.
if (matchMedia("(display-mode: standalone)").matches) filesFor("script");

/** @param {string} cause */
async function explainNoWorkers(cause) {
  try {
    await Promise.all([workerScript, engineFiles]);
    lifescopeCover.explain(`Lifescope needs Web Workers, which this browser or this site's host does not let it start. (${cause})`);
  } catch (error) {
    lifescopeCover.explainFailedLoad(error);
  }
}

class EngineWorker {
  /** @type {Set<number>} */
  links = new Set();
  /** How many links it has been told to close, and has not yet. */
  closing = 0;
  memory = 0;
  /** @type {Loss | undefined} */
  loss;
  #timer = 0;
  #name = `lifescope worker ${Math.random()}`;
  #worker;

  /** @param {WorkKind} kind */
  constructor(kind) {
    this.kind = kind;
    this.#worker = Promise.all([workerScript, filesFor(kind)]).then(([script, files]) => {
      const worker = new Worker(script, { type: "module", name: kind });
      worker.onmessage = ({ data }) => this.#take(data);
      worker.onerror = (event) => {
        event.preventDefault();
        this.#take({ type: "failed", cause: event.message ?? "its script was refused" });
      };
      worker.postMessage(/** @satisfies {WorkerSetup} */ ({ ...files, kind, name: this.#name, site: document.baseURI }));
      return worker;
    });
    this.#worker.catch((error) => {
      if (kind !== "extra" && kind !== "script") return this.#take({ type: "failed", cause: String(error) });
      this.end("not fetched");
      wakeApp();
    });
    pool.add(this);
  }

  /** @param {ToWorker} message */
  post(message) {
    this.#worker.then((worker) => worker.postMessage(message, message.bytes ? [message.bytes.buffer] : []), () => {});
  }

  /** @param {number} link */
  add(link) {
    clearTimeout(this.#timer);
    this.links.add(link);
  }

  /** @param {number} link */
  remove(link) {
    this.links.delete(link);
    if (this.links.size === 0 && (this.kind === "owner" || this.kind === "script")) return this.end();
    this.closing += 1;
    this.post({ link });
    if (this.links.size === 0) this.#endAfter(LONGEST_CLOSING_MS);
  }

  /** @param {Loss} loss */
  end(loss = "ended") {
    clearTimeout(this.#timer);
    this.loss ??= loss;
    pool.delete(this);
    this.#worker.then((worker) => worker.terminate(), () => {});
  }

  /** @param {FromWorker} message */
  #take(message) {
    if (this.loss) return;
    switch (message.type) {
      case "message":
        hasAnyAnswered = true;
        this.memory = message.memory;
        links.get(message.link)?.inbox.push(message.bytes);
        return wakeApp();
      case "closed":
        this.memory = message.memory;
        this.closing -= 1;
        return this.#restIfIdle();
      case "started":
        navigator.locks.request(this.#name, () => this.#take({ type: "failed", cause: "the browser has ended it" }));
        return;
      case "failed":
        // The app then waits behind the cover.
        if (!hasAnyAnswered) return explainNoWorkers(message.cause);
        console.warn(`A worker has failed: ${message.cause}`);
        this.end();
        return wakeApp();
    }
  }

  #restIfIdle() {
    if (this.links.size > 0 || this.closing > 0) return;
    clearTimeout(this.#timer);
    // One stays for as long as the page does, so that a save starts at once.
    const isFirstForJobs = [...pool].find((worker) => worker.kind === "job") === this;
    if (this.memory > MOST_IDLE_BYTES) this.end();
    else if (!isFirstForJobs) this.#endAfter(LONGEST_IDLE_MS);
  }

  /** @param {number} delay */
  #endAfter(delay) {
    this.#timer = setTimeout(() => this.end(), delay);
  }
}

/**
 * @param {WorkKind} kind
 * @returns {EngineWorker}
 */
function workerFor(kind) {
  const all = [...pool].filter((worker) => worker.kind === kind);
  const idle = all.find((worker) => worker.links.size === 0 && worker.closing === 0);
  if (idle) return idle;
  if (all.length < MOST_WORKERS[kind]) return new EngineWorker(kind);
  // Small worlds go together, so that a large one is alone when it closes.
  /** @type {(worker: EngineWorker) => number} */
  const load = (worker) => (kind === "owner" ? worker.memory : worker.links.size);
  return all.reduce((least, worker) => (load(worker) < load(least) ? worker : least));
}

export const workers = {
  /** @param {() => void} onMessage */
  connect(onMessage) {
    requestFrame = onMessage;
    wakeApp = () => {
      onMessage();
      lifescopeLifecycle.noteWorkerMessage();
    };
  },

  /** @param {number} milliseconds It takes the place of the last that was asked for. */
  wakeAppIn(milliseconds) {
    clearTimeout(alarm);
    alarm = setTimeout(requestFrame, Math.ceil(milliseconds));
  },

  /** @returns {number} */
  cores: () => CORES,

  /**
   * @param {WorkKind} kind
   * @returns {number}
   */
  open(kind) {
    const worker = workerFor(kind);
    lastLink += 1;
    worker.add(lastLink);
    links.set(lastLink, { worker, inbox: [] });
    return lastLink;
  },

  /**
   * @param {number} link
   * @param {Uint8Array} view Of the app's memory.
   */
  send: (link, view) => links.get(link)?.worker.post({ link, bytes: view.slice() }),

  /**
   * @param {number} link
   * @returns {Uint8Array | undefined}
   */
  receive: (link) => links.get(link)?.inbox.shift(),

  /**
   * @param {number} link
   * @returns {Loss | undefined}
   */
  loss(link) {
    const known = links.get(link);
    return known?.inbox.length === 0 ? known.worker.loss : undefined;
  },

  /** @param {number} link */
  close(link) {
    links.get(link)?.worker.remove(link);
    links.delete(link);
  },
};

// They start while the app downloads.
new EngineWorker("owner");
new EngineWorker("job");

globalThis.lifescopeWorkers = workers;
