// Opens a scene from wherever it comes, and chooses the one that the page starts on.

import { capitalized } from "../dom.js";
import { removeJournal } from "./journal.js";
import { editedAt, shelf } from "./shelf.js";

/** @import { Playground } from "../playground.js" */
/** @import { Saved } from "./shelf.js" */

/**
 * Something to open: a request for Python, or else `data`.
 * @typedef {object} Requested
 * @property {"scene" | "follow" | "start"} [request]
 * @property {string} [detail]
 * @property {number[]} [size] in its place, for the opening scene
 * @property {string} [address] the query or fragment by which a reload would find it
 * @typedef {Requested & Partial<Saved>} Source
 */

/** @param {string} name @returns {Source & {title: string}} */
export function galleryScene(name) {
  const title = capitalized(name.replace(/[^a-z\d]+/gi, " ").trim());
  return { request: "scene", detail: name, address: `?scene=${name}`, title };
}

/** The scene that the address names, if it names one. @returns {Source | undefined} */
export function addressedScene() {
  const link = location.hash.match(/^#scene=(.*)/s)?.[1];
  const name = new URLSearchParams(location.search).get("scene");
  if (link !== undefined) return { request: "follow", detail: link, address: `#scene=${link}` };
  return name === null ? undefined : galleryScene(name);
}

/** Make it Python's world. @param {Playground} playground @param {Source} source */
export async function load(playground, { request, detail, size, id, data, toolState, pending }) {
  if (request) return playground.ask(request, size ?? [detail]);
  if (!pending?.length) return playground.ask("load", [], data);
  return playground.ask("replay", [toolState, pending], data).catch(async () => {
    if (id) removeJournal(id); // if it stopped Python, it would do so at every start
    await playground.ask("load", [], data);
    tell(playground, "The last moments of this work could not be brought back.");
  });
}

/**
 * The work in hand if Python has restarted, then this tab's own if it has been reloaded, then the
 * address's scene, then the newest autosave, and last the opening scene. One that will not open is
 * passed over with a notice. Resolves to whether it came to the opening scene.
 * @param {Playground} playground
 * @param {import("./autosave.js").Autosave} autosave
 * @param {number[]} size for a new world
 */
export async function openFirstWorld(playground, autosave, size) {
  if (await autosave.recover().catch(({ message }) => tell(playground, message))) return false;
  /** @param {Source | undefined} source */
  const opened = (source) =>
    source &&
    load(playground, source).then(
      () => source,
      ({ message }) => tell(playground, message),
    );
  const source =
    (await opened(await ownAutosave())) ??
    (await opened(addressedScene())) ??
    (await opened(await newestAutosave()));
  if (!source) await playground.ask("start", size);
  await playground.ask("forget");
  await autosave.begin(source ?? {}, isReload() && source?.id === history.state?.autosave);
  return !source;
}

// If storage is not allowed, the first autosave will say so.
async function ownAutosave() {
  const id = history.state?.autosave;
  const own = id ? await shelf.get(id).catch(() => undefined) : undefined;
  return own && editedAt(own) ? own : undefined;
}

async function newestAutosave() {
  const scenes = await shelf.all().catch(() => []);
  return scenes.find((scene) => scene.name === undefined && editedAt(scene));
}

export function isReload() {
  const [arrival] = performance.getEntriesByType("navigation");
  return /** @type {PerformanceNavigationTiming} */ (arrival)?.type === "reload";
}

/** Once there is a world to see. @param {Playground} playground @param {string} message */
export function tell(playground, message) {
  playground.ready.then(() => playground.emit("notice", message));
}
