// Changing a case in one of its dialogs.

/**
 * Opens a dialog, runs `act` in it, and gives the report that follows.
 * @param {import("./tab.js").Tab} tab
 * @param {string} button The selector of what opens it.
 * @param {() => Promise<unknown>} act
 */
export async function within(tab, button, act) {
  await tab.page.click(button);
  await act();
  await tab.settled();
  await tab.click("Close");
  return tab.report();
}
