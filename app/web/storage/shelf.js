// Scenes saved in the browser's IndexedDB: those kept by name, and autosaves.

import { journalIds, removeJournal, withJournal } from "./journal.js";

/**
 * A field that an older release did not write has to be optional.
 * @typedef {object} Saved
 * @property {string} id
 * @property {number} time when the world was copied
 * @property {Uint8Array} data a scene file
 * @property {Uint8Array} thumbnail a PNG
 * @property {string} [name] only a kept scene has one; the fields below are an autosave's
 * @property {string} [title] of the scene that the work began from
 * @property {number} [edited] when it was last edited or opened; 0 if its address would do as well
 * @property {boolean} [isUntouched] it holds no work, and is there for a reload and the journal
 * @property {number} [mark] how many of the journal's entries it includes
 * @property {object} [toolState] what the journal's next entry was done with
 * @property {import("./journal.js").Entry[]} [pending] the entries that it does not include
 */

const STORE = "scenes";
const CHANGES = "particle-playground scenes";
const MAX_UNTOUCHED = 20;

const changes = new BroadcastChannel(CHANGES);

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
    const [result] = await Promise.all([job(transaction.objectStore(STORE)), finished]);
    if (mode === "readwrite") changes.postMessage(null);
    return result;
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

function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** @param {Saved} scene */
export const editedAt = (scene) => scene.edited ?? scene.time;

/** Last edited first. @param {IDBObjectStore} store @returns {Promise<Saved[]>} */
async function allIn(store) {
  const scenes = (await settled(store.getAll())).map(withJournal);
  return scenes.sort((a, b) => editedAt(b) - editedAt(a));
}

/** Names that differ only in case are the same. @param {Saved[]} scenes @param {string} name */
function named(scenes, name) {
  const options = /** @type {const} */ ({ sensitivity: "accent" });
  return scenes.find((scene) => scene.name?.trim().localeCompare(name, "en", options) === 0);
}

export const shelf = {
  all: () => transact("readonly", allIn),

  /** @param {string} id @returns {Promise<Saved | undefined>} */
  get: async (id) => {
    const scene = await transact("readonly", (store) => settled(store.get(id)));
    return scene && withJournal(scene);
  },

  /** Hear of every change, by any tab. @param {() => unknown} listener */
  onChange: (listener) => new BroadcastChannel(CHANGES).addEventListener("message", listener),

  /**
   * Store an autosave, in place of `previous` unless another tab has written over that since.
   * @param {Omit<Saved, "id">} scene
   * @param {Saved} [previous]
   * @returns {Promise<Saved>}
   */
  put: (scene, previous) =>
    transact("readwrite", async (store) => {
      const there = previous && (await settled(store.get(previous.id)));
      const saved = { ...scene, id: there && there.time === previous?.time ? there.id : newId() };
      await settled(store.put(saved));
      return saved;
    }),

  /**
   * Keep a scene by name. Returns the one of that name that it replaced, if any.
   * @param {Omit<Saved, "id"> & {name: string}} scene
   */
  keep: (scene) =>
    transact("readwrite", async (store) => {
      const replaced = named(await allIn(store), scene.name);
      await settled(store.put({ ...scene, id: replaced?.id ?? newId() }));
      return replaced;
    }),

  /** Returns false if another scene has that name. @param {string} id @param {string} name */
  rename: (id, name) =>
    transact("readwrite", async (store) => {
      const { own = [], others = [] } = Object.groupBy(await allIn(store), (scene) =>
        scene.id === id ? "own" : "others",
      );
      if (named(others, name)) return false;
      for (const scene of own) store.put({ ...scene, name });
      return true;
    }),

  /** Returns what was removed, for `restore`. @param {string[]} ids */
  remove: (ids) =>
    transact("readwrite", async (store) => {
      const found = await Promise.all(ids.map((id) => settled(store.get(id))));
      for (const id of ids) store.delete(id);
      return found.filter(Boolean).map(withJournal);
    }),

  /** Put scenes back. One whose name has been taken since gets a number. @param {Saved[]} scenes */
  restore: (scenes) =>
    transact("readwrite", async (store) => {
      const others = (await allIn(store)).filter(({ id }) => !scenes.some((s) => s.id === id));
      for (const scene of scenes) {
        let { name } = scene;
        for (let nth = 2; name && named(others, name); nth++) name = `${scene.name} ${nth}`;
        store.put({ ...scene, name });
      }
    }),

  /** Clear out what closed tabs have left behind. Nothing that holds work ever goes. */
  tidy: () =>
    transact("readwrite", async (store) => {
      const journals = journalIds();
      const scenes = await allIn(store);
      const untouched = scenes.filter((scene) => scene.isUntouched).sort((a, b) => b.time - a.time);
      for (const { id } of untouched.slice(MAX_UNTOUCHED)) store.delete(id);
      for (const id of journals) if (!scenes.some((scene) => scene.id === id)) removeJournal(id);
    }),
};
