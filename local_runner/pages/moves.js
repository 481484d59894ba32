/**
 * The moves, and an index that finds the words that are one move apart.
 *
 * The words here are respelt, so a letter is a code point: one or two of a string's units. The loops
 * work on units and typed arrays, since making a string for each letter is several times slower.
 */

/** @typedef {"change" | "insert" | "anagram"} Move */

export class Moves {
  /** @param {Move[]} names */
  constructor(names) {
    this.change = names.includes("change");
    this.insert = names.includes("insert");
    this.anagram = names.includes("anagram");
  }

  /** Whether two words are one move apart. @param {string} a @param {string} b */
  join(a, b) {
    if (a === b) return false;
    let at = 0; // where the first letter that differs begins
    while (a.codePointAt(at) === b.codePointAt(at)) at = nextLetter(a, at);
    const afterA = nextLetter(a, at);
    const afterB = nextLetter(b, at);
    if (haveSameRest(a, afterA, b, afterB)) return this.change;
    if (haveSameRest(a, afterA, b, at) || haveSameRest(a, at, b, afterB)) return this.insert;
    if (!this.anagram || anagramKey(a) !== anagramKey(b)) return false;
    return [...a].sort().join("") === [...b].sort().join("");
  }

  /**
   * Gives `take` each key of a word. Neighbours share a key, but words that share one need not be
   * neighbours. A key is a hash: of the word with one letter deleted, of the whole word, or of its
   * letters in any order.
   * @param {string} word @param {(key: number) => void} take
   */
  eachKey(word, take) {
    if (this.anagram) take(anagramKey(word));
    if (!this.change && !this.insert) return;
    // A hash is a sum with a term for each letter and its place.
    let whole = 0;
    let shortened = 0; // starts as the hash of the word without its first letter
    for (let at = 0, place = 0; at < word.length; at = nextLetter(word, at), place++) {
      const letter = word.codePointAt(at) ?? 0;
      whole = (whole + term(letter, place)) | 0;
      if (place) shortened = (shortened + term(letter, place - 1)) | 0;
    }
    if (this.insert) take(whole);
    for (let at = 0, place = 0, last = -1; at < word.length; at = nextLetter(word, at), place++) {
      const letter = word.codePointAt(at) ?? 0;
      if (place) shortened = (shortened + term(last, place - 1) - term(letter, place - 1)) | 0;
      if (letter !== last) take(shortened);
      last = letter;
    }
  }
}

/** Some words, filed under their keys. A word's id is its place among them. */
export class KeyIndex {
  #words;
  #moves;
  /** A word has an entry for each key. Those of word n run from `starts[n]` to `starts[n + 1]`. */
  #starts;
  /** For each entry, the id of its word. */
  #owners;
  /** For each entry, the next one with the same key. They form a ring. */
  #next;
  /** @type {(number[] | undefined)[]} */
  #found;

  /** @param {string[]} words @param {Moves} moves */
  constructor(words, moves) {
    const room = words.reduce((sum, word) => sum + word.length + 2, 1);
    const starts = new Int32Array(words.length + 1);
    const owners = new Int32Array(room);
    const next = new Int32Array(room);
    const keys = new Int32Array(room);
    // A hash table of each key's first entry. Entries count from 1, so that 0 is a free slot.
    const firsts = new Int32Array(2 ** (33 - Math.clz32(room)));
    const mask = firsts.length - 1;
    let id = 0;
    let entry = 1;
    const file = (/** @type {number} */ key) => {
      let slot = key & mask;
      while (firsts[slot] && keys[firsts[slot]] !== key) slot = (slot + 1) & mask;
      firsts[slot] ||= entry;
      keys[entry] = key;
      owners[entry] = id;
      next[entry] = next[firsts[slot]];
      next[firsts[slot]] = entry++;
    };
    for (; id < words.length; id++) {
      starts[id] = entry;
      moves.eachKey(words[id], file);
    }
    starts[id] = entry;
    this.#words = words;
    this.#moves = moves;
    this.#starts = starts;
    this.#owners = owners;
    this.#next = next;
    this.#found = new Array(words.length);
  }

  /** The ids of a word's neighbours, of which some may come twice. @param {number} id */
  neighbours(id) {
    if (this.#found[id]) return this.#found[id];
    const near = [];
    for (let own = this.#starts[id]; own < this.#starts[id + 1]; own++) {
      for (let entry = this.#next[own]; entry !== own; entry = this.#next[entry]) {
        const other = this.#owners[entry];
        if (this.#moves.join(this.#words[id], this.#words[other])) near.push(other);
      }
    }
    this.#found[id] = near;
    return near;
  }
}

/** @param {string} word @param {number} at */
function nextLetter(word, at) {
  return at + ((word.codePointAt(at) ?? 0) > 0xffff ? 2 : 1);
}

/** @param {string} a @param {number} fromA @param {string} b @param {number} fromB */
function haveSameRest(a, fromA, b, fromB) {
  const rest = a.length - fromA;
  if (rest < 0 || rest !== b.length - fromB) return false;
  for (let at = 0; at < rest; at++) {
    if (a.charCodeAt(fromA + at) !== b.charCodeAt(fromB + at)) return false;
  }
  return true;
}

/** @param {string} word */
function anagramKey(word) {
  let sum = 0;
  for (let at = 0; at < word.length; at++) sum = (sum + term(word.charCodeAt(at), -1)) | 0;
  return sum;
}

/** 32 bits that look random. @param {number} letter @param {number} place */
function term(letter, place) {
  const bits = Math.imul(letter + (place << 21), 0x9e3779b1);
  const more = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  return more ^ (more >>> 13);
}
