// A picker of named shapes that also takes an emoji, or a picture from a file.

import { capitalized, html } from "../dom.js";
import { decodePicture, encodePicture, isPicture } from "../pictures.js";
import { chooseFile, pixelsOf } from "../storage/files.js";

const [OWN, EMOJI, FILE] = ["your picture", "an emoji…", "a picture…"];
const LARGEST_FILE_SIDE = 64;

/** @type {import("./controls.js").Builder} */
export function pictured({ label, options, side }, set, playground) {
  /** @param {string} value */
  const option = (value) => html("option", { value }, capitalized(value));
  const own = option(OWN);
  const choices = [...options.map(option), own, option(EMOJI), option(FILE)];
  const select = html("select", { "aria-label": label }, ...choices);
  const preview = html("canvas", { "aria-hidden": "true" });
  const emoji = html("input", {
    type: "text",
    maxlength: 24,
    placeholder: "🎉",
    "aria-label": `${label}: emoji`,
  });
  const emojiRow = html("label", { class: "row", hidden: true }, html("span", {}, "Emoji"), emoji);
  let [shown, picture] = ["", ""];

  /** @param {string} value */
  async function show(value) {
    shown = value;
    if (isPicture(value)) picture = value;
    select.value = isPicture(value) ? OWN : value;
    own.hidden = own.disabled = !picture;
    preview.hidden = !isPicture(value);
    if (options.includes(value)) emojiRow.hidden = true;
    if (preview.hidden) return;
    const pixels = await decodePicture(value);
    Object.assign(preview, { width: pixels.width, height: pixels.height });
    preview.getContext("2d")?.putImageData(pixels, 0, 0);
  }

  async function fromFile() {
    const most = Math.min(side, LARGEST_FILE_SIDE);
    set(await encodePicture(await pixelsOf(await chooseFile("image/*"), [most, most])));
  }

  select.addEventListener("change", () => {
    const choice = select.value;
    emojiRow.hidden = choice !== EMOJI;
    if (choice === EMOJI) return emoji.focus();
    if (choice !== FILE) return set(choice === OWN ? picture : choice);
    show(shown); // the chooser may be cancelled
    playground.attempt(fromFile);
  });
  // Python takes plain letters for a shape's name, and draws anything else.
  emoji.addEventListener("input", () => /\P{ASCII}/u.test(emoji.value) && set(emoji.value));
  const row = html("label", { class: "row pictured" }, html("span", {}, label), preview, select);
  return { element: html("div", {}, row, emojiRow), show };
}
