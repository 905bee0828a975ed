// Scenes kept in the browser's IndexedDB. Those with no name are autosaves.

/**
 * @typedef {object} Kept
 * @property {string} id
 * @property {number} time
 * @property {Uint8Array} data a scene file
 * @property {Uint8Array} thumbnail a PNG
 * @property {string} [name]
 */

const STORE = "scenes";

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Promise<Result>} job
 */
async function transact(mode, job) {
  /** @type {IDBDatabase | undefined} */
  let database;
  try {
    const opening = indexedDB.open("particle-playground", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "id" });
    database = await settled(opening);
    const transaction = database.transaction(STORE, mode);
    const finished = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return (await Promise.all([job(transaction.objectStore(STORE)), finished]))[0];
  } catch (cause) {
    const state =
      /** @type {Error} */ (cause)?.name === "QuotaExceededError" ? "full" : "not allowed";
    throw new Error(`This browser's storage is ${state}, so download your work to keep it.`, {
      cause,
    });
  } finally {
    database?.close();
  }
}

export function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export const shelf = {
  /** Newest first. @returns {Promise<Kept[]>} */
  all: async () =>
    (await transact("readonly", (store) => settled(store.getAll()))).sort(
      (a, b) => b.time - a.time,
    ),

  /** @param {string} id */
  remove: (id) => transact("readwrite", (store) => settled(store.delete(id))),

  /**
   * Keep a scene, in place of `previous` unless another tab has written over that since.
   * @param {Omit<Kept, "id">} scene
   * @param {Kept} [previous]
   * @returns {Promise<Kept>}
   */
  put: (scene, previous) =>
    transact("readwrite", async (store) => {
      const there = previous && (await settled(store.get(previous.id)));
      const kept = { ...scene, id: there && there.time === previous?.time ? there.id : newId() };
      await settled(store.put(kept));
      return kept;
    }),
};
