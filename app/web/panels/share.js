// A link that holds the scene, and the two snippets that put it in another page.

import { html, sentence, textButton } from "../dom.js";
import { buttonRow, section } from "./controls.js";
import { dialog } from "./dialog.js";

const LONG_LINK_LETTERS = 8000;

/** @param {import("../playground.js").Playground} playground @param {() => unknown} saveFile */
export function shareDialog(playground, saveFile) {
  const body = html("div");
  const element = dialog("Share", body);
  const said = html("p", { class: "hint", role: "status" });

  /** @param {string} what @param {string} text */
  const copy = (what, text) =>
    navigator.clipboard.writeText(text).then(
      () => said.replaceChildren(`The ${what} is on the clipboard.`),
      () => said.replaceChildren(`Select the ${what} and copy it: the clipboard is not allowed.`),
    );

  /** @param {string} title @param {string} what @param {string} text */
  function snippet(title, what, text) {
    const field = html("textarea", { readonly: true, rows: 3, "aria-label": title }, text);
    field.addEventListener("focus", () => field.select());
    const button = textButton("Copy", () => copy(what, text));
    button.ariaLabel = `Copy the ${what}`;
    return section(title, html("div", { class: "snippet" }, field, button));
  }

  /** @param {string} reason */
  const offerFile = (reason) => [
    html("p", { class: "hint" }, reason),
    buttonRow(textButton("Download the file", saveFile)),
  ];

  /** @param {string} scene */
  function showLink(scene) {
    const site = new URL(".", location.href).href;
    const link = `${site}#scene=${scene}`;
    const script = `<script type="module" src="${site}embed.js"></script>`;
    const embed = `${script}\n<particle-playground scene="${link}"></particle-playground>`;
    const size = 'width="720" height="480" style="border: 0; max-width: 100%"';
    const frame = `<iframe title="Particle Playground" ${size} src="${site}embed.html#scene=${scene}"></iframe>`;
    const warning = `This link has ${link.length.toLocaleString("en")} characters, which is too large for many apps. The file always works.`;
    body.replaceChildren(
      said,
      ...(link.length > LONG_LINK_LETTERS ? offerFile(warning) : []),
      snippet("Link", "link", link),
      snippet("Embed", "embed", embed),
      snippet("Embed with no scripts", "iframe", frame),
    );
    return link;
  }

  async function open() {
    said.replaceChildren();
    const link = await playground
      .ask("link")
      .then(showLink, ({ message }) => body.replaceChildren(...offerFile(sentence(message))));
    element.showModal();
    if (link) await copy("link", link);
  }
  return { element, open };
}
