// Puts text on the clipboard, on any host and in any browser.

import { html } from "./dom.js";

const REFUSED = "The browser did not allow copying.";

/**
 * Call this within the click, before any `await`: Safari allows no later write, so text that is
 * still to come must be passed as a promise. Rejects with that promise's error, or with a refusal.
 * @param {string | Promise<string>} text
 */
export async function copyText(text) {
  const copying = navigator.clipboard ? write(text) : copySelection(await text);
  const isCopied = await copying;
  await text;
  if (!isCopied) throw new Error(REFUSED);
}

/** @param {string | Promise<string>} text */
function write(text) {
  const blob = Promise.resolve(text).then((words) => new Blob([words], { type: "text/plain" }));
  blob.catch(() => {}); // `copyText` reports it
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]).then(
    () => true,
    () => false,
  );
}

/** Plain HTTP has no `navigator.clipboard`, only the old command. @param {string} text */
function copySelection(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const field = html("textarea", { readonly: true }, text);
  Object.assign(field.style, { position: "fixed", top: "0", opacity: "0" });
  // Behind a modal dialog, nothing can be selected.
  (document.querySelector("dialog:modal") ?? document.body).append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  focused?.focus();
  return isCopied;
}
