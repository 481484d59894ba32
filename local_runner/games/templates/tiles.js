/** Draws words as rows of tiles. Words only ever become text, never markup. */

import { markedByAny } from "../../pages/changes.js";

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function make(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** A letter and its combining marks share a tile. @param {string} word @returns {string[]} */
export function glyphsOf(word) {
  return word.match(/.[\p{M}\u200c\u200d]*/gsu) ?? [];
}

/**
 * A tile for each letter. It is marked if the step from `before` changed it, and if it stands
 * where it does in `end`.
 * @param {string} word
 */
export function tilesOf(word, before = "", end = "") {
  const runs = markedByAny(before ? [before] : [], word);
  const marks = runs.flatMap(([text, isChanged]) => glyphsOf(text).map(() => isChanged));
  const wanted = glyphsOf(end);
  return glyphsOf(word).map((glyph, at) => {
    const tile = make("span", "tile", glyph);
    tile.classList.toggle("changed", Boolean(marks[at]));
    tile.classList.toggle("placed", glyph === wanted[at]);
    return tile;
  });
}

/** @param {number} number */
export function emptyTiles(number) {
  return Array.from({ length: number }, () => make("span", "tile"));
}

/** A screen reader says `label`, and skips a rung with none. @param {string} kind @param {HTMLElement[]} tiles */
export function rung(kind, tiles, label = "") {
  const word = make("span", "word", ...tiles);
  word.dir = "auto";
  const item = make("li", `rung ${kind}`, word);
  if (label) Object.assign(word, { role: "img", ariaLabel: label });
  else item.ariaHidden = "true";
  return item;
}

/** Words joined by arrows, which read from left to right in every script. @param {string[]} words */
export function chainOf(words) {
  return words.flatMap((word, at) => [at ? " → " : "", make("bdi", "", word)]);
}
