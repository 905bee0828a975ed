// The visitor's own Python. A link may put text in the editor, but only Run ever runs it.

import { html, textButton } from "../dom.js";
import { Bench } from "./bench.js";

const MAX_LINK_LETTERS = 32_000;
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
 * @param {import("../keep/autosave.js").Autosave} autosave
 */
export function scriptTab(playground, autosave) {
  const output = html("pre", { class: "output", role: "log", "aria-label": "Output", tabindex: 0 });
  const stop = textButton("Stop", () => stopScript?.());
  stop.disabled = true;
  /** @type {(() => void) | undefined} */
  let stopScript;
  const bench = new Bench({
    label: "Script source",
    titleOf: (text) => text.trim().split("\n")[0].replace(/^#\s*/, ""),
    run: (text) =>
      run(text).finally(() => {
        stop.disabled = true;
      }),
  });

  /** @param {string} text */
  async function run(text) {
    output.replaceChildren();
    bench.editor?.mark();
    await playground.started();
    await autosave.flush();
    // Nothing can interrupt a busy worker, so Stop ends it, and a new one opens this copy.
    const before = await autosave.capture();
    stopScript = () => {
      autosave.latest = before;
      playground.stop(
        "Stopped. The world is back as it was before the script, with nothing to undo",
      );
      playground.start();
      bench.runButton.focus();
    };
    stop.disabled = false;
    const { printed, value, traceback, line } = await playground.change("script", [text]);
    bench.say(traceback ? "The script failed." : "Done.", Boolean(traceback));
    const ending = html("span", { class: traceback ? "wrong" : "value" }, traceback ?? value);
    const gap = /[^\n]$/.test(printed) ? "\n" : "";
    if (printed || ending.textContent) output.append(printed + gap, ending);
    output.scrollTop = output.scrollHeight;
    if (line) bench.editor?.mark({ line, message: traceback.split("\n").at(-1) });
  }

  async function copyLink() {
    const fragment = new URLSearchParams({ script: bench.editor?.text ?? "" });
    const link = `${new URL(".", location.href)}#${fragment}`;
    if (link.length > MAX_LINK_LETTERS) {
      return bench.say("This script is too long for a link.", true);
    }
    await navigator.clipboard.writeText(link).then(
      () => bench.say("The link is on the clipboard. It opens this script, and never runs it."),
      () => {
        bench.say("Select the link below and copy it: the clipboard is not allowed.");
        output.replaceChildren(link);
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
  return { content: [...bench.content, output], start: () => bench.start(), receive };
}
