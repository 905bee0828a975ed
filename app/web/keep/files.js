// Files in and out: scenes, effects and pictures.

import { html } from "../dom.js";

export const SCENE_ENDING = ".playground";
const MAX_FILE_MB = 200;

/** @param {string} name @param {Blob} blob */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Never settles if the visitor cancels. @param {string} accept @returns {Promise<File>} */
export function chooseFile(accept) {
  const input = html("input", { type: "file", accept });
  return new Promise((resolve) => {
    input.addEventListener("change", () => input.files?.[0] && resolve(input.files[0]));
    input.click();
  });
}

/** @param {File} file */
export async function bytesOf(file) {
  if (file.size > MAX_FILE_MB * 2 ** 20) throw new Error(`${file.name} is over ${MAX_FILE_MB} MB.`);
  return new Uint8Array(await file.arrayBuffer());
}

/** Its pixels, made no larger than the world. @param {File} file @param {number[]} size */
async function pixelsOf(file, [width, height]) {
  const picture = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not a picture that this browser can read.`);
  });
  const scale = Math.min(width / picture.width, height / picture.height, 1);
  const [across, down] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(across, down).getContext("2d")
  );
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, across, down);
  return context.getImageData(0, 0, across, down);
}

/**
 * @param {import("../playground.js").Playground} playground
 * @param {import("./autosave.js").Autosave} autosave
 * @param {File} file
 */
export async function openFile(playground, autosave, file) {
  if (file.type.startsWith("image/")) {
    const { width, height, data } = await pixelsOf(file, playground.size);
    playground.setPlaying(false);
    await playground.change("picture", [width, height], new Uint8Array(data.buffer));
    playground.emit("notice", "Your picture is made of materials now. Press Play to let it go.");
  } else if (file.name.toLowerCase().endsWith(".json")) {
    await playground.change("import_effect", [], await bytesOf(file));
    playground.set("tool", "emit");
  } else {
    const title = file.name.replace(/\.playground$/i, "");
    await autosave.open({ data: await bytesOf(file), title });
  }
}
