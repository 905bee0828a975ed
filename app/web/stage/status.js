// Progress while Python loads, a way back when it fails or is busy, and passing notices.

import { html, sentence, textButton } from "../dom.js";

const NOTICE_MS = 6000;
const UNDOABLE_MS = 15_000;

/** @param {import("../playground.js").Playground} playground @param {() => unknown} retry */
export function curtain(playground, retry) {
  const bar = html("progress", { max: 1, "aria-label": "Loading" });
  const text = html("p");
  const loading = html("div", {}, bar, text);
  const element = html("div", { class: "curtain" }, loading);
  playground.on("status", (status) => {
    element.hidden = status.state === "live";
    element.classList.toggle("failed", status.state === "failed");
    if (status.state === "loading") {
      bar.value = status.progress ?? 0;
      text.textContent = `${status.text}…`;
      if (!loading.isConnected) element.replaceChildren(loading);
    } else if (status.state === "failed") {
      const heading = html("h2", {}, "The playground has stopped");
      const cause = html("p", {}, status.text);
      element.replaceChildren(
        html("div", { role: "alert" }, heading, cause, textButton("Retry", retry)),
      );
    }
  });
  return element;
}

/** @param {import("../playground.js").Playground} playground */
export function notices(playground) {
  const element = html("p", { class: "notice", role: "status" });
  let timer = 0;
  /** @param {number} ms @param {(Node | string)[]} parts */
  const show = (ms, ...parts) => {
    element.replaceChildren(...parts);
    clearTimeout(timer);
    timer = window.setTimeout(() => element.replaceChildren(), ms);
  };
  playground.on("notice", (text) => show(NOTICE_MS, sentence(text)));
  playground.on("undoable", ({ text, undo }) => {
    const button = textButton("Undo that", () => {
      element.replaceChildren();
      playground.attempt(undo);
    });
    show(UNDOABLE_MS, sentence(text), button);
  });
  return element;
}

/** Says why the world stands still during a long script. @param {import("../playground.js").Playground} playground */
export function scriptBanner(playground) {
  const element = html("p", { class: "banner", "aria-live": "polite" });
  const stop = textButton("Stop the script", () => playground.stopScript());
  playground.watch("blocked", (isBlocked) =>
    element.replaceChildren(
      ...(isBlocked ? ["A script is running, so the world waits.", stop] : []),
    ),
  );
  return element;
}
