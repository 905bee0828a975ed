// Where the built site's files are.

/** This release's own folder, which holds `web`, `gallery` and `posters`. */
export const RELEASE_FOLDER = new URL("../../", import.meta.url);

/** The site's root, which holds index.html, embed.js and embed.html. */
export const SITE = new URL("../../", RELEASE_FOLDER);
