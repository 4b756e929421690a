// The field that text is typed into by touch. It stands at the top, where no keyboard covers it.
// src/platform/web/typing.rs is the other side.

const bar = /** @type {HTMLFormElement} */ (document.getElementById("typing"));
const caption = /** @type {HTMLElement} */ (bar.querySelector("span"));
const line = /** @type {HTMLInputElement} */ (bar.querySelector("input"));
const lines = /** @type {HTMLTextAreaElement} */ (bar.querySelector("textarea"));
const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("world"));

function focusField() {
  if (!bar.hidden) (line.hidden ? lines : line).focus({ preventScroll: true });
}

export const typing = {
  /**
   * @param {(text: string) => void} onText
   * @param {(enters: boolean) => void} onEnd
   */
  connect(onText, onEnd) {
    for (const field of [line, lines]) field.addEventListener("input", () => onText(field.value));
    bar.addEventListener("submit", (event) => {
      event.preventDefault();
      // Enter would only start another line.
      onEnd(lines.hidden === true);
    });
    bar.addEventListener("keydown", (event) => event.key === "Escape" && onEnd(false));
    for (const type of ["keydown", "keyup", "copy", "cut", "paste"]) bar.addEventListener(type, (event) => event.stopPropagation());
    // A second tap on the app's field takes the focus from this one.
    canvas.addEventListener("touchend", () => setTimeout(focusField, 250));
  },

  /**
   * @param {string} label
   * @param {string} text
   * @param {boolean} isMultiline
   * @param {boolean} isNumber
   */
  show(label, text, isMultiline, isNumber) {
    line.inputMode = isNumber ? "numeric" : "text";
    const field = isMultiline ? lines : line;
    [caption.textContent, field.value, line.hidden, lines.hidden, bar.hidden] = [label, text, isMultiline, !isMultiline, false];
    focusField();
    // What a line holds is usually to be replaced, and that is hard to select by touch.
    if (!isMultiline) line.select();
  },

  hide() {
    bar.hidden = true;
    canvas.focus();
  },
};

globalThis.lifescopeTyping = typing;
