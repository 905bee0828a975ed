// Chooses the world that the page opens on.

/** The request for the scene that the address names, if it names one. */
export function addressedScene() {
  const link = location.hash.match(/^#scene=(.*)/s)?.[1];
  const name = new URLSearchParams(location.search).get("scene");
  if (link !== undefined) return { request: "follow", detail: link };
  return name === null ? undefined : { request: "scene", detail: name };
}

/**
 * The work in hand if Python has restarted, then the address's scene, then an autosave, and last
 * the opening scene. One that will not open is passed over with a notice.
 * @param {import("../playground.js").Playground} playground
 * @param {import("./autosave.js").Autosave} autosave
 * @param {number[]} size for a new world
 */
export async function openFirstWorld(playground, autosave, size) {
  /** @param {string} request @param {unknown[]} details @param {Uint8Array} [data] */
  const opens = (request, details, data) =>
    playground.ask(request, details, data).then(
      () => true,
      ({ message }) => {
        playground.ready.then(() => playground.emit("notice", message));
        return false;
      },
    );
  const resumes = async () => {
    const record = await autosave.find();
    if (!record || !(await opens("load", [], record.data))) return false;
    autosave.resume(record);
    return true;
  };
  const addressed = addressedScene();
  const opened =
    (autosave.latest && (await opens("load", [], autosave.latest.data))) ||
    (addressed && (await opens(addressed.request, [addressed.detail]))) ||
    (await resumes());
  if (!opened) await playground.ask("start", size);
  await playground.ask("forget");
}
