// The dock: the families of tools, the materials at hand, and a button for each group of the rest.

import { html, icon, setPressed, svg } from "../dom.js";
import { Hand } from "./hand.js";
import { onHold } from "./presses.js";
import { searchPage } from "./search.js";
import { dockButton, sampler, swatch } from "./swatch.js";
import { Tray } from "./tray.js";

/** @import { Material } from "../types.js" */
/** @import { Page } from "./tray.js" */

const ALWAYS_AT_HAND = ["sand", "water", "fire", "empty"];
const LENS = "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5 20 20";
const SPANNER =
  "M14.5 3.8a5 5 0 0 0-4 6.7L4 17a2.1 2.1 0 0 0 3 3l6.5-6.5a5 5 0 0 0 6.7-6l-3.2 3-3-.5-.5-3z";

/** @param {string} d */
const glyph = (d) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d }));

export class Dock {
  #hand;
  #tray;
  #families = html("div", { class: "families", role: "group", "aria-label": "Tools" });
  #atHand = html("div", { class: "at-hand", role: "group", "aria-label": "At hand" });
  #groups = html("div", { class: "groups", role: "group", "aria-label": "Materials" });
  #search = this.#opener("Search", glyph(LENS), () => searchPage(this.#hand, this.#tray));
  /** Stands in for the families where they do not fit. */
  #tools = this.#opener("Tools", glyph(SPANNER), () => this.#toolsPage());
  /** Says what was chosen, as its button may have gone with the tray. */
  #said = html("p", { class: "unseen", "aria-live": "polite" });
  /** @type {WeakMap<Element, Material>} */
  #standsFor = new WeakMap();

  /**
   * @param {import("../playground.js").Playground} playground
   * @param {(material: Material) => unknown} seeCode
   */
  constructor(playground, seeCode) {
    this.#hand = new Hand(playground);
    this.#tray = new Tray(this.#hand, seeCode);
    this.#search.classList.add("searches");
    this.#search.title = "Search (/)";
    this.#tools.classList.add("opens-tools");
    this.element = html(
      "nav",
      { class: "dock", "aria-label": "Dock" },
      ...[this.#families, this.#atHand, this.#groups, this.#search, this.#tools],
      ...[this.#tray.element, this.#said],
    );
    this.#hand.addEventListener("stock", () => this.#build());
    this.#hand.addEventListener("change", () => this.#showChoice());
    new ResizeObserver(() => this.#showChoice()).observe(this.#atHand);
  }

  search() {
    this.#search.click();
  }

  /** @param {string} name */
  showCard(name) {
    const material = this.#hand.materials.get(name);
    if (material) this.#tray.showCard(material);
  }

  #build() {
    const all = [...this.#hand.materials.values()];
    const grouped = all.filter(({ name, group }) => group && name !== "empty");
    const groups = [...Map.groupBy(grouped, ({ group }) => group)];
    this.#tray.close();
    this.#families.replaceChildren(...this.#familyButtons());
    this.#groups.replaceChildren(...groups.map((entry) => this.#groupButton(...entry)));
    this.element.classList.toggle("crowded", groups.length > 7);
  }

  #familyButtons() {
    return [...Map.groupBy(this.#hand.tools, ({ family }) => family)].map(([family, tools]) => {
      const title = tools.map(({ name }) => name).join(", ");
      const button = dockButton(family, icon(family), title, () => {
        this.#tray.close();
        this.#hand.takeFamily(family);
      });
      setPressed(button, family === this.#hand.family);
      return button;
    });
  }

  /** @param {string} group @param {Material[]} members */
  #groupButton(group, members) {
    const unseen = members.filter(({ name }) => !ALWAYS_AT_HAND.includes(name));
    const button = this.#opener(group, sampler(unseen), () => this.#groupPage(group, members));
    button.ariaLabel = `${group} group`; // a material may have the same name
    button.title = members.map(({ name }) => name).join(", ");
    return button;
  }

  /** @param {string} label @param {Node} picture @param {() => Page} make */
  #opener(label, picture, make) {
    const button = dockButton(label, picture, "", () => this.#tray.toggle(button, make));
    button.classList.add("opener");
    button.ariaExpanded = "false";
    return button;
  }

  /** @param {string} title @param {Material[]} members @returns {Page} */
  #groupPage(title, members) {
    const buttons = members.map((material) => {
      const button = dockButton(material.label, swatch(material), "", () => {});
      button.ariaDescription = material.description;
      return this.#tray.offer(button, material);
    });
    return this.#gridPage(title, buttons, members);
  }

  #toolsPage() {
    return this.#gridPage("Tools", this.#familyButtons(), []);
  }

  /** @param {string} title @param {HTMLElement[]} buttons @param {Material[]} members @returns {Page} */
  #gridPage(title, buttons, members) {
    const first = Math.max(buttons.map(({ ariaPressed }) => ariaPressed).indexOf("true"), 0);
    const start = () => {
      this.#tray.refresh(members[first]);
      buttons[first].focus();
    };
    return { title, content: [html("div", { class: "choices grid" }, ...buttons)], start };
  }

  /** @param {Material} material */
  #handButton(material) {
    const { name, label, description } = material;
    const take = () => this.#hand.takeMaterial(name);
    const button = dockButton(label, swatch(material), description, take);
    onHold(button, () => this.showCard(name));
    this.#standsFor.set(button, material);
    return button;
  }

  /** Only a button whose material has changed is replaced, so the others keep the focus. */
  #fillHand() {
    const { materials, recents } = this.#hand;
    const row = this.#atHand;
    if (!materials.size || !row.clientWidth) return;
    const least = Number.parseFloat(getComputedStyle(row).getPropertyValue("--least"));
    const room = Math.max(Math.floor(row.clientWidth / least) - ALWAYS_AT_HAND.length, 1);
    /** @param {string} name */
    const isOffered = (name) => materials.has(name) && !ALWAYS_AT_HAND.includes(name);
    const names = [...ALWAYS_AT_HAND, ...recents.arrange(room, isOffered)];
    const shown = names.flatMap((name) => materials.get(name) ?? []);
    for (const [nth, material] of shown.entries()) {
      const there = row.children[nth];
      if (!there) row.append(this.#handButton(material));
      else if (this.#standsFor.get(there) !== material)
        there.replaceWith(this.#handButton(material));
    }
    while (row.children.length > shown.length) row.lastChild?.remove();
  }

  #showChoice() {
    const { family, material } = this.#hand;
    this.#fillHand();
    for (const button of this.#atHand.children) {
      setPressed(button, this.#standsFor.get(button) === material);
    }
    for (const button of this.#families.children) setPressed(button, button.textContent === family);
    for (const button of this.#groups.children) {
      button.classList.toggle("holds", button.textContent === material?.group);
    }
    this.#tools.classList.toggle("holds", !material);
    this.#tools.firstChild?.replaceWith(material || !family ? glyph(SPANNER) : icon(family));
    const held = material?.label ?? family;
    if (held && !this.#said.textContent.startsWith(`${held} `)) {
      this.#said.textContent = `${held} is in hand.`;
    }
  }
}
