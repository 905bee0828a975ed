// A greeting's address. It holds a description, and the words are not to be read in it.

import { moods } from "../../release.js";
import { SITE } from "../runtime/places.js";

/** @typedef {{text: string, mood: string, colors: string[]}} Greeting */

export const MAX_LETTERS = 60; // each is at most 4 characters of the link
/** @type {Record<string, string[]>} */
export const MOODS = moods;
const DAMAGED = "This greeting's link is incomplete. Ask for it again, or make your own.";

/** The mood comes last, so that a link that was cut short is known to be. @param {Greeting} greeting */
export function linkTo({ text, mood, colors }) {
  const bytes = String.fromCharCode(...new TextEncoder().encode(text));
  const words = btoa(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const hues = colors.map((color) => color.slice(1)).join("-");
  return new URL(`greeting.html#${new URLSearchParams({ words, colors: hues, mood })}`, SITE).href;
}

/** Chat may have stuck punctuation to its end. @param {string} fragment @returns {Greeting} */
export function greetingIn(fragment) {
  const parts = new URLSearchParams(fragment.replace(/^#/, ""));
  const mood =
    parts
      .get("mood")
      ?.toLowerCase()
      .match(/^[a-z]+/)?.[0] ?? "";
  const hues = parts.get("colors")?.match(/^([\da-f]{6})-([\da-f]{6})$/i);
  const words = parts.get("words")?.match(/^[\w-]{2,400}$/)?.[0];
  if (!Object.hasOwn(MOODS, mood) || !hues || !words || words.length % 4 === 1) {
    throw new Error(DAMAGED);
  }
  const bytes = atob(words.replaceAll("-", "+").replaceAll("_", "/"));
  const text = new TextDecoder().decode(Uint8Array.from(bytes, (each) => each.charCodeAt(0)));
  return { text, mood, colors: hues.slice(1).map((hue) => `#${hue}`) };
}
