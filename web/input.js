// Evens out what browsers report, before the window library sees it: wheels, keys and the canvas's size.

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("world"));

/** With Ctrl or Cmd, only these keys go to the app. The rest stay the browser's: reload, tabs, copy and paste. */
const APP_CHORDS = /^(a|d|g|o|s|y|z|Control|Meta|Shift|Alt|Arrow\w+|Backspace|Delete|Home|End| )$/i;
const PINCH_GAIN = 3;
const MAC_WHEEL_STEP = 4.000244140625;
/** The app draws its first frame at this width, before it has heard of the canvas's. */
const FIRST_WIDTH = 1280;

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
  // A layout with no Latin letters goes by the key's place, as the app does.
  const key = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
  if ((isChord && !APP_CHORDS.test(key)) || event.key === "F11" || event.key === "F12") event.stopPropagation();
}

/** The app sleeps when idle, and only an event on the canvas wakes it. */
function wakeSoon() {
  setTimeout(() => canvas.dispatchEvent(new WheelEvent("wheel")));
}

/** Some phones have more pixels across than their largest texture, and could not draw at all. */
function capPixelRatio() {
  const realRatio = Object.getOwnPropertyDescriptor(window, "devicePixelRatio")?.get;
  const context = document.createElement("canvas").getContext("webgl2");
  if (!realRatio || !context) return;
  const largest = context.getParameter(context.MAX_TEXTURE_SIZE);
  context.getExtension("WEBGL_lose_context")?.loseContext();
  const fitting = () => Math.floor((8 * largest) / Math.max(FIRST_WIDTH, screen.width, screen.height, innerWidth, innerHeight)) / 8;
  Object.defineProperty(window, "devicePixelRatio", { get: () => Math.min(realRatio.call(window), Math.max(1, fitting())) });
}

/** The canvas's size in pixels knows nothing of that cap, and Chromium's phone emulation leaves the ratio out of it. */
function correctPixelSize() {
  const property = "devicePixelContentBoxSize";
  const reportedSize = Object.getOwnPropertyDescriptor(ResizeObserverEntry.prototype, property)?.get;
  if (!reportedSize) return;
  Object.defineProperty(ResizeObserverEntry.prototype, property, {
    /** @this {ResizeObserverEntry} */
    get() {
      const reported = reportedSize.call(this);
      const inlineSize = Math.round(this.contentRect.width * devicePixelRatio);
      const blockSize = Math.round(this.contentRect.height * devicePixelRatio);
      return Math.abs(reported[0].inlineSize - inlineSize) <= 2 ? reported : [{ inlineSize, blockSize }];
    },
  });
}

capPixelRatio();
correctPixelSize();
addEventListener("wheel", normaliseWheel, { capture: true, passive: false });
addEventListener("keydown", leaveToBrowser, { capture: true });
for (const type of ["copy", "cut", "paste"]) addEventListener(type, wakeSoon);

export {};
