// The program's files. All are held in memory, since it reads them without waiting, and those in
// its home are kept in IndexedDB. The newest tab owns the store, and no other can write to it.

import { stop } from "./curtain.js";
import { announce } from "./news.js";

const HOME = "browser/";
const OWNER = "owner";
const TAKEN = "Empty Chair is now open in another tab. Your game is saved, and can go on in either.";
const KEEP = "Export everything, under Records, gives you a file of it all.";

const files = new Map();
/** Paths that the database is behind on. */
const unsaved = new Set();
const tab = Math.random();
let database;
let isOwner = true;
let isFailing = false;
let isFlushDue = false;
let hasAskedToPersist = false;

const settled = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

export async function openStore() {
  try {
    const opening = indexedDB.open("emptychair", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    database = await settled(opening);
    await takeOver();
  } catch (error) {
    database = undefined;
    announce({ trouble: ["This browser will keep nothing", `Its storage is blocked, as it may be in private browsing (${error?.name}). You can play, but games, levels and records last only until this tab closes. ${KEEP}`] });
  }
}

async function takeOver() {
  const tabs = new BroadcastChannel("emptychair");
  tabs.onmessage = giveWay;
  const reading = database.transaction("files", "readwrite").objectStore("files");
  const all = Promise.all([settled(reading.getAllKeys()), settled(reading.getAll())]);
  reading.put(tab, OWNER);
  const [paths, values] = await all;
  paths.forEach((path, index) => path !== OWNER && files.set(path, values[index]));
  tabs.postMessage(tab);
}

function giveWay() {
  // What the store refused is only here, so this tab plays on without it.
  if (isFailing) return (database = undefined);
  isOwner = false;
  stop(TAKEN, "Play here");
}

function flush() {
  isFlushDue = false;
  if (!database || !isOwner) return;
  const changes = [...unsaved].map((path) => [path, files.get(path)]);
  try {
    const transaction = database.transaction("files", "readwrite", { durability: "strict" });
    const store = transaction.objectStore("files");
    store.get(OWNER).onsuccess = ({ target }) => {
      if ((target.result ?? tab) !== tab) return giveWay();
      changes.forEach(([path, file]) => (file ? store.put(file, path) : store.delete(path)));
    };
    transaction.oncomplete = () => {
      isFailing = false;
      changes.forEach(([path, file]) => files.get(path) === file && unsaved.delete(path));
    };
    transaction.onabort = () => fail(transaction.error);
  } catch (error) {
    fail(error);
  }
}

/** Said once. Each later change tries them all again. */
function fail(error) {
  if (isFailing) return;
  isFailing = true;
  const cause = error?.name === "QuotaExceededError" ? "Its storage is full." : `Its storage failed (${error?.name}).`;
  announce({ trouble: ["This browser could not save", `${cause} You can play on, but what is new lasts only until this tab closes. Deleting saved games or records makes room. ${KEEP}`] });
}

function changed(path) {
  if (!path.startsWith(HOME)) return;
  unsaved.add(path);
  // One transaction for all of a frame's changes, so a record and its replay go in together.
  if (!isFlushDue) queueMicrotask(flush);
  isFlushDue = true;
  if (!hasAskedToPersist) navigator.storage?.persist?.();
  hasAskedToPersist = true;
}

export const isBehind = () => isOwner && unsaved.size > 0 && (isFailing || !database);

export function fileFacts(path) {
  const file = files.get(path);
  return file && [file.size ?? file.bytes.length, file.time];
}

export const readFile = (path, most) => files.get(path)?.bytes.subarray(0, most);

export function listFiles(folder) {
  return [...files.keys()].filter((path) => path.slice(0, path.lastIndexOf("/")) === folder);
}

let latest = 0;

export function writeFile(path, bytes) {
  // The times order the saves, so no two are the same.
  latest = Math.max(latest + 1, Date.now());
  // The editor watches a level's file, so one that is downloaded is held too.
  if (path.startsWith(HOME) || path.endsWith(".ron")) files.set(path, { bytes: bytes.slice(), time: latest });
  if (path.startsWith(HOME)) return changed(path);
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function removeFile(path) {
  const wasThere = files.delete(path);
  if (wasThere) changed(path);
  return wasThere;
}

/** No kind of file may be larger, and the program refuses one by its size alone. */
const LARGEST = 512 << 20;

/** Takes in a file of the player's, and gives its path. */
export async function receive(file) {
  const path = `device/${file.name}`;
  const bytes = new Uint8Array(file.size > LARGEST ? 0 : await file.arrayBuffer());
  files.set(path, { bytes, size: file.size, time: file.lastModified });
  return path;
}
