/** Fills the worksheet and its answer key, which show only in print. */

import { lengthOf } from "../../pages/letters.js";
import { nameOf } from "./puzzles.js";
import { chainOf, emptyTiles, make, rung, tilesOf } from "./tiles.js";

/** @param {import("./puzzles.js").Puzzle[]} puzzles @param {boolean} keepsLength */
export function fillSheet(puzzles, keepsLength) {
  const figures = puzzles.map((puzzle) => {
    const letters = Math.max(...puzzle.ladder.map(lengthOf));
    // Where lengths can change, a box for each letter would give part of the answer away.
    const blank = () => (keepsLength ? rung("", emptyTiles(letters)) : rung("open", emptyTiles(1)));
    const blanks = puzzle.ladder.slice(2).map(blank);
    const [top, bottom] = [puzzle.start, puzzle.end].map((word) => rung("", tilesOf(word), word));
    const ladder = make("ol", "", top, ...blanks, bottom);
    ladder.style.setProperty("--letters", `${letters}`);
    const par = make("span", "", ` · par ${puzzle.par}`);
    return make("figure", "", make("figcaption", "", make("b", "", nameOf(puzzle)), par), ladder);
  });
  const answers = puzzles.flatMap((puzzle) => [
    make("dt", "", nameOf(puzzle)),
    make("dd", "", ...chainOf(puzzle.ladder)),
  ]);
  document.getElementById("worksheet")?.replaceChildren(...figures);
  document.getElementById("answers")?.replaceChildren(...answers);
}
