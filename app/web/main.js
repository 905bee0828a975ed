// The full page: one playground, with every control.

import { publicApi } from "./api.js";
import { codeDrawer } from "./code/drawer.js";
import { html, textButton } from "./dom.js";
import { greetingEntrance } from "./greeting/entrance.js";
import { lessonEntrance } from "./lesson/entrance.js";
import { Desk } from "./live/desk.js";
import { challengeBar } from "./panels/challenge.js";
import { Dock } from "./panels/dock.js";
import { Drawers } from "./panels/drawers.js";
import { helpDialog } from "./panels/help.js";
import { masthead } from "./panels/masthead.js";
import { scenesPanel } from "./panels/scenes-panel.js";
import { shareButton } from "./panels/share.js";
import { timeline } from "./panels/timeline.js";
import { toolPanel } from "./panels/tool-panel.js";
import { historyButtons, transportButtons } from "./panels/toolbar.js";
import { topBar } from "./panels/top-bar.js";
import { worldPanel } from "./panels/world-panel.js";
import { Playground } from "./playground.js";
import { keepForOffline } from "./runtime/offline.js";
import { showPreview } from "./runtime/preview.js";
import { Speaker } from "./sound/speaker.js";
import { mountInk } from "./stage/ink.js";
import { invite } from "./stage/invitation.js";
import { listenForShortcuts } from "./stage/keys.js";
import { mountStage } from "./stage/mount.js";
import { readout } from "./stage/readout.js";
import { worldSizeFor } from "./stage/stage.js";
import { curtain, notices, scriptBanner } from "./stage/status.js";
import { viewButtons } from "./stage/view-buttons.js";
import { Autosave } from "./storage/autosave.js";
import { openFile } from "./storage/files.js";
import { addressedScene, openFirstWorld } from "./storage/opening.js";
import { Recorder } from "./storage/recorder.js";
import { shelf } from "./storage/shelf.js";

// The stage itself gives up room to a phone's open panels.
const fittedSize = () => worldSizeFor(floating);
/** @type {Playground} */
const playground = new Playground(async () => {
  const isOpening = await openFirstWorld(playground, autosave, fittedSize());
  if (isOpening) invite(playground, autosave, floating, fittedSize);
});
const autosave = new Autosave(playground);
const { stage, shortcuts } = mountStage(playground, { fillsScreen: true });
mountInk(playground, stage.sheet);
const speaker = new Speaker(playground);
const recorder = new Recorder(stage, speaker, (ending) => autosave.fileName(ending));

const dock = new Dock(playground, ({ name }) => code.showMaterial(name));
shortcuts.push({ keys: ["/"], does: "Search materials and tools", run: () => dock.search() });

const showHelp = () => help.showModal();
shortcuts.push({ keys: ["?"], does: "This list", run: showHelp });
const help = helpDialog(shortcuts);
listenForShortcuts(document, shortcuts);

const drawers = new Drawers();
const code = codeDrawer(drawers, playground, autosave);
const world = drawers.add("World", () => ({
  content: worldPanel(playground, fittedSize, showHelp, takeLesson),
}));
const scenes = drawers.add("Scenes", (close) => scenesPanel(playground, autosave, recorder, close));
const share = shareButton(playground, autosave);
const [undo, redo] = historyButtons(playground);
const [pause, step, clear] = transportButtons(playground);
const send = greetingEntrance(playground);
const toolbar = topBar(
  [undo, redo, pause, step, clear, speaker.button, world, code.button, scenes, share, send],
  { always: [undo, pause, scenes, share], repeated: [redo, step] },
);
playground.on("status", ({ state }) => toolbar.toggleAttribute("inert", state === "failed"));

const stopRecording = textButton("Stop recording", () => recorder.toggle());
stopRecording.classList.add("recording");
stopRecording.hidden = true;
recorder.addEventListener("change", () => {
  stopRecording.hidden = !recorder.isRecording;
});

// If Python twice fails to start at all, this page may be of a release that the host has dropped.
let triesLeft = 1;
playground.ready.then(() => {
  triesLeft = Number.POSITIVE_INFINITY;
});
const retry = () => (triesLeft-- > 0 ? playground.start() : location.reload());

const isRoomy = matchMedia("(min-width: 701px) and (min-height: 500px)").matches;
const figures = readout(playground);
const floating = html(
  "div",
  { class: "floating" },
  masthead(figures),
  toolbar,
  toolPanel(playground, isRoomy),
  drawers.element,
  figures,
  viewButtons(stage),
  html(
    "div",
    { class: "messages" },
    stopRecording,
    scriptBanner(playground),
    notices(playground),
    challengeBar(playground, autosave),
  ),
);
const takeLesson = lessonEntrance(playground, autosave, floating);
const desk = new Desk(playground).withOwnButtons();
const strips = html("div", { class: "strips" }, desk.element, timeline(playground));
document
  .querySelector("main")
  ?.append(stage.element, strips, dock.element, floating, curtain(playground, retry), help);

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  playground.attempt(() => openFile(playground, autosave, file));
});
addEventListener("hashchange", () => {
  const scene = addressedScene();
  if (scene?.request === "follow") playground.attempt(() => autosave.open(scene));
});

if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
  playground.setPlaying(false);
  playground.set("view.gentle", true);
}
Object.assign(window, { playground: publicApi(playground, stage) });
playground.start();
shelf.get("").catch(() => {}); // a first visit makes its database while Python starts, not after
showPreview(playground, stage, addressedScene()?.detail);
keepForOffline(playground);
