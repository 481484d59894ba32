/** The list from which a player chooses another puzzle. */

import { dateOf, nameOf } from "./puzzles.js";
import { chainOf, make } from "./tiles.js";

/**
 * Dates come latest first, under their months.
 * @param {import("./play.js").Play[]} plays @param {import("./puzzles.js").Puzzle} shown
 */
export function archiveItems(plays, shown) {
  const items = [];
  let month = "";
  for (const { puzzle, steps, isSolved } of shown.date ? [...plays].reverse() : plays) {
    if (month !== puzzle.date.slice(0, 7)) {
      month = puzzle.date.slice(0, 7);
      items.push(make("li", "month", dateOf(puzzle, { month: "long", year: "numeric" })));
    }
    const state = isSolved
      ? make("span", "done", `✓ ${steps}, par ${puzzle.par}`)
      : make("span", "", `${steps ? "begun, " : ""}par ${puzzle.par}`);
    const ends = make("b", "", ...chainOf([puzzle.start, puzzle.end]));
    const link = make("a", "", make("span", "", nameOf(puzzle)), ends, state);
    link.setAttribute("href", `#${puzzle.id}`);
    if (puzzle === shown) link.setAttribute("aria-current", "page");
    items.push(make("li", "", link));
  }
  return items;
}
