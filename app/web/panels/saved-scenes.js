// The cards of kept scenes and of autosaves, which follow the store while they are in view.

import { html, iconButton, textButton } from "../dom.js";
import { editedAt, shelf } from "../storage/shelf.js";
import { card, isRepeat } from "./card.js";
import { buttonRow, section } from "./controls.js";
import { nameField, nameIn } from "./keep-form.js";

/** @import { Saved } from "../storage/shelf.js" */

const RECENT_AUTOSAVES = 12;

export class SavedScenes {
  #playground;
  #autosave;
  #open;
  /** Made once, so that an update takes no focus or click away. @type {Map<string, HTMLElement>} */
  #cells = new Map();
  /** Deleted since the page was loaded, and so still to be had back. @type {Map<string, Saved>} */
  #deleted = new Map();
  #showsOlder = false;
  #autosaveCards = html("div", { class: "cards" });
  #olderButtons = buttonRow();
  kept = html("div", { class: "cards" });
  autosaves = section("Autosaves", this.#autosaveCards, this.#olderButtons);

  /**
   * @param {import("../playground.js").Playground} playground
   * @param {import("../storage/autosave.js").Autosave} autosave
   * @param {(scene: Saved) => Promise<unknown>} open
   */
  constructor(playground, autosave, open) {
    this.#playground = playground;
    this.#autosave = autosave;
    this.#open = open;
    this.autosaves.hidden = true;
    shelf.onChange(() => this.kept.closest("[hidden]") || this.refresh());
  }

  async refresh() {
    const stored = await shelf.all().catch(() => null);
    if (!stored) {
      return this.kept.replaceChildren(
        html("p", { class: "hint" }, "This browser allows no storage."),
      );
    }
    const scenes = stored.filter(({ id, isUntouched }) => !isUntouched && !this.#deleted.has(id));
    scenes.push(...this.#deleted.values());
    scenes.sort((a, b) => editedAt(b) - editedAt(a));
    const autosaves = scenes.filter(({ name }) => name === undefined);
    const older = autosaves.slice(RECENT_AUTOSAVES);
    this.#arrange(
      this.kept,
      scenes.filter(({ name }) => name !== undefined),
    );
    this.#arrange(
      this.#autosaveCards,
      this.#showsOlder ? autosaves : autosaves.slice(0, RECENT_AUTOSAVES),
    );
    this.autosaves.hidden = !autosaves.length;
    this.#offerOlder(older.filter(({ id }) => !this.#deleted.has(id)));
  }

  /** @param {HTMLElement} grid @param {Saved[]} scenes */
  #arrange(grid, scenes) {
    const cells = scenes.map((scene) => this.#cell(scene));
    for (const old of [...grid.children]) if (!cells.some((cell) => cell === old)) old.remove();
    for (const [nth, cell] of cells.entries()) {
      if (grid.children[nth] !== cell) grid.insertBefore(cell, grid.children[nth] ?? null);
    }
  }

  /** @param {Saved} scene */
  #cell(scene) {
    const cell = this.#cells.get(scene.id) ?? html("div");
    this.#cells.set(scene.id, cell);
    const isDeleted = this.#deleted.has(scene.id);
    const look = `${isDeleted} ${titleOf(scene)}`;
    if (cell.dataset.look !== look) {
      const hadFocus = cell.contains(document.activeElement);
      cell.className = "";
      cell.replaceChildren(...(isDeleted ? [this.#stub(scene)] : this.#card(scene, cell)));
      cell.dataset.look = look;
      if (hadFocus) cell.querySelector("button")?.focus();
    }
    const when = new Date(editedAt(scene)).toLocaleString([], {
      dateStyle: "short",
      timeStyle: "short",
    });
    cell.querySelector("img")?.setAttribute("src", pictureUrl(scene.thumbnail));
    cell.querySelector(".card")?.setAttribute("title", when);
    cell.querySelector("small")?.replaceChildren(when);
    return cell;
  }

  /** @param {Saved} scene @param {HTMLElement} cell */
  #card(scene, cell) {
    const title = titleOf(scene);
    const open = this.#trying(async () => {
      await this.#autosave.flush(); // it may be this tab's own
      const newest = await shelf.get(scene.id);
      if (!newest) throw new Error(`“${title}” has been deleted.`);
      await this.#open(newest);
    });
    const remove = this.#trying(async () => {
      const removed = await shelf.remove([scene.id]);
      for (const each of removed) this.#deleted.set(each.id, each);
      await Promise.all([this.refresh(), this.#autosave.noteDeleted(removed)]);
    });
    const button = card(title, pictureUrl(scene.thumbnail), "", open);
    const actions = html(
      "div",
      { class: "actions" },
      iconButton(`Delete ${title}`, remove, "close"),
    );
    if (scene.name === undefined) button.append(html("small"));
    else actions.append(iconButton(`Rename ${title}`, () => this.#rename(scene, cell), "rename"));
    return [button, actions];
  }

  /** @param {Saved} scene */
  #stub(scene) {
    const restore = this.#trying(async () => {
      await shelf.restore([scene]);
      this.#deleted.delete(scene.id);
      await this.refresh();
    });
    const undo = textButton("Undo", (event) => isRepeat(event) || restore());
    undo.ariaLabel = `Undo deleting ${titleOf(scene)}`;
    return html("div", { class: "deleted" }, html("span", {}, `Deleted ${titleOf(scene)}`), undo);
  }

  /** Enter, or going elsewhere, takes the new name; Escape keeps the old. @param {Saved} scene @param {HTMLElement} cell */
  #rename(scene, cell) {
    if (cell.className) return;
    const field = nameField(`New name for ${titleOf(scene)}`);
    field.value = titleOf(scene);
    const finish = this.#trying(async () => {
      cell.className = "";
      field.remove();
      const name = nameIn(field);
      if (!(await shelf.rename(scene.id, name)))
        throw new Error(`Another scene is named “${name}”.`);
      if (this.#autosave.title === scene.name) this.#autosave.rename(name);
    });
    field.addEventListener("blur", finish, { once: true });
    field.addEventListener("keydown", (event) => {
      if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
      event.preventDefault();
      if (event.key === "Escape") field.value = titleOf(scene);
      cell.querySelector("button")?.focus();
    });
    cell.className = "renaming";
    cell.append(field);
    field.focus();
    field.select();
  }

  /** @param {Saved[]} older */
  #offerOlder(older) {
    const ids = older.map(({ id }) => id);
    if (this.#olderButtons.dataset.ids === ids.join()) return;
    this.#olderButtons.dataset.ids = ids.join();
    const show = textButton(`Show ${ids.length} older`, () => {
      this.#showsOlder = true;
      show.remove();
      this.refresh();
    });
    const remove = this.#trying(async () => {
      const removed = await shelf.remove(ids);
      if (!removed.length) return;
      const undo = () => shelf.restore(removed);
      this.#playground.emit("undoable", { text: "The older autosaves have been deleted", undo });
      await this.#autosave.noteDeleted(removed);
    });
    const buttons = [
      ...(this.#showsOlder ? [] : [show]),
      textButton(`Delete ${ids.length} older`, remove),
    ];
    this.#olderButtons.replaceChildren(...(ids.length ? buttons : []));
  }

  /** @param {() => Promise<unknown>} job */
  #trying(job) {
    return () => this.#playground.attempt(job);
  }
}

/** @param {Saved} scene */
function titleOf({ name, title }) {
  if (name !== undefined) return name.trim() || "Untitled";
  return title?.trim() ? `Autosave: ${title}` : "Autosave";
}

/** @param {Uint8Array} png */
function pictureUrl(png) {
  return `data:image/png;base64,${btoa(Array.from(png, (byte) => String.fromCharCode(byte)).join(""))}`;
}
