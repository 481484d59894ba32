/** Numbers and counts, as the pages write them. */

/** @param {number | bigint} number */
export function withCommas(number) {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** @param {number | bigint} number @param {string} noun */
export function counted(number, noun) {
  return `${withCommas(number)} ${noun}${Number(number) === 1 ? "" : "s"}`;
}
