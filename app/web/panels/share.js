// A link that holds the scene, and the two snippets that put it in another page.

import { copyText } from "../clipboard.js";
import { html, iconButton, sentence, textButton } from "../dom.js";
import { downloadScene } from "../storage/files.js";
import { addressedScene } from "../storage/opening.js";
import { buttonRow, section } from "./controls.js";
import { dialog } from "./dialog.js";

const LONG_LINK_LETTERS = 2000; // all that a Discord message holds

/** @typedef {{address: string, name?: string}} Shared its query or fragment, and its gallery name */

/**
 * @param {import("../playground.js").Playground} playground
 * @param {import("../storage/autosave.js").Autosave} autosave
 */
export function shareButton(playground, autosave) {
  const site = new URL(".", location.href).href;
  const said = html("p", { class: "hint", role: "status" });
  const offers = html("div");
  const element = dialog("Share", html("div", {}, said, offers));
  const saveFile = () => playground.attempt(() => downloadScene(playground, autosave));

  /** @param {string} what @param {string | Promise<string>} text */
  const copy = (what, text) =>
    copyText(text).then(
      () => `The ${what} is on the clipboard.`,
      () => `Select the ${what} and copy it: the clipboard is not allowed.`,
    );

  /** @param {string} title @param {string} what @param {string} text */
  function snippet(title, what, text) {
    const field = html("textarea", { readonly: true, rows: 3, "aria-label": title }, text);
    field.addEventListener("focus", () => field.select());
    const button = textButton("Copy", async () => said.replaceChildren(await copy(what, text)));
    button.ariaLabel = `Copy the ${what}`;
    return section(title, html("div", { class: "snippet" }, field, button));
  }

  /** @param {string} reason */
  const offerFile = (reason) => [
    html("p", { class: "hint" }, reason),
    buttonRow(textButton("Download the file", saveFile)),
  ];

  /** @returns {Promise<Shared>} */
  async function share() {
    await playground.started();
    await autosave.flush(); // after which the address names a scene only if it is unedited
    const { request, detail } = addressedScene() ?? {};
    const name =
      request === "scene" && (await playground.ask("scene_name", [detail]).catch(() => undefined));
    if (name) return { address: `?scene=${name}`, name };
    return { address: `#scene=${await playground.ask("link")}` };
  }

  /** @param {Shared} shared */
  function showLink({ address, name }) {
    const link = site + address;
    const script = `<script type="module" src="${site}embed.js"></script>`;
    const embed = `${script}\n<particle-playground scene="${name ?? link}"></particle-playground>`;
    const size = 'width="720" height="480" style="border: 0; max-width: 100%"';
    const frame = `<iframe title="Particle Playground" ${size} src="${site}embed.html${address}"></iframe>`;
    const warning = `This link has ${link.length.toLocaleString("en")} characters, and some chat apps allow only ${LONG_LINK_LETTERS.toLocaleString("en")}. The file always works.`;
    offers.replaceChildren(
      ...(link.length > LONG_LINK_LETTERS ? offerFile(warning) : []),
      snippet("Link", "link", link),
      snippet("Embed", "embed", embed),
      snippet("Embed with no scripts", "iframe", frame),
    );
    return link;
  }

  /** Call this within the click, so that the link may be copied. */
  async function open() {
    said.replaceChildren("Making the link…");
    offers.replaceChildren();
    document.querySelector("main")?.append(element);
    element.showModal();
    const link = share().then(showLink);
    const outcome = copy("link", link);
    try {
      await link;
      said.replaceChildren();
      said.replaceChildren(await outcome);
    } catch (error) {
      said.replaceChildren();
      offers.replaceChildren(...offerFile(sentence(/** @type {Error} */ (error).message)));
    }
  }
  const button = iconButton("Share", open);
  button.classList.add("named");
  return button;
}
