// The accessibility check of axe-core.

import assert from "node:assert/strict";
import axe from "axe-core";

/**
 * Fails on any serious or critical violation in the page as it is now.
 * @param {import("./tab.js").Tab} tab
 * @param {string} what Names the state of the page in a failure.
 */
export async function assertAccessible(tab, what) {
  await tab.page.evaluate(axe.source);
  const { violations } = /** @type {import("axe-core").AxeResults} */ (
    await tab.page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })")
  );
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) => nodes.map((node) => `${what}: ${id} at ${node.target}`)),
    [],
  );
}
