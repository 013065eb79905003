// A static server on loopback, for `make serve` and the browser tests.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const DEFAULT_PORT = 8080;

/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".webmanifest": "application/manifest+json",
};

/**
 * @param {string} folder
 * @param {{port?: number, base?: string}} [options] Port 0 takes a free one. `base` is the path to serve under.
 */
export async function serve(folder, { port = 0, base = "/" } = {}) {
  const server = createServer(async (request, response) => {
    try {
      // Parsing resolves `..`, so the path cannot leave the folder.
      const { pathname } = new URL(request.url ?? "", "http://localhost");
      if (!pathname.startsWith(base)) throw new Error("Outside the base path");
      const name = pathname.slice(base.length) || "index.html";
      const body = await readFile(join(folder, name));
      response.writeHead(200, { "Content-Type": MEDIA_TYPES[extname(name)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}${base}`, stop: () => void server.close().closeAllConnections() };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const asked = process.env.PORT;
  const { url } = await serve("dist", { port: Number(asked ?? DEFAULT_PORT) }).catch((error) => {
    if (asked || error.code !== "EADDRINUSE") throw error;
    return serve("dist");
  });
  console.log(`kubewake is at ${url} (Ctrl+C stops it)`);
}
