// The page for an iframe. Its address holds the options; it runs no Python from anywhere, and
// listens to no other window.

import "./element.js";

const OPTIONS = ["scene", "size", "tools", "controls", "autoplay", "background"];

const query = new URLSearchParams(location.search);
const element = document.createElement("particle-playground");
for (const [name, value] of query) {
  if (OPTIONS.includes(name)) element.setAttribute(name, value);
}
if (location.hash.startsWith("#scene=")) element.setAttribute("scene", location.hash);
element.setAttribute("height", "100vh");

// Anybody can write an address, so it may not send the site to another origin for a file.
const scene = element.getAttribute("scene") ?? "";
const isElsewhere =
  !/[#?]scene=/.test(scene) &&
  URL.canParse(scene, location.href) &&
  new URL(scene, location.href).origin !== location.origin;
const refusal = "An iframe opens scene files from its own site only. Use a shared link instead.";
document.querySelector("main")?.append(isElsewhere ? refusal : element);
