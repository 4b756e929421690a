// The app's stored entries, in IndexedDB. src/platform/web/storage.rs is the other side.

const ENTRIES = "entries";
/** Of the lock that every open page holds, of their channel, and of the key that a page's own tabs are kept under. */
const NAME = "lifescope";

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("lifescope", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(ENTRIES);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @typedef {{kind: "write", name: string, bytes: Uint8Array} | {kind: "remove", name: string} | {kind: "rename", name: string, to: string}} Change
 * @typedef {{changes: Change[], guarded?: string, expected?: Uint8Array, tellsOthers: boolean}} Commit
 * @typedef {(isMade: boolean, failure?: string) => void} OnEnd
 */

/** @type {Change[]} */
const changes = [];
/** A page says on it that it has changed the entries. */
const channel = new BroadcastChannel(NAME);
let hasMissedChange = false;
/** @type {() => void} */
let onStoreChanged = () => void (hasMissedChange = true);
channel.onmessage = () => onStoreChanged();
let hasUnsavedWork = false;
const MS_BEFORE_ASKING_TO_PERSIST = 180_000;
let hasAskedToPersist = false;
addEventListener("beforeunload", (event) => hasUnsavedWork && event.preventDefault());

/**
 * Does all of `work` or none of it. iOS drops the connection of a page in the background, so a failure gets a new one.
 * @param {IDBTransactionMode} mode
 * @param {(entries: IDBObjectStore) => void} work
 * @returns {Promise<unknown>}
 */
function transact(mode, work) {
  const used = (database ??= open());
  return attempt(used, mode, work).catch(() => {
    if (database === used) database = open();
    used.then((connection) => connection.close()).catch(() => {});
    return attempt(database ?? used, mode, work);
  });
}

/**
 * @param {Promise<IDBDatabase>} connection
 * @param {IDBTransactionMode} mode
 * @param {(entries: IDBObjectStore) => void} work
 * @returns {Promise<unknown>}
 */
async function attempt(connection, mode, work) {
  const transaction = (await connection).transaction(ENTRIES, mode);
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    try {
      work(transaction.objectStore(ENTRIES));
    } catch (error) {
      reject(error);
      transaction.abort();
    }
  });
}

/**
 * @param {unknown} error
 * @returns {string}
 */
function causeOf(error) {
  const name = error instanceof DOMException || error instanceof Error ? error.name : "no cause given";
  if (name === "QuotaExceededError") return "the browser's storage is full";
  return name === "SecurityError" ? "the browser does not allow storage" : `the browser's storage has failed (${name})`;
}

/**
 * @param {unknown} value
 * @returns {Uint8Array} No bytes for an entry that is something else.
 */
const bytesOf = (value) => (value instanceof Uint8Array ? value : new Uint8Array());

/**
 * @param {unknown} value Of an entry, or undefined if there is none.
 * @param {Uint8Array | undefined} expected
 * @returns {boolean}
 */
function holds(value, expected) {
  return value === undefined || !expected ? value === expected : indexedDB.cmp(bytesOf(value), expected) === 0;
}

/**
 * @param {IDBObjectStore} entries
 * @param {Change} change
 */
function makeChange(entries, change) {
  if (change.kind === "write") {
    entries.put(change.bytes, change.name);
    return;
  }
  if (change.kind === "rename") {
    const request = entries.get(change.name);
    request.onsuccess = () => request.result === undefined || entries.put(request.result, change.to);
  }
  entries.delete(change.name);
}

/**
 * @param {Commit} commit
 * @returns {Promise<boolean>} Whether the guarded entry was as expected, so that the changes were made.
 */
async function carryOut({ changes, guarded, expected, tellsOthers }) {
  let isMade = false;
  /** @type {unknown} */
  let thrown;
  const work = (/** @type {IDBObjectStore} */ entries) => {
    const request = entries.get(guarded ?? "");
    request.onsuccess = () => {
      isMade = guarded === undefined || holds(request.result, expected);
      try {
        if (isMade) changes.forEach((change) => makeChange(entries, change));
        // Without this, a reload in the next moment would call a world's save off.
        if (guarded !== undefined) entries.transaction.commit();
      } catch (error) {
        thrown = error;
        entries.transaction.abort();
      }
    };
  };
  await transact("readwrite", work).catch((error) => Promise.reject(thrown ?? error));
  if (isMade && tellsOthers) channel.postMessage("changed");
  return isMade;
}

// A page that closes calls its transactions off. It leaves those that save work in `localStorage`, which is written at
// once, and another page makes them. Their guards keep one from being made twice.

const LEFT_OVER = "lifescope left over";
/** `localStorage` holds about five times this, as JSON. */
const MOST_BYTES_LEFT_OVER = 1 << 20;
/** @type {Map<Commit, OnEnd>} */
const unanswered = new Map();
let isClosing = false;
let leftOverCount = 0;

/**
 * @param {Commit} commit
 * @param {Parameters<OnEnd>} outcome
 */
function answer(commit, ...outcome) {
  const onEnd = unanswered.get(commit);
  unanswered.delete(commit);
  onEnd?.(...outcome);
}

/**
 * It then counts as made, so that the app's last frames do not wait for it.
 * @param {Commit} commit
 */
function leaveOver(commit) {
  const size = commit.changes.reduce((sum, change) => sum + (change.kind === "write" ? change.bytes.length : 0), 0);
  if (commit.guarded === undefined || size > MOST_BYTES_LEFT_OVER) return;
  const key = `${LEFT_OVER} ${Date.now()} ${String(leftOverCount++).padStart(4, "0")}`;
  try {
    localStorage.setItem(key, JSON.stringify(commit, (_, value) => (value instanceof Uint8Array ? [...value] : value)));
    answer(commit, true);
  } catch {
    // The transaction itself may still end in time.
  }
}

addEventListener(
  "pagehide",
  (event) => {
    isClosing = !event.persisted;
    if (isClosing) [...unanswered.keys()].forEach(leaveOver);
  },
  { capture: true },
);

/**
 * @param {string | null} json
 * @returns {Commit | null} Null if another page has dealt with it, or it makes no sense.
 */
function readLeftOver(json) {
  const toBytes = (/** @type {string} */ name, /** @type {number[]} */ value) =>
    name === "bytes" || name === "expected" ? Uint8Array.from(value) : value;
  try {
    return JSON.parse(json ?? "null", toBytes);
  } catch {
    return null;
  }
}

/** If the storage fails, the rest stay for the next page. */
async function makeLeftOvers() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(LEFT_OVER));
  for (const key of keys.sort()) {
    const commit = readLeftOver(localStorage.getItem(key));
    if (commit && (await carryOut(commit))) onStoreChanged();
    localStorage.removeItem(key);
  }
}

// A page that is open makes them at once, before it could write to the same entries itself.
addEventListener("storage", ({ key, newValue }) => key?.startsWith(LEFT_OVER) && newValue && makeLeftOvers().catch(() => {}));

export const storage = {
  /**
   * Makes this page known to later ones, and finishes the saves of earlier ones.
   * @param {(hasOtherPages: boolean) => void} onJoined
   */
  async join(onJoined) {
    let hasOtherPages = false;
    try {
      hasOtherPages = await navigator.locks.request(NAME, { ifAvailable: true }, (lock) => lock === null);
      navigator.locks.request(NAME, { mode: "shared" }, () => new Promise(() => {}));
    } catch {
      // A page served without HTTPS has no locks, so only the conditions of `commit` keep two apart.
    }
    await makeLeftOvers().catch(() => {});
    onJoined(hasOtherPages);
  },

  /** @param {() => void} onChange Called when another page has changed the entries. */
  watch(onChange) {
    onStoreChanged = onChange;
    // A page that the Back button brings back has heard nothing meanwhile.
    addEventListener("pageshow", (event) => event.persisted && onChange());
    if (hasMissedChange) onChange();
  },

  /** @returns {string} */
  ownTabs() {
    try {
      return sessionStorage.getItem(NAME) ?? "";
    } catch {
      return "";
    }
  },

  /** @returns {boolean} */
  hasUnsavedWork: () => hasUnsavedWork,

  /** @param {boolean} isUnsaved Then the browser asks before it leaves the page. */
  setUnsaved(isUnsaved) {
    hasUnsavedWork = isUnsaved;
    // Firefox asks the person, so it waits until they have stayed a while and have work to keep.
    if (isUnsaved && !hasAskedToPersist && performance.now() > MS_BEFORE_ASKING_TO_PERSIST) {
      navigator.storage?.persist?.().catch(() => {});
      hasAskedToPersist = true;
    }
  },

  /** @param {string} json */
  keepOwnTabs(json) {
    try {
      sessionStorage.setItem(NAME, json);
    } catch {
      // A reload then has the tabs that are in the store.
    }
  },

  /**
   * Reads the entries whose names start so and are wanted. One that cannot be read does not hold up the others.
   * @param {string} prefix
   * @param {(name: string) => boolean} isWanted
   * @param {(name: string, bytes: Uint8Array, failure?: string) => void} onEntry
   * @param {(failure?: string) => void} onEnd
   */
  read(prefix, isWanted, onEntry, onEnd) {
    /** @type {Map<string, {bytes: Uint8Array, failure?: string}>} */
    const found = new Map();
    const readAll = (/** @type {IDBObjectStore} */ entries) => {
      found.clear();
      const names = entries.getAllKeys(IDBKeyRange.bound(prefix, `${prefix}\uffff`));
      names.onsuccess = () => {
        for (const name of names.result.map(String).filter((name) => isWanted(name))) {
          const request = entries.get(name);
          request.onsuccess = () => found.set(name, { bytes: bytesOf(request.result) });
          request.onerror = (event) => {
            // Otherwise the whole transaction is called off.
            event.preventDefault();
            found.set(name, { bytes: new Uint8Array(), failure: causeOf(request.error) });
          };
        }
      };
    };
    transact("readonly", readAll).then(
      () => {
        found.forEach(({ bytes, failure }, name) => onEntry(name, bytes, failure));
        onEnd();
      },
      (error) => onEnd(causeOf(error)),
    );
  },

  /**
   * @param {string} name
   * @param {Uint8Array} view A view of the app's memory, which is only good during the call.
   */
  write(name, view) {
    changes.push({ kind: "write", name, bytes: view.slice() });
  },

  /** @param {string} name */
  remove(name) {
    changes.push({ kind: "remove", name });
  },

  /**
   * @param {string} name
   * @param {string} to
   */
  rename(name, to) {
    changes.push({ kind: "rename", name, to });
  },

  /**
   * Makes the changes so far, together, unless the guarded entry is not as expected.
   * @param {string | undefined} guarded
   * @param {Uint8Array | undefined} expected
   * @param {boolean} tellsOthers
   * @param {OnEnd} onEnd
   */
  commit(guarded, expected, tellsOthers, onEnd) {
    const commit = { changes: changes.splice(0), guarded, expected, tellsOthers };
    unanswered.set(commit, onEnd);
    carryOut(commit).then(
      (isMade) => answer(commit, isMade),
      (error) => answer(commit, false, causeOf(error)),
    );
    if (isClosing) leaveOver(commit);
  },
};

globalThis.lifescopeStorage = storage;
