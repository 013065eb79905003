// A hosted copy's service worker. It keeps the app's own files, and fetches nothing else.

(function () {
  "use strict";

  const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
  const scope = worker.registration.scope;
  /** Several copies can share an origin, and with it the names of caches. */
  const PREFIX = `kubewake ${scope} `;
  const CACHE = `${PREFIX}{build}`;
  const FILES = ["./", "kubewake.webmanifest", "icon.svg", "icon-192.png", "icon-512.png"].map(
    (name) => new URL(name, scope).href,
  );

  async function install() {
    const cache = await caches.open(CACHE);
    await cache.addAll(FILES.map((url) => new Request(url, { cache: "no-cache" })));
    // An open page is whole and asks for nothing more, so the new version need not wait for it to close.
    await worker.skipWaiting();
  }

  async function activate() {
    const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
    await Promise.all(stale.map((name) => caches.delete(name)));
    await worker.clients.claim();
  }

  worker.addEventListener("install", (event) => event.waitUntil(install()));
  worker.addEventListener("activate", (event) => event.waitUntil(activate()));
  worker.addEventListener("fetch", (event) => {
    const { origin, pathname } = new URL(event.request.url);
    const file = origin + pathname.replace(/\/index\.html$/, "/");
    if (!FILES.includes(file)) return;
    event.respondWith(caches.match(file, { cacheName: CACHE }).then((kept) => kept ?? fetch(file)));
  });
})();
