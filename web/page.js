// Everything that the app needs from the document: files, the clipboard, the address, and tidier input.
// src/app/platform/web.rs is the other side.

/** @typedef {"paste" | "fragment" | "copy" | "done" | "warning"} MessageKind */

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("world"));
const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));

/** With Ctrl or Cmd, only these keys go to the app. The rest stay the browser's: reload, tabs, copy and paste. */
const APP_CHORDS = /^(a|o|s|z|Control|Meta|Shift|Alt|Arrow\w+|Backspace|Delete|Home|End)$/i;
const PINCH_GAIN = 3;
const MAC_WHEEL_STEP = 4.000244140625;

/** @type {(name: string, bytes: Uint8Array) => void} */
let sendFile = () => {};
/** @type {(kind: MessageKind, text: string) => void} */
let send = () => {};
let largestFile = 0;
/** While a text field has the focus, copying and pasting are the field's. */
let isTyping = false;

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  try {
    if (file.size > largestFile) throw new Error(`it is larger than the limit of ${largestFile / 2 ** 20} MB`);
    sendFile(file.name, new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    send("warning", `cannot open "${file.name}": ${error instanceof Error ? error.message.replace(/\.$/, "") : error}`);
  }
}

/**
 * Pages served without HTTPS have no clipboard interface, only the old way.
 * @param {string} text
 * @returns {boolean}
 */
function copyBySelection(text) {
  const field = document.body.appendChild(document.createElement("textarea"));
  field.value = text;
  field.addEventListener("copy", (event) => event.stopPropagation());
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  canvas.focus();
  return isCopied;
}

/**
 * Browsers report one click of a wheel as anything from 3 lines to 120 pixels.
 * @param {WheelEvent & {wheelDeltaY?: number}} event
 * @returns {number} The clicks, or 0 for a touchpad.
 */
function notches(event) {
  const { deltaY, deltaMode, wheelDeltaY = 0 } = event;
  if (deltaMode === WheelEvent.DOM_DELTA_LINE) return deltaY / 3;
  if (deltaMode === WheelEvent.DOM_DELTA_PAGE) return deltaY;
  const isWheelSized = Math.abs(deltaY) >= 40 || deltaY % MAC_WHEEL_STEP === 0;
  if (!isWheelSized || wheelDeltaY === -3 * deltaY) return 0;
  // Some browsers divide this figure by the pixel ratio.
  const clicks = [wheelDeltaY / -120, (wheelDeltaY * devicePixelRatio) / -120];
  return Math.round(clicks.find((count) => Math.round(count) !== 0 && Math.abs(count - Math.round(count)) < 0.04) ?? 0);
}

/**
 * Sends a wheel on in the units that the desktop uses, so the app treats both alike.
 * @param {WheelEvent} event
 */
function normaliseWheel(event) {
  const clicks = notches(event);
  // A touchpad's pinch comes as a small scroll with Ctrl.
  if (!event.isTrusted || (clicks === 0 && !event.ctrlKey)) return;
  event.preventDefault();
  event.stopPropagation();
  const delta = clicks ? { deltaY: clicks, deltaMode: WheelEvent.DOM_DELTA_LINE } : { deltaY: event.deltaY * PINCH_GAIN };
  canvas.dispatchEvent(new WheelEvent("wheel", { ...delta, cancelable: true }));
}

/**
 * The window library cancels every key that reaches the canvas, which would silence the browser's own.
 * @param {KeyboardEvent} event
 */
function leaveToBrowser(event) {
  const isChord = (event.ctrlKey || event.metaKey) && !event.altKey;
  if ((isChord && !APP_CHORDS.test(event.key)) || event.key === "F11" || event.key === "F12") event.stopPropagation();
}

function listenForDrops() {
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    if (file) openFile(file);
    else send("paste", event.dataTransfer?.getData("text/plain") ?? "");
  });
}

function listenForClipboard() {
  // The app sleeps when idle, and a text field would not notice the clipboard until it woke.
  const wake = () => canvas.dispatchEvent(new WheelEvent("wheel"));
  document.addEventListener("paste", (event) => {
    const file = event.clipboardData?.files[0];
    if (isTyping) wake();
    else if (file) openFile(file);
    else send("paste", event.clipboardData?.getData("text/plain") ?? "");
  });
  document.addEventListener("copy", () => (isTyping ? wake() : send("copy", "")));
  document.addEventListener("cut", wake);
}

export const page = {
  /**
   * @param {typeof sendFile} onFile
   * @param {typeof send} onMessage
   * @param {number} largest The most bytes that a file may have.
   */
  connect(onFile, onMessage, largest) {
    [sendFile, send, largestFile] = [onFile, onMessage, largest];
    listenForDrops();
    listenForClipboard();
    addEventListener("wheel", normaliseWheel, { capture: true, passive: false });
    addEventListener("keydown", leaveToBrowser, { capture: true });
    addEventListener("hashchange", () => page.fragment() && send("fragment", page.fragment()));
    canvas.addEventListener("webglcontextlost", () => page.fail("The browser took away its graphics."));
  },

  /** @returns {string} */
  address: () => location.href.split("#")[0] ?? "",
  /** @returns {string} */
  fragment: () => location.hash.slice(1),
  /** @returns {boolean} */
  isApple: () => /Mac|iPhone|iPad/.test(navigator.userAgent),

  /** @param {boolean} value */
  setTyping(value) {
    isTyping = value;
  },

  pickFile() {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    input.addEventListener("change", () => openFile(input.files?.[0]));
    input.click();
  },

  /**
   * @param {string} name
   * @param {string} text
   */
  download(name, text) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  /**
   * @param {string} text
   * @param {string} done What to tell the person if it works.
   */
  async copy(text, done) {
    const isCopied = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(text))
      .then(() => true)
      .catch(() => copyBySelection(text));
    if (isCopied) send("done", done);
    else send("warning", "the browser did not allow copying; save a file instead");
  },

  async paste() {
    try {
      send("paste", await navigator.clipboard.readText());
    } catch {
      send("warning", "the browser did not allow reading the clipboard; paste with the keyboard instead");
    }
  },

  ready() {
    cover.hidden = true;
    canvas.focus();
    performance.mark("first frame");
  },

  /** @param {string} text */
  explain(text) {
    /** @type {HTMLElement} */ (document.getElementById("explanation")).textContent = text;
    document.getElementById("progress")?.remove();
    cover.hidden = false;
  },

  /** @param {string} reason */
  fail(reason) {
    console.error(reason);
    page.explain(`Lifescope has stopped. Reload the page to start it again. ${reason}`);
  },
};

globalThis.lifescopePage = page;
