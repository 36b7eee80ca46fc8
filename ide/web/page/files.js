// The files that the program sees. Those under the data folder are kept by the browser. The others were picked or
// dropped, and writing one downloads it.
/* exported files, holdFile, fileSize, namesIn, readFile, writeFile, removeFiles */
/* global isKept, keep */

/**
 * A file that is too large, or could not be read, has no bytes.
 * @typedef {{path: string, size: number, bytes?: Uint8Array<ArrayBuffer>}} HeldFile
 * @type {Map<string, HeldFile>}
 */
const files = new Map();

/**
 * A path as it is compared. Windows ignores case, and macOS splits accents from their letters.
 * @param {string} path
 */
function normalPath(path) {
  return path.replaceAll('\\', '/').replace(/(^|\/)(\.\/)+/g, '$1').normalize().toLowerCase();
}

/**
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer> | undefined} bytes
 */
function holdFile(path, bytes, size = bytes?.length ?? 0) {
  files.set(normalPath(path), {path, size, bytes});
}

/** @param {string} path */
function fileSize(path) {
  return files.get(normalPath(path))?.size;
}

/**
 * The names of the files and folders in a folder.
 * @param {string} folder
 */
function namesIn(folder) {
  const start = `${normalPath(folder)}/`;
  const depth = start.split('/').length - 1;
  const inside = [...files].filter(([path]) => path.startsWith(start));
  return [...new Set(inside.map(([, file]) => file.path.split('/')[depth]))];
}

/**
 * Files that were picked together lie side by side, whatever folders they name each other by.
 * @param {string} path
 */
function readFile(path) {
  const normal = normalPath(path);
  const isInFolder = isKept(path) || namesIn(normal.split('/')[0]).length > 0;
  return files.get(isInFolder ? normal : normal.slice(normal.lastIndexOf('/') + 1))?.bytes;
}

/**
 * @param {string} path
 * @param {Uint8Array} view It lies in the program's memory.
 */
function writeFile(path, view) {
  const bytes = view.slice();
  holdFile(path, bytes);
  if (isKept(path)) {
    keep(path);
    return;
  }
  const href = URL.createObjectURL(new Blob([bytes], {type: 'application/octet-stream'}));
  Object.assign(document.createElement('a'), {href, download: path.split('/').pop()}).click();
  // The browser may first ask where to put it.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}

/**
 * Removes a file, or a folder with all that is in it.
 * @param {string} path
 */
function removeFiles(path) {
  const normal = normalPath(path);
  for (const [key, file] of files) {
    if (key !== normal && !key.startsWith(`${normal}/`)) continue;
    files.delete(key);
    if (isKept(file.path)) keep(file.path);
  }
}
