// Has the site kept for use offline, once the playground is running and the network is free.

import { SITE } from "./places.js";

/** @param {import("../playground.js").Playground} playground */
export async function keepForOffline(playground) {
  await playground.ready;
  try {
    const workers = navigator.serviceWorker;
    let current = workers.controller;
    workers.addEventListener("controllerchange", () => {
      if (current) playground.emit("notice", "A new version is ready. Reload the page to use it.");
      current = workers.controller;
    });
    await workers.register(new URL("service-worker.js", SITE));
  } catch {
    // Over plain HTTP, or with storage denied, the site works online only.
  }
}
