// Safari allows the clipboard, the file picker and the share sheet only within a gesture, and the app asks some frames later.

/** WebKit passes a gesture on to the timers that its handler sets, for up to a second. */
const DELAYS_MS = [60, 130, 250, 450, 700, 950];

const prompt = /** @type {HTMLDialogElement} */ (document.getElementById("prompt"));
const button = /** @type {HTMLButtonElement} */ (prompt.querySelector("[value=yes]"));
const refusal = () => new DOMException("The browser did not allow it.", "NotAllowedError");

/** @type {(() => void)[]} */
const waiting = [];
let timers = 0;

/** @param {Event} event */
function prolong(event) {
  for (const delay of event.isTrusted ? DELAYS_MS : []) {
    timers++;
    setTimeout(() => {
      timers--;
      waiting.splice(0).forEach((action) => action());
    }, delay);
  }
}

/**
 * @template T
 * @param {() => Promise<T>} action
 * @returns {Promise<T>}
 */
function inLastGesture(action) {
  return new Promise((resolve, reject) => (timers > 0 ? waiting.push(() => resolve(action())) : reject(refusal())));
}

/**
 * @template T
 * @param {string} label
 * @param {() => Promise<T>} action
 * @returns {Promise<T>}
 */
function inNewGesture(label, action) {
  return new Promise((resolve, reject) => {
    button.textContent = label;
    button.onclick = () => resolve(action());
    prompt.onclose = () => reject(new DOMException("It was called off.", "AbortError"));
    prompt.showModal();
  });
}

/**
 * Tries at once, then as part of the last gesture, and then asks for another.
 * @template T
 * @param {string} label Of the button that asks.
 * @param {() => Promise<T>} action
 * @returns {Promise<T>}
 */
export function withGesture(label, action) {
  const ifRefused = (/** @type {() => Promise<T>} */ retry) => (/** @type {Error} */ error) =>
    error.name === "NotAllowedError" ? retry() : Promise.reject(error);
  return action()
    .catch(ifRefused(() => inLastGesture(action)))
    .catch(ifRefused(() => inNewGesture(label, action)));
}

for (const type of ["pointerup", "touchend", "keydown"]) addEventListener(type, prolong, { capture: true });
globalThis.lifescopeWithGesture = withGesture;
