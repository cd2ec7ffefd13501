// The browser's storage. A treebank is too large for localStorage, so this is IndexedDB.

const STORE = "pages";

/** A link has work of its own, so opening one never replaces the user's. */
const keyOf = (name) => [location.hash, name];

let database;

async function transact(mode, act) {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("spacy_ccg");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = reject;
  });
  try {
    const transaction = (await database).transaction(STORE, mode);
    const request = act(transaction.objectStore(STORE));
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    });
    return request.result;
  } catch {
    throw new Error("This browser cannot keep your work. Download it before you leave.");
  }
}

export const load = (name) => transact("readonly", (store) => store.get(keyOf(name)));
export const save = (name, value) =>
  transact("readwrite", (store) => store.put(value, keyOf(name)));
