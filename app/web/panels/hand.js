// What the visitor holds, a material or a tool, and all that there is to take up instead.

import { Recents } from "./recents.js";

/** @import { Card, Material, Tool } from "../types.js" */

const PAINT = "Paint";

/**
 * Its events are `stock`, when other materials are offered; `change`, to what is held; and `cards`,
 * when those have come.
 */
export class Hand extends EventTarget {
  recents = new Recents();
  /** By name, with those that only the world makes. @type {Map<string, Material>} */
  materials = new Map();
  /** @type {Tool[]} */
  tools = [];
  /** By their materials' names. There are none until `fetchCards`. @type {Map<string, Card>} */
  cards = new Map();
  #hasAskedForCards = false;
  /** The tool that each family was last left on. @type {Map<string, string>} */
  #lastUsed = new Map();
  #lastMaterial = "";
  #playground;

  /** @param {import("../playground.js").Playground} playground */
  constructor(playground) {
    super();
    this.#playground = playground;
    playground.on("description", ({ materials, byproducts, tools }) => {
      const all = [...materials, ...byproducts];
      this.#hasAskedForCards = false;
      // Python repeats what the page began with, perhaps while a finger is on a button.
      if (JSON.stringify(all) === JSON.stringify([...this.materials.values()])) return;
      this.materials = new Map(all.map((each) => [each.name, each]));
      this.tools = tools;
      this.dispatchEvent(new Event("stock"));
      this.#notice();
    });
    for (const name of ["tool", "material"]) playground.watch(name, () => this.#notice());
  }

  get family() {
    return this.#playground.tool?.family;
  }

  /** The material that is being painted with, if any is. */
  get material() {
    return this.family === PAINT ? this.materials.get(this.#playground.values.material) : undefined;
  }

  async fetchCards() {
    if (this.#hasAskedForCards) return;
    await this.#playground.started();
    this.#hasAskedForCards = true;
    try {
      this.cards = new Map(Object.entries(await this.#playground.ask("cards")));
      this.dispatchEvent(new Event("cards"));
    } catch {
      this.#hasAskedForCards = false; // Python has stopped, which the curtain says
    }
  }

  /** @param {string} name */
  takeMaterial(name) {
    this.recents.use(name);
    this.#playground.set("material", name);
    this.takeFamily(PAINT);
  }

  /** @param {string} family */
  takeFamily(family) {
    const members = this.tools.filter((tool) => tool.family === family);
    this.takeTool(members.find(({ name }) => name === this.#lastUsed.get(family)) ?? members[0]);
  }

  /** @param {Tool} tool */
  takeTool({ name, family }) {
    const playground = this.#playground;
    if (playground.values.space && family !== "Fireworks") playground.set("space", false);
    playground.set("tool", name);
  }

  #notice() {
    const { tool, values } = this.#playground;
    // The eyedropper passes over many materials on its way to one.
    if (tool && tool.name !== "eyedropper") {
      this.#lastUsed.set(tool.family, tool.name);
      const isNew = this.#lastMaterial && this.#lastMaterial !== values.material;
      if (isNew) this.recents.use(values.material);
      this.#lastMaterial = values.material;
    }
    this.dispatchEvent(new Event("change"));
  }
}
