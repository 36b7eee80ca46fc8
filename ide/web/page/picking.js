// Brings in the files and folders that the user picks or drops.
/* exported pickFiles, watchDrops */
/* global hasTouchScreen, holdFile, program, removeFiles */

/** A larger file is not read. The program refuses it by its size. */
const LARGEST_FILE = 512 << 20;

/**
 * Each replaces whatever had its name. Returns the names of the outermost files and folders.
 * @param {{path: string, file: File}[]} chosen
 */
async function bringIn(chosen) {
  const names = [...new Set(chosen.map(({path}) => path.split('/')[0]))];
  names.forEach(removeFiles);
  for (const {path, file} of chosen) {
    const buffer = file.size > LARGEST_FILE ? undefined : await file.arrayBuffer().catch(() => undefined);
    holdFile(path, buffer && new Uint8Array(buffer), file.size);
  }
  return names;
}

/**
 * @param {'file' | 'files' | 'folder'} what
 * @param {string} endings Such as `.png,.svg`.
 * @param {(paths: string[]) => void} picked
 */
function pickFiles(what, endings, picked) {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: what === 'files',
    webkitdirectory: what === 'folder',
    // A tablet greys out every file whose ending it does not know.
    accept: what === 'file' && !hasTouchScreen() ? endings : '',
  });
  input.oncancel = () => picked([]);
  input.onchange = async () => {
    const chosen = [...(input.files ?? [])].map((file) => ({path: file.webkitRelativePath || file.name, file}));
    picked(await bringIn(chosen));
  };
  input.click();
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<{path: string, file: File}[]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    return [{path: entry.fullPath.slice(1), file}];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(filesIn))));
  }
}

/** @param {DataTransferItem} item */
async function filesOf(item) {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (!file) return [];
  // Chromium does not list a folder for a page on the disk. The program then says that it cannot be read.
  const alone = [{path: file.name, file}];
  return entry?.isDirectory ? filesIn(entry).catch(() => alone) : alone;
}

function watchDrops() {
  /** @param {DragEvent} event */
  const take = async (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (event.type !== 'drop') return;
    const chosen = await Promise.all([...(event.dataTransfer?.items ?? [])].map(filesOf));
    (await bringIn(chosen.flat())).forEach((path) => program.takeDropped(path));
  };
  addEventListener('dragover', take, true);
  addEventListener('drop', take, true);
}
