// Keeps one whole release for use offline. The build moves this to the site's root, under RELEASE.

{
  const worker = /** @type {any} */ (self); // TypeScript cannot know the DOM and this scope at once
  /** @type {string} */
  const scope = worker.registration.scope;
  const cacheName = `${scope}${RELEASE.home}`;

  /** A hashed file that an earlier release has kept is not downloaded again. */
  const fetchAsset = async (/** @type {string} */ path) => {
    const integrity = RELEASE.assets[path];
    const afresh = () => fetch(path, { integrity, cache: "reload" }); // a bad answer may be cached
    return (await caches.match(path)) ?? fetch(path, { integrity }).catch(afresh);
  };

  /** An entry's name outlives releases, so this makes sure that it is ours. */
  const fetchEntry = async (/** @type {string} */ path) => {
    const response = await fetch(path, { cache: "no-cache" });
    const text = await response.text();
    const homes = text.match(/assets\/app-\w+/g) ?? [];
    if (homes.some((home) => home !== RELEASE.home))
      throw new Error(`${path} is of another release`);
    return new Response(text, response); // made anew, as a page may not be a redirected response
  };

  /** If any file fails, so does the whole release, and the one before stays in charge. */
  const install = async () => {
    const paths = [...RELEASE.entries, ...Object.keys(RELEASE.assets)];
    const cache = await caches.open(cacheName);
    const keep = async (/** @type {string} */ path) => {
      const response = await (path in RELEASE.assets ? fetchAsset(path) : fetchEntry(path));
      if (!response.ok) throw new Error(`${path} could not be downloaded`);
      await cache.put(path, response);
    };
    await Promise.all(paths.map(keep)).catch(async (error) => {
      await caches.delete(cacheName);
      throw error;
    });
    await worker.skipWaiting();
  };

  /** The release before is kept, for the tabs that are still showing it. */
  const activate = async () => {
    const ours = (await caches.keys()).filter((name) => name.startsWith(`${scope}assets/`));
    const older = ours.filter((name) => name !== cacheName).slice(0, -1);
    await Promise.all(older.map((name) => caches.delete(name)));
    await worker.clients.claim();
  };

  /** @param {Request} request */
  const answer = async (request) => {
    const path = request.url.slice(scope.length).replace(/[?#].*/s, "") || "index.html";
    const among = path.startsWith("assets/") ? {} : { cacheName };
    return (await caches.match(scope + path, { ...among, ignoreVary: true })) ?? fetch(request);
  };

  worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
  worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
  worker.addEventListener("fetch", (/** @type {any} */ event) => {
    const { method, url } = event.request;
    if (method === "GET" && url.startsWith(scope)) event.respondWith(answer(event.request));
  });
}
