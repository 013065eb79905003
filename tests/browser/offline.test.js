// The single file, a hosted copy with its server gone, updates, and the promise that nothing leaves the page.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { serve } from "../../scripts/serve.js";
import { DIST, ROOT, scratch, useBrowser } from "./harness/browser.js";
import { fileOf, LOST_LEASE, recorded } from "./harness/inputs.js";
import { until } from "./harness/tab.js";

const VERSION = readFileSync(join(ROOT, "Cargo.toml"), "utf8").match(/^version = "(.*)"/m)[1];
const kept = (tab) => tab.page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

async function assertDiagnoses(tab) {
  assert.equal(await tab.paste(LOST_LEASE), "ready");
  await tab.shows(".story-head", /Leadership lost/);
}

for (const browser of ["chromium", "firefox"]) {
  describe(browser, () => {
    const open = useBrowser(browser);

    test("the page's own download works from disk, and holds none of the input", async (t) => {
      const site = await serve(DIST);
      t.after(site.stop);
      const hosted = await open({ url: site.url });
      await assertDiagnoses(hosted);
      await hosted.click("About");
      const { name, text } = await hosted.download(() => hosted.click("Download for offline use"));
      assert.equal(name, `kubewake-${VERSION}.html`);
      assert.ok(!text.includes("shop/billing"));
      await assertDiagnoses(await open({ url: pathToFileURL(fileOf(name, text)).href }));
    });

    for (const base of ["/", "/tools/kubewake/"]) {
      test(`hosted at ${base}, it reloads with the server stopped`, async (t) => {
        const site = await serve(DIST, { base });
        t.after(site.stop);
        const tab = await open({ url: site.url });
        await kept(tab);
        site.stop();
        await tab.page.reload();
        await assertDiagnoses(tab);
      });
    }
  });
}

describe("hosted", () => {
  const open = useBrowser();

  test("it can be installed", async (t) => {
    const site = await serve(DIST, { base: "/kubewake/" });
    t.after(site.stop);
    const tab = await open({ url: site.url });
    await kept(tab);
    const client = await tab.page.createCDPSession();
    assert.deepEqual(await client.send("Page.getInstallabilityErrors"), { installabilityErrors: [] });
  });

  test("an update is offered, and the open work stays", async (t) => {
    const folder = scratch();
    cpSync(DIST, folder, { recursive: true });
    const site = await serve(folder);
    t.after(site.stop);
    const tab = await open({ url: site.url });
    await kept(tab);
    await assertDiagnoses(tab);
    assert.deepEqual(await tab.texts(".shell > .banner"), []);

    const rewrite = (name, from, to) =>
      writeFileSync(join(folder, name), readFileSync(join(folder, name), "utf8").replace(from, to));
    rewrite("index.html", `content="kubewake ${VERSION}"`, 'content="kubewake next"');
    rewrite("kubewake-offline.js", /\b[0-9a-f]{16}\b/, "next");
    await tab.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await tab.shows(".banner", /new version/);
    await kept(tab);
    const [popup] = await Promise.all([
      new Promise((resolve) => tab.page.once("popup", resolve)),
      tab.click("Open it in a new tab"),
    ]);
    await popup.waitForSelector('meta[content="kubewake next"]');
    await popup.close();
    await tab.shows(".story-head", /Leadership lost/);
  });

  test("no feature makes a request, and the policy refuses one", async (t) => {
    const site = await serve(DIST);
    t.after(site.stop);
    const tab = await open({ url: site.url });
    await kept(tab);
    const requests = [];
    tab.page.on("request", (request) => requests.push(request.url()));

    await tab.page.click(".example");
    await tab.settled();
    await tab.choose(...recorded("shop-describe"));
    await tab.paste(`${LOST_LEASE}E0301 10:04:01.000000       1 a.go:1] <img src="${site.url}icon.svg">\n`);
    await tab.page.click(".story-head");
    await tab.page.type(".lines input", "img");
    await tab.shows(".lines-scroller", /<img src/);
    await tab.shows("option", /Asia\/Tokyo/);
    await tab.fill("Show times in", "Asia/Tokyo");
    await tab.click("Table");
    for (const opener of [
      ".sources-button",
      ".clock-button",
      "[aria-label='Note on the case']",
      "[aria-label=About]",
    ]) {
      await tab.page.click(opener);
      await tab.click("Close");
    }
    await tab.click("Export");
    const items = await tab.texts("[role=menuitem]");
    await tab.press("Escape");
    for (const item of items) await tab.export(item);
    await tab.download(() => tab.click("Export filtered lines"));
    await tab.click("Share");
    // The dialog grows as its link and preview arrive, so a click could miss.
    await tab.download(async () => (await tab.control("Save as HTML")).press("Enter"));
    assert.deepEqual(
      requests.filter((url) => !/^(blob|data):/.test(url)),
      [],
    );
    assert.deepEqual(tab.errors, []);

    const attempt = (url) =>
      fetch(url).then(
        () => "sent",
        () => "refused",
      );
    assert.equal(await tab.page.evaluate(attempt, site.url), "refused");
    assert.equal(await tab.page.workers()[0].evaluate(attempt, site.url), "refused");
    await until(() => tab.errors.some((error) => error.includes("connect-src 'none'")));
    tab.errors = [];
  });

  test("a copy behind nginx, under a sub-path, does the main job", async (t) => {
    const prefix = scratch();
    cpSync(DIST, join(prefix, "site/ops/kubewake"), { recursive: true });
    // Started by root, nginx reads files as another user.
    for (const folder of [prefix, dirname(prefix)]) chmodSync(folder, 0o755);
    const free = await serve(prefix);
    free.stop();
    const temporary = ["client_body", "fastcgi", "proxy", "scgi", "uwsgi"]
      .map((kind) => `${kind}_temp_path ${kind};`)
      .join(" ");
    const types = "types { text/html html; text/javascript js; image/svg+xml svg; image/png png; }";
    const server = `server { listen ${new URL(free.url).host}; root site; }`;
    writeFileSync(
      join(prefix, "nginx.conf"),
      `daemon off; pid nginx.pid; events {} http { access_log off; ${temporary} ${types} ${server} }`,
    );
    const nginx = spawn("nginx", ["-p", prefix, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
    t.after(() => nginx.kill());
    await once(nginx, "spawn");
    const url = `${free.url}ops/kubewake/`;
    await until(() =>
      fetch(url).then(
        (response) => response.ok,
        () => false,
      ),
    );
    const tab = await open({ url });
    await kept(tab);
    await assertDiagnoses(tab);
  });

  test("the file carries its version and its dependencies' licences", async () => {
    const tab = await open();
    await tab.click("About");
    await tab.shows("dialog h2", new RegExp(`kubewake ${VERSION}`));
    const [notices] = await tab.texts(".licences");
    for (const name of ["yew", "regex", "jiff", "zlib-rs", "xz-decompress"]) {
      assert.match(notices, new RegExp(`^${name} \\d`, "m"));
    }
    assert.match(notices, /Permission is hereby granted/);
  });
});
