// The Code drawer: a tab for materials and a tab for scripts.

import { html } from "../dom.js";
import { materialsTab } from "./materials-tab.js";
import { addressedScript, scriptTab } from "./script-tab.js";

/**
 * @param {import("../panels/drawers.js").Drawers} drawers
 * @param {import("../playground.js").Playground} playground
 * @param {import("../storage/autosave.js").Autosave} autosave
 */
export function codeDrawer(drawers, playground, autosave) {
  const script = scriptTab(playground, autosave);
  const materials = materialsTab(playground);
  const tabs = [tab("Materials", materials), tab("Script", script)];
  let chosen = tabs[0];

  /** @param {ReturnType<typeof tab>} wanted */
  function choose(wanted) {
    chosen = wanted;
    for (const each of tabs) {
      each.button.ariaSelected = String(each === wanted);
      each.button.tabIndex = each === wanted ? 0 : -1;
      each.panel.hidden = each !== wanted;
    }
    return wanted.start();
  }
  for (const [nth, each] of tabs.entries()) {
    each.button.addEventListener("click", () => choose(each));
    each.button.addEventListener("keydown", ({ key }) => {
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      choose(tabs[1 - nth]);
      chosen.button.focus();
    });
  }

  const list = html("div", { role: "tablist" }, ...tabs.map(({ button }) => button));
  const opener = drawers.add("Code", () => ({
    content: [list, ...tabs.map(({ panel }) => panel)],
    refresh: () => choose(chosen),
  }));

  /** Resolves to whether its editor could be loaded. @param {ReturnType<typeof tab>} wanted */
  async function open(wanted) {
    await playground.started();
    chosen = wanted;
    if (opener.ariaExpanded === "false") opener.click();
    return choose(wanted);
  }

  /** @param {string} name of a material that is written in the rule language */
  async function showMaterial(name) {
    if (await open(tabs[0])) await playground.attempt(() => materials.showSource(name));
  }

  async function followLink() {
    const text = addressedScript();
    if (text !== undefined && (await open(tabs[1]))) script.receive(text);
  }
  addEventListener("hashchange", followLink);
  followLink();
  return { button: opener, showMaterial };
}

/** @param {string} title @param {{content: Node[], start: () => Promise<void>}} parts */
function tab(title, { content, start }) {
  const id = `code-${title.toLowerCase()}`;
  const button = html("button", { type: "button", role: "tab", id }, title);
  const panel = html("div", { role: "tabpanel", "aria-labelledby": id }, ...content);
  const fail = () => {
    const text = "The editor could not be loaded. Check the connection, and reload the page.";
    panel.replaceChildren(html("p", { class: "said wrong", role: "alert" }, text));
    return false;
  };
  /** Whether it worked. @type {Promise<boolean> | undefined} */
  let started;
  return { button, panel, start: () => (started ??= start().then(() => true, fail)) };
}
