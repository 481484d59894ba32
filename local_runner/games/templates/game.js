/** The game's screen: shows the chosen puzzle, and turns what the player does into play. */

import { lengthOf, WordSearch } from "../../pages/search.js";
import { counted } from "../../pages/text.js";
import { archiveItems } from "./archive.js";
import { fillKeyboard, keyRows } from "./keyboard.js";
import { Play, standingsOf } from "./play.js";
import {
  chosenPuzzle,
  gameData,
  hasPuzzleTomorrow,
  nameOf,
  noticeFor,
  openPuzzles,
  puzzlesToPrint,
  today,
} from "./puzzles.js";
import { fillSheet } from "./sheet.js";
import { chainOf, emptyTiles, glyphsOf, make, rung, tilesOf } from "./tiles.js";

const part = (/** @type {string} */ selector) =>
  /** @type {HTMLElement} */ (document.querySelector(selector));
const guess = /** @type {HTMLInputElement} */ (part("#guess"));
const archive = /** @type {HTMLDialogElement} */ (part("#archive"));

// The sheet comes first, because a program that prints the page may not wait for the words.
const refreshSheet = () => fillSheet(puzzlesToPrint(chosenPuzzle()), gameData.keepsLength);
refreshSheet();
addEventListener("beforeprint", refreshSheet);

const wordSearch = await WordSearch.load();
const wordStandings = standingsOf(wordSearch, gameData.standings);
const letterRows = keyRows(wordStandings.keys());
let play = new Play(chosenPuzzle(), wordSearch, wordStandings);

function showPuzzle() {
  const [puzzle, open] = [chosenPuzzle(), openPuzzles()];
  play = new Play(puzzle, wordSearch, wordStandings);
  const at = open.indexOf(puzzle);
  for (const [selector, other] of Object.entries({
    "#previous": open[at - 1],
    "#next": open[at + 1],
  })) {
    part(selector).role = "link";
    if (other) part(selector).setAttribute("href", `#${other.id}`);
    else part(selector).removeAttribute("href");
    part(selector).ariaDisabled = `${!other}`;
  }
  part("#choose").textContent = puzzle.date === today() ? "Today" : nameOf(puzzle);
  part("#notice").textContent = noticeFor(puzzle);
  part("#notice").hidden = !noticeFor(puzzle);
  const onward = Object.assign(make("a", "", "Next puzzle"), { href: `#${open[at + 1]?.id}` });
  const last = hasPuzzleTomorrow() ? "A new puzzle comes tomorrow." : "";
  part("#onward").replaceChildren(open[at + 1] ? onward : last);
  part("#start").textContent = puzzle.start;
  part("#end").textContent = puzzle.end;
  part("#typed").dir = getComputedStyle(part("#start")).direction;
  part("nav").hidden = part("main").hidden = false;
  showPlay();
}

function showPlay(message = "", typed = "") {
  const { words, steps, isSolved, hints } = play;
  const { end, par, ladder } = play.puzzle;
  const climbed = words.map((word, step) => {
    const item = rung(step ? "played" : "start", tilesOf(word, words[step - 1], end), word);
    item.style.setProperty("--step", `${step}`);
    return item;
  });
  const blank = () => rung("blank", emptyTiles(glyphsOf(end).length));
  const ahead = [...ladder.slice(steps + 3).map(blank), rung("end", tilesOf(end), `goal: ${end}`)];
  for (const item of document.querySelectorAll("#ladder > :not(#typing)")) item.remove();
  part("#typing").before(...climbed);
  part("#typing").after(...(isSolved ? [] : ahead));
  const letters = Math.max(...[...words, end].map((word) => glyphsOf(word).length));
  part("#play").style.setProperty("--letters", `${letters + Number(!gameData.keepsLength)}`);
  part("#play").style.setProperty(
    "--rungs",
    `${isSolved ? words.length : Math.max(par, steps + 2) + 1}`,
  );
  part("main").classList.toggle("solved", isSolved);

  const hinted = make("small", "", hints.length ? counted(hints.length, "hint") : "");
  const [taken, wanted] = [steps, par].map((number) => make("b", "", `${number}`));
  part("#score").replaceChildren(
    taken,
    steps === 1 ? " step" : " steps",
    " · par ",
    wanted,
    hinted,
  );
  part("#score").classList.toggle("over", steps > par);
  part("#undo").toggleAttribute("disabled", !steps);
  const isOverPar = isSolved && steps > par;
  part("#solution").replaceChildren(...(isOverPar ? ["At par: ", ...chainOf(ladder)] : []));
  const result = steps > par ? `${steps - par} over par.` : "That is par!";
  guess.value = typed;
  showTyped(isSolved ? `Solved in ${counted(steps, "step")}. ${result}` : message);
  if (!isSolved) guess.focus({ preventScroll: true });
  (isSolved ? climbed[steps] : part("#typing")).scrollIntoView({ block: "nearest" });
}

/** Shows the field's text on its rung, and a message, which may be why the word is refused. */
function showTyped(message = "", isRefused = false) {
  const typed = wordSearch.spell(guess.value);
  const tiles = tilesOf(typed);
  const room = Math.max(0, glyphsOf(play.latest).length - tiles.length);
  const all = [...tiles, ...emptyTiles(room)];
  all[glyphsOf(guess.value.slice(0, guess.selectionStart ?? 0)).length]?.classList.add("caret");
  part("#typed").replaceChildren(...all);
  part("#message").textContent = message;
  for (const each of ["#typing", "#message"]) part(each).classList.toggle("refused", isRefused);
}

/** Cuts the text to the longest word that could come next. */
function onTyped() {
  const most = lengthOf(play.latest) + Number(!gameData.keepsLength);
  const letters = [...wordSearch.spell(guess.value)];
  if (letters.length > most) guess.value = letters.slice(0, most).join("");
  showTyped();
}

function enterWord() {
  const word = wordSearch.spell(guess.value);
  const refusal = play.refusalOf(word);
  if (refusal) return showTyped(refusal, true);
  play.add(word);
  showPlay();
}

function giveHint() {
  const hint = play.hint();
  if (!hint) return showPlay("There is no way on from here. Undo a step.");
  showPlay(`Try “${hint.word}”. The goal is ${counted(hint.steps, "step")} away.`, hint.word);
}

/** @param {string} text */
function setTyped(text) {
  guess.value = text;
  onTyped();
}

fillKeyboard(part("#keyboard"), letterRows, {
  type: (letter) => setTyped(guess.value + letter),
  erase: () => setTyped([...guess.value].slice(0, -1).join("")),
  enter: enterWord,
});
// With the page's own keyboard, a phone's would only cover the ladder.
if (letterRows.length) guess.inputMode = "none";

// Text that an input method is still composing may be longer than the word that it becomes.
guess.addEventListener("input", (event) =>
  /** @type {InputEvent} */ (event).isComposing ? showTyped() : onTyped(),
);
guess.addEventListener("compositionend", onTyped);
guess.addEventListener("keyup", ({ key }) => /^(Arrow|Home|End)/.test(key) && showTyped());
part("#play").onsubmit = (event) => {
  event.preventDefault();
  enterWord();
};
part("#hint").onclick = giveHint;
part("#undo").onclick = () => {
  play.undo();
  showPlay();
};
part("#again").onclick = () => {
  play.restart();
  showPlay();
};
// A letter goes to the field wherever the focus is.
addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  const isText =
    /^\S$/u.test(key) || key === "Backspace" || (key === "Enter" && target === document.body);
  if (isText && !ctrlKey && !metaKey && !archive.open) guess.focus({ preventScroll: true });
});

part("#choose").onclick = () => {
  part("#puzzles").replaceChildren(...archiveItems(openPuzzles(), play.puzzle));
  archive.showModal();
  part("#puzzles [aria-current]").focus();
};
archive.onclick = ({ target }) => {
  if (target === archive || /** @type {Element} */ (target).closest("a")) archive.close();
};
part("#print").onclick = () => setTimeout(print);
addEventListener("hashchange", showPuzzle);
// A page that was left open overnight moves on to the new day when the player comes back.
let shownOn = today();
document.addEventListener("visibilitychange", () => {
  if (shownOn !== today()) showPuzzle();
  shownOn = today();
});
showPuzzle();
