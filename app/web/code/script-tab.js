// The visitor's own Python. A link may put text in the editor, but only Run ever runs it.

import { copyText } from "../clipboard.js";
import { sentence, textButton } from "../dom.js";
import { Bench } from "./bench.js";
import { Output } from "./output.js";

const MAX_LINK_LETTERS = 32_000;
const CRASHED = "Python crashed"; // as runtime/interpreter.js puts it
const EXAMPLES = [
  {
    title: "Sand and water",
    text: `# Heaps of sand and water
for n in range(1, 8):
    material = "sand" if n % 2 else "water"
    world.paint(material, n * world.width / 8, 30, radius=14)

print("Grains of sand:", world.count("sand"))
`,
  },
  {
    title: "A volley of rockets",
    text: `colors = ["#ff5a4d", "#ffd84a", "#6fb7ff"]
for n in range(1, 10):
    x = n * world.width / 10
    world.launch(x, world.height * 0.6, height=60 + 10 * n,
                 pattern="random", color=colors[n % 3])
`,
  },
];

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
    playground.stopScript();
    bench.runButton.focus();
  });
  playground.watch("scripting", (isScripting) => {
    stop.disabled = !isScripting;
  });
  const bench = new Bench({
    label: "Script source",
    titleOf: (text) => text.trim().split("\n")[0].replace(/^#\s*/, ""),
    run,
  });

  /** @param {string} text */
  async function run(text) {
    output.show({ printed: "" }, bench.editor);
    /** @type {import("./output.js").Transcript} */
    const transcript = await autosave.runScript(text).catch((error) => {
      if (!error.message.startsWith(CRASHED)) throw error;
      playground.start();
      throw new Error(`${sentence(error.message)} The world is back as it was before the script.`);
    });
    const hasFailed = Boolean(transcript.traceback);
    bench.say(hasFailed ? "The script failed." : "Done.", hasFailed);
    output.show(transcript, bench.editor);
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
