/** The list from which a player chooses another puzzle. */

import { progressOn } from "./play.js";
import { dateOf, nameOf } from "./puzzles.js";
import { chainOf, make } from "./tiles.js";

/** @typedef {import("./puzzles.js").Puzzle} ListedPuzzle */

/** Dates come latest first, under their months. @param {ListedPuzzle[]} open @param {ListedPuzzle} shown */
export function archiveItems(open, shown) {
  const items = [];
  let month = "";
  for (const puzzle of shown.date ? [...open].reverse() : open) {
    if (month !== puzzle.date.slice(0, 7)) {
      month = puzzle.date.slice(0, 7);
      items.push(make("li", "month", dateOf(puzzle, { month: "long", year: "numeric" })));
    }
    const { words } = progressOn(puzzle);
    const state =
      words.at(-1) === puzzle.end
        ? make("span", "done", `✓ ${words.length - 1}, par ${puzzle.par}`)
        : make("span", "", `${words.length > 1 ? "begun, " : ""}par ${puzzle.par}`);
    const ends = make("b", "", ...chainOf([puzzle.start, puzzle.end]));
    const link = make("a", "", make("span", "", nameOf(puzzle)), ends, state);
    link.setAttribute("href", `#${puzzle.id}`);
    if (puzzle === shown) link.setAttribute("aria-current", "page");
    items.push(make("li", "", link));
  }
  return items;
}
