// Files in and out: scenes, effects and pictures.

import { html } from "../dom.js";

const SCENE_ENDING = ".playground";
const MAX_FILE_MB = 200;

/** @param {string} name @param {Blob} blob */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {import("../playground.js").Playground} playground
 * @param {import("./autosave.js").Autosave} autosave
 */
export async function downloadScene(playground, autosave) {
  await playground.started();
  download(autosave.fileName(SCENE_ENDING), new Blob([await playground.ask("save")]));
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
  if (!file.size) throw new Error(`${file.name} is empty.`);
  if (file.size > MAX_FILE_MB * 2 ** 20) throw new Error(`${file.name} is over ${MAX_FILE_MB} MB.`);
  return new Uint8Array(await file.arrayBuffer());
}

/** In an `img`, an SVG runs no script and fetches nothing. @param {File} file */
async function imageOf(file) {
  const image = html("img", { src: URL.createObjectURL(file) });
  try {
    await image.decode();
    return image;
  } catch {
    throw new Error(`${file.name} is not a picture that this browser can read.`);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** Its pixels, no more than fit the size. @param {File} file @param {number[]} size */
export async function pixelsOf(file, [width, height]) {
  const picture = await imageOf(file);
  // An SVG that states no size takes the world's shape, and any SVG is as sharp as the world allows.
  const sides = [picture.naturalWidth || width, picture.naturalHeight || height];
  const largest = file.type === "image/svg+xml" ? Number.POSITIVE_INFINITY : 1;
  const scale = Math.min(width / sides[0], height / sides[1], largest);
  const [across, down] = sides.map((side) => Math.max(Math.round(side * scale), 1));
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
    const wasPlaying = playground.values.playing;
    playground.setPlaying(false);
    try {
      await playground.change("picture", [width, height], new Uint8Array(data.buffer));
    } catch (error) {
      playground.setPlaying(wasPlaying);
      throw error;
    }
    playground.emit("notice", "Your picture is made of materials now. Press Play to let it go.");
  } else if (file.name.toLowerCase().endsWith(".json")) {
    await playground.change("import_effect", [], await bytesOf(file));
    playground.set("tool", "emit");
  } else {
    const title = file.name.replace(/\.playground$/i, "");
    await autosave.open({ data: await bytesOf(file), title });
  }
}
