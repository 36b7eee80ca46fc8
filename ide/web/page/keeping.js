// Keeps the data folder in IndexedDB, and tells the other tabs of each change and of the locks that this one holds.
/* exported isKept, keep, setLock, isLocked, openKeptFiles */
/* global files, holdFile, readFile */

const DATA_FOLDER = '/data/';
const STORE = 'files';
/** How long the other tabs have to name their locks, in milliseconds. */
const ROLL_CALL = 200;

const tabs = new BroadcastChannel('pounce');
const thisTab = Math.random();
/** @type {Map<number, Set<string>>} */
const locksByTab = new Map([[thisTab, new Set()]]);
/** @type {Set<string>} */
const unwritten = new Set();
/** @type {IDBDatabase | undefined} */
let database;
/** @type {(trouble: '' | 'Full' | 'Refused') => void} */
let tellTrouble = () => {};
let lastTrouble = '';

/** @param {string} path */
function isKept(path) {
  return path.startsWith(DATA_FOLDER);
}

/** @param {'' | 'Full' | 'Refused'} trouble */
function noteTrouble(trouble) {
  if (trouble !== lastTrouble) tellTrouble(trouble);
  lastTrouble = trouble;
}

/** The changes go in one transaction, so that an old version is never removed unless the new one is written. */
function writeChanges() {
  const paths = [...unwritten];
  unwritten.clear();
  if (paths.length === 0) return;
  /** @param {unknown} error */
  const fail = (error) => {
    paths.forEach((path) => unwritten.add(path));
    noteTrouble(error instanceof DOMException && error.name === 'QuotaExceededError' ? 'Full' : 'Refused');
  };
  const changes = paths.map((path) => ({path, bytes: readFile(path)}));
  /** @type {IDBTransaction | undefined} */
  let transaction;
  try {
    transaction = /** @type {IDBDatabase} */ (database).transaction(STORE, 'readwrite');
    const store = transaction.objectStore(STORE);
    changes.forEach((change) => (change.bytes ? store.put(change) : store.delete(change.path)));
    transaction.onabort = () => fail(transaction?.error);
    transaction.oncomplete = () => {
      noteTrouble('');
      tabs.postMessage({changes});
    };
    // Then it ends even if the page closes first.
    transaction.commit();
  } catch (error) {
    transaction?.abort();
    fail(error);
  }
}

/**
 * Has the browser keep what is now at a path, or that nothing is.
 * @param {string} path
 */
function keep(path) {
  unwritten.add(path);
  queueMicrotask(writeChanges);
}

function announceLocks() {
  tabs.postMessage({tab: thisTab, locks: locksByTab.get(thisTab)});
}

/**
 * @param {string} path
 * @param {boolean} isHeld
 */
function setLock(path, isHeld) {
  locksByTab.get(thisTab)?.[isHeld ? 'add' : 'delete'](path);
  announceLocks();
}

/** @param {string} path */
function isLocked(path) {
  return [...locksByTab.values()].some((locks) => locks.has(path));
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Reads the kept files that are under a folder. Returns false if the browser keeps none.
 * @param {string} folder It ends in a slash.
 * @param {typeof tellTrouble} onTrouble
 */
async function openKeptFiles(folder, onTrouble) {
  tellTrouble = onTrouble;
  tabs.onmessage = ({data}) => {
    if (data.isRollCall) announceLocks();
    if (data.locks) locksByTab.set(data.tab, data.locks);
    for (const {path, bytes} of data.changes ?? []) {
      if (!bytes) files.delete(path);
      else if (path.startsWith(folder)) holdFile(path, bytes);
    }
  };
  addEventListener('pagehide', () => tabs.postMessage({tab: thisTab, locks: new Set()}));
  addEventListener('pageshow', announceLocks);
  tabs.postMessage({isRollCall: true});
  const rollCall = new Promise((resolve) => setTimeout(resolve, ROLL_CALL));
  try {
    const opening = indexedDB.open('pounce', 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, {keyPath: 'path'});
    database = await resultOf(opening);
    const wanted = IDBKeyRange.bound(folder, `${folder}\uffff`);
    const stored = await resultOf(database.transaction(STORE).objectStore(STORE).getAll(wanted));
    stored.forEach(({path, bytes}) => holdFile(path, bytes));
  } catch (error) {
    console.warn(error);
  }
  await rollCall;
  return database !== undefined;
}
