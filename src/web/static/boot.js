// Unpacks the wasm that is inlined in the page and starts it. `src/web/host.rs` is the other side of `kubewake`.

/* global copyText, droppedFolder */

(function () {
  "use strict";

  /** The smallest module that uses a 128-bit vector. */
  const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

  /** @returns {string | undefined} The first thing needed that this browser lacks. */
  function missingFeature() {
    if (typeof WebAssembly !== "object") return "WebAssembly";
    if (!WebAssembly.validate(new Uint8Array(SIMD_PROBE))) return "WebAssembly SIMD";
    return ["Worker", "ResizeObserver", "HTMLDialogElement"].find((name) => !Reflect.get(window, name));
  }

  /** @param {string} cause */
  function giveUp(cause) {
    const message = document.createElement("p");
    message.className = "cannot-start";
    message.setAttribute("role", "alert");
    message.textContent = `kubewake cannot start: ${cause}. It runs in current versions of Chrome, Edge, Firefox and Safari.`;
    document.body.prepend(message);
    document.documentElement.dataset.state = "error";
  }

  /** @param {string} id */
  function textOf(id) {
    return document.getElementById(id)?.textContent ?? "";
  }

  /**
   * The content of an element that scripts/inline.js filled with xz in base64.
   * @param {string} id
   */
  function unpack(id) {
    const binary = atob(textOf(id));
    const xz = new Uint8Array(binary.length);
    for (let at = 0; at < binary.length; at++) xz[at] = binary.charCodeAt(at);
    const { XzReadableStream } = window["xz-decompress"];
    return new Response(new XzReadableStream(new Blob([xz]).stream()));
  }

  /**
   * Lets a hosted copy be installed and reloaded offline. The single file under any other name asks its host for nothing.
   * @returns {Promise<unknown>} Settles once a newer version has been fetched.
   */
  function goOffline() {
    return new Promise((resolve) => {
      const isSite = location.protocol.startsWith("http") && /\/(index\.html)?$/.test(location.pathname);
      if (!isSite || !navigator.serviceWorker) return;
      document.head.append(
        Object.assign(document.createElement("link"), { rel: "manifest", href: "kubewake.webmanifest" }),
      );
      // The first worker to take over brings the version that is already running.
      let hadWorker = Boolean(navigator.serviceWorker.controller);
      navigator.serviceWorker.addEventListener("controllerchange", () =>
        hadWorker ? resolve(true) : (hadWorker = true),
      );
      navigator.serviceWorker.register("kubewake-offline.js").catch((error) => console.warn("No offline copy:", error));
    });
  }

  /** Takes the elements with a saved case's attached text out of the page, one by one, so that no string is long. */
  function takeAttachedText() {
    const parts = [];
    for (const element of document.querySelectorAll("script.case-text")) {
      parts.push(new Blob(["\n", element.outerHTML]));
      // Each stands on a line of its own.
      element.previousSibling?.remove();
      element.remove();
    }
    return new Blob(parts);
  }

  async function start() {
    const missing = missingFeature();
    if (missing) return giveUp(`this browser lacks ${missing}`);

    // The page may not fetch itself, so this is the only moment at which it can learn its own file.
    const savedCase = textOf("case") || undefined;
    const attachedText = takeAttachedText();
    document.getElementById("case")?.remove();
    const markup = `<!doctype html>\n${document.documentElement.outerHTML}`;

    const module = await WebAssembly.compile(await unpack("wasm").arrayBuffer());
    const licences = await unpack("licences").text();
    const updated = savedCase ? new Promise(() => {}) : goOffline();
    const kubewake = {
      module: () => module,
      glue: () => textOf("glue"),
      markup: () => markup,
      attachedText: () => attachedText,
      savedCase: () => savedCase,
      copyText,
      droppedFolder,
      licences: () => licences,
      updated: () => updated,
    };
    Object.assign(window, { kubewake });
    await wasm_bindgen({ module_or_path: module });
  }

  document.addEventListener("DOMContentLoaded", () => start().catch((error) => giveUp(String(error))));
})();
