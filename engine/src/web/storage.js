// What the editor keeps in a browser. IndexedDB stands in for the disk, and holds each file that is
// brought in or saved. Autosaves go to local storage, which can be written as a page closes.

/** @typedef {(name: string, bytes: Uint8Array) => void} Take */

const FILES = "files";
const AUTOSAVE = "filbert autosave ";

/** @type {IDBDatabase | undefined} */
let database;
/** @type {BroadcastChannel | undefined} */
let otherTabs;
/** @type {string | undefined} */
let abandoned;
/** The files that are not in IndexedDB yet, each with its latest bytes. */
const notKept = new Map();
/** @type {string[]} */
const failures = [];
let hasUnsavedChanges = false;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((ok, fail) => {
    request.onsuccess = () => ok(request.result);
    request.onerror = () => fail(request.error);
  });
}

/**
 * Calls `take` for each file that has been kept, and then `done`. Later it calls `take` for those
 * that other tabs keep.
 * @param {Take} take
 * @param {() => void} done
 */
export async function restoreFiles(take, done) {
  otherTabs = new BroadcastChannel("filbert files");
  otherTabs.onmessage = ({ data }) => take(data.name, data.bytes);
  addEventListener("beforeunload", (event) => {
    if (hasUnsavedChanges || notKept.size > 0) {
      event.preventDefault();
    }
  });
  try {
    abandoned = await claimNewestAutosave();
    const opening = indexedDB.open("filbert");
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES, { keyPath: "name" });
    database = await answer(opening);
    for (const { name, bytes } of await answer(database.transaction(FILES).objectStore(FILES).getAll())) {
      take(name, bytes);
    }
  } catch (error) {
    failures.push(`this browser keeps no files, so only your downloads will outlast the page: ${error}`);
  }
  done();
}

/**
 * Writes a file to IndexedDB. Does nothing in a program that has not called `restoreFiles`.
 * @param {string} name
 * @param {Uint8Array} view into the program's memory
 */
export function keepFile(name, view) {
  if (!otherTabs) {
    return;
  }
  const bytes = view.slice();
  otherTabs.postMessage({ name, bytes });
  notKept.set(name, bytes);
  const failed = (/** @type {unknown} */ cause) => failures.push(`${name} will not outlast the page: ${cause}`);
  try {
    const writing = database?.transaction(FILES, "readwrite");
    if (writing) {
      writing.objectStore(FILES).put({ name, bytes });
      writing.oncomplete = () => notKept.get(name) === bytes && notKept.delete(name);
      writing.onabort = () => failed(writing.error);
    }
  } catch (error) {
    failed(error);
  }
}

/**
 * Removes a file from IndexedDB, once those that are being written are safely in it.
 * @param {string} name
 */
export function forgetFile(name) {
  const removing = database?.transaction(FILES, "readwrite");
  const store = removing?.objectStore(FILES);
  // A transaction runs after the earlier ones. If one of those has failed, this may be the only copy.
  store?.count().addEventListener("success", () => notKept.size === 0 && store.delete(name));
}

/** @returns {string[]} what has gone wrong since the last call */
export function takeFailures() {
  return failures.splice(0);
}

/** @param {boolean} ask */
export function askBeforeLeaving(ask) {
  hasUnsavedChanges = ask;
}

/**
 * Holds a lock until the page closes, unless another tab has it. Only a site on HTTPS or on
 * localhost has locks.
 * @param {string} key
 * @returns {Promise<boolean>}
 */
export function lock(key) {
  return new Promise((ok) => {
    const hold = (/** @type {Lock | null} */ granted) => {
      ok(granted !== null);
      return granted && new Promise(() => {});
    };
    const request = navigator.locks?.request(key, { ifAvailable: true }, hold) ?? Promise.reject();
    request.catch(() => ok(true));
  });
}

async function claimNewestAutosave() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(AUTOSAVE));
  for (const key of keys.sort().reverse()) {
    if (await lock(key)) {
      return key;
    }
  }
  return undefined;
}

/** @returns {string | undefined} the key of the newest autosave that no other tab is using */
export function abandonedKey() {
  return abandoned;
}

/**
 * @param {string} key
 * @returns {string | null}
 */
export function stored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    // A frame on another site may be denied all storage. Writing then says so.
    return null;
  }
}

/**
 * Writes to local storage. With no text, removes the key.
 * @param {string} key
 * @param {string | undefined} text
 * @returns {string | undefined} why it failed
 */
export function store(key, text) {
  try {
    return void (text === undefined ? localStorage.removeItem(key) : localStorage.setItem(key, text));
  } catch (error) {
    return String(error);
  }
}
