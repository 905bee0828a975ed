// Style sheets that only a part of the page needs, and that load with it.

import { html } from "./dom.js";

/** @param {string} path from this folder */
export function loadStyles(path) {
  return new Promise((resolve, reject) => {
    const href = new URL(path, import.meta.url).href;
    if ([...document.styleSheets].some((sheet) => sheet.href === href)) return resolve(null);
    const link = html("link", { rel: "stylesheet", href, onload: resolve });
    link.addEventListener("error", () => {
      link.remove();
      reject(new Error("That part of the page could not be downloaded."));
    });
    document.head.append(link);
  });
}
