// Reads a dropped folder. Chromium's older entry API fails on a page opened from disk, and only Chromium has the newer.

/* exported droppedFolder */

/**
 * Must be called during the drop event.
 * @param {DataTransferItem & {getAsFileSystemHandle?: () => Promise<FileSystemHandle>}} item
 * @returns {Promise<[string, File][]> | undefined} Every file below it with its path, unless it is no folder.
 */
function droppedFolder(item) {
  "use strict";

  /** @type {[string, File][]} */
  const files = [];

  /** @type {(handle: FileSystemHandle, path: string) => Promise<unknown>} */
  async function walkHandle(handle, path) {
    if (handle instanceof FileSystemFileHandle) return files.push([path, await handle.getFile()]);
    const walks = [];
    for await (const [name, child] of /** @type {FileSystemDirectoryHandle} */ (handle)) {
      walks.push(walkHandle(child, `${path}/${name}`));
    }
    return Promise.all(walks);
  }

  /** @type {(entry: FileSystemEntry) => Promise<unknown>} */
  async function walkEntry(entry) {
    if (entry.isFile) {
      const file = await new Promise((resolve, reject) =>
        /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
      );
      return files.push([entry.fullPath.slice(1), file]);
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    for (;;) {
      /** @type {FileSystemEntry[]} */
      const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      if (batch.length === 0) return;
      await Promise.all(batch.map(walkEntry));
    }
  }

  const entry = item.webkitGetAsEntry();
  if (!entry?.isDirectory) return undefined;
  const byHandle = location.protocol === "file:" && item.getAsFileSystemHandle?.();
  const walk = byHandle ? byHandle.then((handle) => walkHandle(handle, handle.name)) : walkEntry(entry);
  return walk.then(() => files);
}
