// A key-value store in IndexedDB, which unlike localStorage has room for a book.

import { complain } from "./notices.js";
import { say } from "./words.js";

const STORE = "values";
const warn = (error) => complain(new Error(say("unsaved", error?.name)));

const database = await new Promise((resolve, reject) => {
  const opening = indexedDB.open("vietcoref");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  opening.onsuccess = () => resolve(opening.result);
  opening.onerror = () => reject(opening.error);
}).catch(warn);

let unfinished = 0;
addEventListener("beforeunload", (event) => unfinished && event.preventDefault());

/** The range of every key that begins with these parts. */
export const under = (...parts) => IDBKeyRange.bound(parts, [...parts, []]);

export const get = (key) => reading((store) => store.get(key));
export const all = async (range) => (await reading((store) => store.getAll(range))) ?? [];
export const put = (...pairs) => putAll(pairs);
export const putAll = (pairs) => writing((store) => pairs.forEach(([key, value]) => store.put(value, key)));
export const drop = (...keys) => writing((store) => keys.forEach((key) => store.delete(key)));

function reading(ask) {
  if (!database) return undefined;
  const request = ask(database.transaction(STORE).objectStore(STORE));
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function writing(change) {
  if (!database) return;
  const transaction = database.transaction(STORE, "readwrite");
  change(transaction.objectStore(STORE));
  transaction.commit();
  unfinished += 1;
  await new Promise((resolve) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => resolve(warn(transaction.error));
  });
  unfinished -= 1;
}
