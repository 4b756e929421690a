// What a phone does to a page that is not looked at: it stops its frames, takes its graphics, and may end it unannounced.

/** After the page is hidden. They are enough to pack a world and hand it to the storage. */
const LAST_FRAMES = 40;
/** Those that are run at once, since a page that is closing gets no timers. */
const FRAMES_AT_ONCE = 8;
/** A page that fails again sooner than this after it was restarted is left alone. */
const LEAST_LIFE_MS = 15_000;
const RESTART_KEY = "lifescope restarted";

/** @type {Map<number, FrameRequestCallback>} */
const pending = new Map();
const [request, cancel] = [requestAnimationFrame.bind(window), cancelAnimationFrame.bind(window)];

window.requestAnimationFrame = (callback) => {
  const id = request((time) => pending.delete(id) && callback(time));
  pending.set(id, callback);
  return id;
};
window.cancelAnimationFrame = (id) => {
  pending.delete(id);
  cancel(id);
};

/** The app does nothing between frames, and a hidden page gets none. */
async function runLastFrames() {
  for (let frame = 0; frame < LAST_FRAMES; frame++) {
    // The window library wakes the app through a few promises.
    for (let turn = 0; turn < 5; turn++) await undefined;
    if (frame >= FRAMES_AT_ONCE) await new Promise((wake) => setTimeout(wake, 30));
    if (frame >= FRAMES_AT_ONCE && !document.hidden) return;
    for (const [id, callback] of [...pending]) if (pending.delete(id)) callback(performance.now());
  }
}

/** @returns {boolean} Whether a restart is worth trying. It notes that there is one. */
function noteRestart() {
  try {
    const last = Number(sessionStorage.getItem(RESTART_KEY));
    sessionStorage.setItem(RESTART_KEY, String(Date.now()));
    return Date.now() - last > LEAST_LIFE_MS;
  } catch {
    return false;
  }
}

export const lifecycle = {
  /**
   * @param {() => void} onLeaving
   * @param {() => void} onLostGraphics
   */
  connect(onLeaving, onLostGraphics) {
    const leave = () => {
      onLeaving();
      runLastFrames();
    };
    addEventListener("visibilitychange", () => document.hidden && leave(), { capture: true });
    addEventListener("pagehide", leave, { capture: true });
    document.getElementById("world")?.addEventListener("webglcontextlost", () => {
      lifescopePage.explain("One moment…");
      onLostGraphics();
      runLastFrames();
    });
    // A page served without HTTPS has no such worker, and needs the network.
    navigator.serviceWorker?.register("worker.js").catch(() => {});
  },

  /** Once the page is looked at again. */
  restart() {
    if (document.hidden) document.addEventListener("visibilitychange", lifecycle.restart, { once: true });
    else if (noteRestart()) location.reload();
    else lifescopePage.fail("Its graphics keep failing.");
  },
};

globalThis.lifescopeLifecycle = lifecycle;
