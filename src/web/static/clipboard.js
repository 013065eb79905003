// Copies text. `navigator.clipboard` exists only over HTTPS, on localhost and on disk, and a policy may refuse it.

/* exported copyText */

/**
 * Must be called during a click or a key press.
 * @param {string} text
 */
function copyText(text) {
  "use strict";

  /** The older way copies a selection. A modal dialog lets nothing outside it be selected. */
  function copyFromField() {
    const focused = document.activeElement;
    const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    field.style.cssText = "position: fixed; top: 0; opacity: 0";
    (document.querySelector("dialog[open]") ?? document.body).append(field);
    field.focus({ preventScroll: true });
    field.select();
    document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  if (navigator.clipboard) navigator.clipboard.writeText(text).catch(copyFromField);
  else copyFromField();
}
