/** The one spelling of a typed word. It follows `jobs/kernels/spelling.py`, which has the reasons. */

/** @typedef {{strip_accents?: boolean, keep_case?: boolean}} Spelling */

const PADDING = new Set(
  " \t\n\r\v\f\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007" +
    "\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000\u200b\u2060\u200e\u200f\ufeff\x1a",
);
const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05bd]|\u05bf|\u05c1|\u05c2|\u05c7|[\u064b-\u0652]/g;
const STROKED = { ø: "o", ł: "l", đ: "d", ħ: "h" };

/** @param {string} typed @param {Spelling} spelling */
export function fold(typed, spelling) {
  let text = typed.normalize("NFC");
  if (!spelling.keep_case) text = foldCase(text);
  if (spelling.strip_accents) {
    text = text.normalize("NFD").replace(ACCENTS, "");
    for (const [stroked, plain] of Object.entries(STROKED)) {
      text = text.replaceAll(stroked, plain).replaceAll(stroked.toUpperCase(), plain.toUpperCase());
    }
  }
  const letters = [...text.normalize("NFC").replaceAll("’", "'").replaceAll("\xa0", " ")];
  const isKept = (/** @type {string} */ letter) => !PADDING.has(letter);
  return letters.slice(letters.findIndex(isKept), letters.findLastIndex(isKept) + 1).join("");
}

/** Unicode's simple case folding: one letter for one. @param {string} text */
function foldCase(text) {
  const lowered = text.replaceAll("İ", "i").toLowerCase();
  // Some letters have two lower-case forms, such as the Greek sigma. Cherokee folds to capitals.
  return lowered.replace(/\p{Changes_When_Casefolded}/gu, (letter) => {
    const capital = letter.toUpperCase();
    if ([...capital].length > 1) return letter;
    return capital.toLowerCase() === letter ? capital : capital.toLowerCase();
  });
}
