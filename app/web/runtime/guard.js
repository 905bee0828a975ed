// Says so if the page's own modules or styles do not arrive, or are too new for the browser. It is
// a classic script that depends on nothing, and stands down once the page has loaded.

{
  /** @param {Event} event */
  const explain = (event) => {
    const { src, href, rel, tagName } = /** @type {any} */ (event.target);
    const isFile = tagName === "SCRIPT" || rel === "stylesheet";
    if (!isFile && !(event instanceof ErrorEvent && !document.querySelector(".curtain"))) return;
    removeEventListener("error", explain, true);
    const cause = isFile
      ? `${(src || href).split("/").pop()}, or a file that it needs, could not be downloaded.`
      : "This browser cannot run it. Try a recent Chrome, Edge, Firefox or Safari.";
    const retry = Object.assign(document.createElement("button"), { textContent: "Retry" });
    retry.onclick = () => location.reload();
    const alert = document.createElement("div");
    alert.setAttribute("role", "alert");
    alert.style.cssText = `position: fixed; inset: 0; z-index: 9; display: grid; gap: 1em;
      place-content: center; justify-items: center; padding: 2em; background: #0a0c16;
      color: #eceef8; color-scheme: dark; font: 16px system-ui, sans-serif`;
    alert.append(`The playground could not start. ${cause}`, retry);
    document.documentElement.append(alert);
  };
  addEventListener("error", explain, true);
  addEventListener("load", () => removeEventListener("error", explain, true));
}
