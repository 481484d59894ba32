/** What the steps into a word changed. It follows `changes.py`, which has the reasons. */

import { byCodePoint } from "./search.js";

const NEEDS_BASE = /\p{M}|\u200c|\u200d/u;

/**
 * Cuts a word into runs, with true for the letters that a step from any of `befores` changed.
 * @param {string[]} befores @param {string} word
 */
export function markedByAny(befores, word) {
  const places = new Set(befores.flatMap((before) => changedPlaces(before, word)));
  /** @type {[string, boolean][]} */
  const glyphs = [];
  for (const [at, letter] of [...word].entries()) {
    const [base, baseChanged] = (NEEDS_BASE.test(letter) && glyphs.pop()) || ["", false];
    glyphs.push([base + letter, baseChanged || places.has(at)]);
  }
  /** @type {[string, boolean][]} */
  const runs = [];
  for (const [text, changed] of glyphs) {
    const last = runs.at(-1);
    if (last?.[1] === changed) last[0] += text;
    else runs.push([text, changed]);
  }
  return runs;
}

/**
 * A label for each letter that a step into the word deleted, such as "−o".
 * @param {string[]} befores @param {string} word
 */
export function deletions(befores, word) {
  const letters = befores
    .filter((before) => [...before].length > [...word].length)
    .flatMap((before) => changedPlaces(word, before).map((at) => [...before][at]));
  return [...new Set(letters)]
    .sort(byCodePoint)
    .map((letter) => (NEEDS_BASE.test(letter) ? `−◌${letter}` : `−${letter}`));
}

/** @param {string} before @param {string} word */
function changedPlaces(before, word) {
  const [old, letters] = [[...before], [...word]];
  if (letters.length < old.length) return [];
  const places = [...old.keys()].filter((at) => old[at] !== letters[at]);
  return letters.length === old.length ? places : [places[0] ?? old.length];
}
