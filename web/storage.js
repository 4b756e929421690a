// The app's stored entries, in IndexedDB. src/app/platform/web.rs is the other side.

const ENTRIES = "entries";

/** @type {Promise<IDBDatabase>} */
const database = new Promise((resolve, reject) => {
  const request = indexedDB.open("lifescope", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(ENTRIES);
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});
// Each use reports the failure in its own words.
database.catch(() => {});

/** @type {((entries: IDBObjectStore) => void)[]} */
let changes = [];
let hasWarned = false;

/**
 * Does all of `work` or none of it.
 * @param {IDBTransactionMode} mode
 * @param {(entries: IDBObjectStore) => void} work
 * @returns {Promise<unknown>}
 */
async function transact(mode, work) {
  const transaction = (await database).transaction(ENTRIES, mode);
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
 * @param {IDBObjectStore} entries
 * @param {IDBValidKey} name
 * @param {(bytes: Uint8Array) => void} take Gets no bytes for an entry that is missing or is something else.
 */
function get(entries, name, take) {
  const request = entries.get(name);
  request.onsuccess = () => take(request.result instanceof Uint8Array ? request.result : new Uint8Array());
}

export const storage = {
  /**
   * @param {(name: string, bytes: Uint8Array) => void} onEntry
   * @param {() => void} onEnd
   */
  readAtStart(onEntry, onEnd) {
    const readAll = (/** @type {IDBObjectStore} */ entries) => {
      const request = entries.getAllKeys();
      request.onsuccess = () => {
        const names = request.result.map(String).filter((name) => name.endsWith(".json"));
        for (const name of names) get(entries, name, (bytes) => onEntry(name, bytes));
      };
    };
    // Without storage the app still runs, and says so when it first has something to save.
    transact("readonly", readAll).then(onEnd, onEnd);
  },

  /**
   * @param {string} name
   * @param {(bytes: Uint8Array) => void} onBytes
   */
  read(name, onBytes) {
    transact("readonly", (entries) => get(entries, name, onBytes)).catch(() => {
      lifescopePage.warn("cannot bring back the world: the browser's storage cannot be read");
    });
  },

  /**
   * @param {string} name
   * @param {Uint8Array} view A view of the app's memory, which is only good during the call.
   */
  write(name, view) {
    const bytes = view.slice();
    changes.push((entries) => entries.put(bytes, name));
  },

  /** @param {string} name */
  remove(name) {
    changes.push((entries) => entries.delete(name));
  },

  /**
   * @param {string} name
   * @param {string} to
   */
  rename(name, to) {
    changes.push((entries) => {
      const request = entries.get(name);
      request.onsuccess = () => request.result === undefined || entries.put(request.result, to);
      entries.delete(name);
    });
  },

  /** Makes the changes so far, together. */
  async commit() {
    const batch = changes;
    changes = [];
    try {
      await transact("readwrite", (entries) => batch.forEach((change) => change(entries)));
      hasWarned = false;
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      const cause = isFull ? "the browser's storage is full" : "the browser does not allow it";
      if (!hasWarned) lifescopePage.warn(`your work cannot be saved automatically: ${cause}`);
      hasWarned = true;
    }
  },
};

globalThis.lifescopeStorage = storage;
