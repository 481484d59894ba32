/** The one spelling of a typed word. It follows `jobs/kernels/spelling.py`, which has the reasons. */

import { GAP, LISTED } from "./letters.js";

/** @typedef {{strip_accents?: boolean, keep_case?: boolean, casing: string}} Spelling */

const PADDING = new Set(
  " \t\n\r\v\f\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007" +
    "\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000\u200b\u2060\u200e\u200f\ufeff\x1a",
);
const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05bd]|\u05bf|\u05c1|\u05c2|\u05c7|[\u064b-\u0652]/g;
const STROKED = { ø: "o", ł: "l", đ: "d", ħ: "h" };

/** @param {string} typed @param {Spelling} spelling */
export function fold(typed, spelling) {
  let text = typed.normalize("NFC").replaceAll("’", "'").replaceAll("\xa0", " ");
  if (!spelling.keep_case) text = foldCase(text, spelling.casing);
  if (spelling.strip_accents) {
    const pieces = LISTED ? text.split(new RegExp(`(${LISTED})`, "iu")) : [text];
    text = pieces.map((piece, at) => (at % 2 ? piece : withoutAccents(piece))).join("");
  }
  const all = [...text.normalize("NFC")];
  const isKept = (/** @type {string} */ character) => !PADDING.has(character);
  const word = all.slice(all.findIndex(isKept), all.findLastIndex(isKept) + 1).join("");
  return GAP ? word.replace(/\s+/g, GAP) : word;
}

/** @param {string} text */
function withoutAccents(text) {
  let bare = text.normalize("NFD").replace(ACCENTS, "");
  for (const [stroked, plain] of Object.entries(STROKED)) {
    bare = bare.replaceAll(stroked, plain).replaceAll(stroked.toUpperCase(), plain.toUpperCase());
  }
  return bare;
}

/** @param {string} text @param {string} casing */
function foldCase(text, casing) {
  const lowered = (casing === "turkish" ? text.replaceAll("I", "ı") : text)
    .replaceAll("İ", "i")
    .replace(/[σς]/g, "Σ")
    .toLowerCase()
    .replace(casing === "simple" ? /ς/g : /ς(?=')/g, "σ");
  // Other letters have two lower-case forms, such as the long s. Cherokee folds to capitals.
  return lowered.replace(/(?!ς)\p{Changes_When_Casefolded}/gu, (letter) => {
    const capital = letter.toUpperCase();
    if ([...capital].length > 1) return letter;
    return capital.toLowerCase() === letter ? capital : capital.toLowerCase();
  });
}
