// The visitor's own Python. A link may put text in the editor, but only Run ever runs it.

import { copyText } from "../clipboard.js";
import { sentence, textButton } from "../dom.js";
import { Bench } from "./bench.js";
import { causeOf, Output } from "./output.js";
import { EXAMPLES } from "./script-examples.js";

const MAX_LINK_LETTERS = 32_000;
const CRASHED = "Python crashed"; // as runtime/interpreter.js puts it

/** The script that the address holds, if it holds one. */
export function addressedScript() {
  return new URLSearchParams(location.hash.slice(1)).get("script") ?? undefined;
}

/**
 * @param {import("../playground.js").Playground} playground
 * @param {import("../storage/autosave.js").Autosave} autosave
 */
export function scriptTab(playground, autosave) {
  const output = new Output();
  const stop = textButton("Stop", () => {
    if (playground.values.scripting) playground.stopScript();
    else playground.command("act", "Stop script");
    bench.runButton.focus();
  });
  for (const name of ["scripting", "hooked"]) {
    playground.watch(name, () => {
      stop.disabled = !(playground.values.scripting || playground.values.hooked);
    });
  }
  const bench = new Bench({
    label: "Script source",
    titleOf: (text) => text.trim().split("\n")[0].replace(/^#\s*/, ""),
    run,
  });
  /** The text that was last run, whose lines a hook's failure counts. */
  let ran = "";
  /** Whether the panel says that a script is running on. */
  let saysLive = false;
  playground.on("frame", ({ said }) => {
    if (said) output.add(said, bench.editor?.text === ran ? bench.editor : undefined);
    if (said?.traceback) {
      bench.say("A function of the script failed.", true);
      const isSeen = output.element.offsetParent;
      if (!isSeen) playground.emit("notice", `The script failed. ${causeOf(said)}`);
    } else if (saysLive && !playground.values.hooked) {
      bench.say("Stopped.");
    }
    saysLive &&= playground.values.hooked && !said?.traceback;
  });

  /** @param {string} text */
  async function run(text) {
    [ran, saysLive] = [text, false];
    output.show({ printed: "" }, bench.editor);
    /** @type {import("./output.js").Transcript} */
    const transcript = await autosave.runScript(text).catch((error) => {
      if (!error.message.startsWith(CRASHED)) throw error;
      playground.start();
      throw new Error(`${sentence(error.message)} The world is back as it was before the script.`);
    });
    const hasFailed = Boolean(transcript.traceback);
    saysLive = playground.values.hooked;
    const outcome = saysLive ? "Done, and it runs on while the world plays." : "Done.";
    bench.say(hasFailed ? "The script failed." : outcome, hasFailed);
    output.show(saysLive ? { ...transcript, value: "" } : transcript, bench.editor);
    return !hasFailed;
  }

  async function copyLink() {
    const fragment = new URLSearchParams({ script: bench.editor?.text ?? "" });
    const link = `${new URL(".", location.href)}#${fragment}`;
    if (link.length > MAX_LINK_LETTERS) {
      return bench.say("This script is too long for a link.", true);
    }
    await copyText(link).then(
      () => bench.say("The link is on the clipboard. It opens this script, and never runs it."),
      () => {
        bench.say("Select the link below and copy it: the clipboard is not allowed.");
        output.show({ printed: link });
      },
    );
  }

  /** @param {string} text */
  function receive(text) {
    if (text.length > MAX_LINK_LETTERS) {
      return bench.say("The script in this link is too long to open.", true);
    }
    const linked = text.replace(/\r\n?/g, "\n");
    bench.offer({ "From a link": [bench.titled(linked)] });
    bench.show({ text: linked });
    bench.say(
      "This script came from a link, and has not been run. Read it first: it can do anything that this page can.",
    );
  }

  bench.runButton.before(textButton("Copy link", copyLink), stop);
  bench.offer({ Examples: EXAMPLES });
  return { content: [...bench.content, output.element], start: () => bench.start(), receive };
}
