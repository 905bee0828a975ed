// The gallery, scenes kept in this browser, files, links and pictures.

import { capitalized, html, iconButton, setPressed, textButton } from "../dom.js";
import { chooseFile, download, openFile, SCENE_ENDING } from "../keep/files.js";
import { shelf } from "../keep/shelf.js";
import { buttonRow, section } from "./controls.js";
import { shareDialog } from "./share.js";

/** @import { Kept } from "../keep/shelf.js" */

/** @param {string} title @param {string} picture @param {string} note @param {() => unknown} onclick */
function card(title, picture, note, onclick) {
  const image = html("img", { src: picture, alt: "", loading: "lazy" });
  return html(
    "button",
    { type: "button", class: "card", title: note, onclick },
    image,
    html("span", {}, title),
  );
}

/** @param {Uint8Array} png */
function pictureUrl(png) {
  return `data:image/png;base64,${btoa(Array.from(png, (byte) => String.fromCharCode(byte)).join(""))}`;
}

/**
 * @param {import("../playground.js").Playground} playground
 * @param {import("../keep/autosave.js").Autosave} autosave
 * @param {import("../keep/recorder.js").Recorder} recorder
 * @param {() => void} close
 */
export function scenesPanel(playground, autosave, recorder, close) {
  /** @param {() => Promise<unknown>} job */
  const trying = (job) => () => playground.attempt(job);
  /** @param {() => Promise<unknown>} open @param {string} [address] */
  const switching = (open, address) =>
    trying(async () => {
      await autosave.switchTo(open, address);
      if (matchMedia("(max-width: 700px)").matches) close(); // there, the panel hides the world
    });

  const gallery = (playground.description?.gallery ?? []).map(({ name, description }) => {
    const picture = new URL(`../../gallery/${name}.png`, import.meta.url).href;
    const open = switching(() => playground.change("scene", [name]), `?scene=${name}`);
    return card(capitalized(name.replaceAll("-", " ")), picture, description, open);
  });

  const kept = html("div", { class: "cards" });
  /** @param {Kept} scene */
  const keptCard = (scene) => {
    const when = new Date(scene.time).toLocaleString([], {
      dateStyle: "short",
      timeStyle: "short",
    });
    const title = scene.name ?? `Autosave, ${when}`;
    const open = switching(() => playground.change("load", [], scene.data));
    const forget = trying(() => shelf.remove(scene.id).then(showKept));
    const remove = iconButton(`Delete ${title}`, forget, "close");
    return html("div", {}, card(title, pictureUrl(scene.thumbnail), when, open), remove);
  };
  async function showKept() {
    const scenes = await shelf.all().catch(() => null);
    if (scenes) kept.replaceChildren(...scenes.map(keptCard));
    else kept.replaceChildren(html("p", { class: "hint" }, "This browser allows no storage."));
  }

  const name = html("input", {
    type: "text",
    "aria-label": "Scene name",
    placeholder: "Name this scene",
    maxlength: 60,
    required: true,
  });
  const keep = html("form", { class: "chips" }, name, html("button", { class: "chip" }, "Keep"));
  keep.addEventListener("submit", (event) => {
    event.preventDefault();
    playground.attempt(async () => {
      await shelf.put({ ...(await autosave.capture()), name: name.value });
      name.value = "";
      await showKept();
    });
  });

  const saveFile = trying(async () => {
    download(`${name.value || "scene"}${SCENE_ENDING}`, new Blob([await playground.ask("save")]));
  });
  const share = shareDialog(playground, saveFile);

  const record = textButton(
    "Record a video",
    trying(async () => recorder.toggle()),
  );
  recorder.addEventListener("change", () => setPressed(record, recorder.isRecording));
  const picture = trying(async () => {
    download("playground.png", new Blob([await playground.change("png")], { type: "image/png" }));
  });
  const open = trying(async () => openFile(playground, autosave, await chooseFile("")));

  return {
    refresh: showKept,
    content: [
      buttonRow(
        textButton("Share", share.open),
        textButton("Download", saveFile),
        textButton("Open", open),
        textButton("Save a picture", picture),
        record,
      ),
      share.element,
      section("Gallery", html("div", { class: "cards" }, ...gallery)),
      section("In this browser", keep, kept),
    ],
  };
}
