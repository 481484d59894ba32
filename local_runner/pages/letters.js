/** What a letter is on this page. It follows `jobs/kernels/letters.py`, which has the reasons. */

const KIND = document.getElementById("word-data")?.dataset.letters ?? "codepoints";
/** A pattern for the letters that `--letters` listed, if it did. */
export const LISTED = ["marks", "codepoints", "jamo", "spaced"].includes(KIND)
  ? ""
  : KIND.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll(",", "|");
export const ARE_CODE_POINTS = KIND === "codepoints";
/** What a word has between its letters. */
export const GAP = KIND === "spaced" ? " " : "";

export const MARK = /^[\p{M}\u200c\u200d]/u;
const LETTER = new RegExp(
  `(?:${LISTED ? `${LISTED}|` : ""}.)(?:(?!\\p{L})[\\p{M}\\u200c\\u200d])*`,
  LISTED ? "gisu" : "gsu",
);
const USUAL_FORMS = new Map([
  ...formsFrom(0x1100, "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"),
  ...formsFrom(0x1161, "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"),
  ...formsFrom(0x11a8, "ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"),
  // Each of these finals stands just before its usual form.
  ...[0x3c2, 0x5da, 0x5dd, 0x5df, 0x5e3, 0x5e5].flatMap((final) =>
    formsFrom(final, String.fromCharCode(final + 1)),
  ),
]);
/** @type {Map<string, string>} */
const letterCodes = new Map();

/** The word's letters, in the forms in which it has them. @param {string} word @returns {string[]} */
export function cutUp(word) {
  if (ARE_CODE_POINTS) return [...word];
  const apart = KIND === "jamo" ? word.replace(/[가-힣]+/g, (it) => it.normalize("NFD")) : word;
  return apart.match(GAP ? /\S+/g : LETTER) ?? [];
}

/** The word's letters, in their usual forms. @param {string} word */
export function lettersOf(word) {
  return ARE_CODE_POINTS ? cutUp(word) : cutUp(word).map(usualForm);
}

/** The word's letters, to be shown one by one. A jamo can stand alone only in its usual form. */
export const lettersToShow = KIND === "jamo" ? lettersOf : cutUp;

/** @param {string} word */
export function lengthOf(word) {
  return cutUp(word).length;
}

/** The word with one code point for each letter. @param {string} word */
export function respelt(word) {
  if (ARE_CODE_POINTS) return word;
  const codeOf = (/** @type {string} */ letter) =>
    letterCodes.get(letter) ??
    letterCodes.set(letter, String.fromCodePoint(0x10000 + letterCodes.size)).get(letter);
  return lettersOf(word).map(codeOf).join("");
}

/** A dotted circle carries a lone mark. @param {string} letter */
export function withBase(letter) {
  return MARK.test(letter) ? `◌${letter}` : letter;
}

/** @param {string} letter */
function usualForm(letter) {
  if (/^[\ufb50-\ufdff\ufe70-\ufefc]/.test(letter)) return letter.normalize("NFKC");
  return letter.replace(/./g, (it) => USUAL_FORMS.get(it) ?? it);
}

/** @param {number} first @param {string} usual @returns {[string, string][]} */
function formsFrom(first, usual) {
  return [...usual].map((letter, at) => [String.fromCharCode(first + at), letter]);
}
