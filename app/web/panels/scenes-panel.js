// The gallery, scenes kept in this browser, files, links and pictures.

import { setPressed, textButton } from "../dom.js";
import { chooseFile, download, downloadScene, openFile } from "../storage/files.js";
import { buttonRow, section } from "./controls.js";
import { gallerySections } from "./gallery.js";
import { keepForm } from "./keep-form.js";
import { SavedScenes } from "./saved-scenes.js";

/**
 * @param {import("../playground.js").Playground} playground
 * @param {import("../storage/autosave.js").Autosave} autosave
 * @param {import("../storage/recorder.js").Recorder} recorder
 * @param {() => void} close
 */
export function scenesPanel(playground, autosave, recorder, close) {
  /** @param {() => Promise<unknown>} job */
  const trying = (job) => () => playground.attempt(job);
  /** @param {import("../storage/opening.js").Source} source */
  const openScene = async (source) => {
    await autosave.open(source);
    // On a phone, the panel hides the world.
    if (matchMedia("(max-width: 700px), (max-height: 499px)").matches) close();
  };

  const gallery = gallerySections(playground.description?.gallery ?? [], (scene) =>
    playground.attempt(() => openScene(scene)),
  );
  const saved = new SavedScenes(playground, autosave, openScene);

  const saveFile = trying(() => downloadScene(playground, autosave));

  const record = textButton(
    "Record a video",
    trying(async () => recorder.toggle()),
  );
  recorder.addEventListener("change", () => setPressed(record, recorder.isRecording));
  const picture = trying(async () => {
    const png = new Blob([await playground.change("png")], { type: "image/png" });
    download(autosave.fileName(".png"), png);
  });
  const open = trying(async () => openFile(playground, autosave, await chooseFile("")));
  const own = section("In this browser", ...keepForm(playground, autosave), saved.kept);

  return {
    refresh: () => saved.refresh(),
    content: [
      buttonRow(
        textButton("Download", saveFile),
        textButton("Open", open),
        textButton("Save a picture", picture),
        record,
        textButton("Your scenes", () => own.scrollIntoView()),
      ),
      ...gallery,
      own,
      saved.autosaves,
    ],
  };
}
