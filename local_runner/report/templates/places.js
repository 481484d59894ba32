/**
 * Keeps the reader's place in each entry of the browser's history: the open folds, the focus and the
 * scrolling. The browser cannot do this itself, because it scrolls before the view has been changed.
 *
 * An entry's `history.state` is the key of its place. A place holds no words.
 */

const FOLDS = "#view details";
const WIDE = "#view :is(.scroll, .frame)";
const CONTROLS = "a, summary, .scroll, .frame";

/** Session storage outlasts a reload. @type {Record<string, string>} */
let places = {};
try {
  places = sessionStorage;
} catch {
  // The reader has blocked storage, so places last until the page is closed.
}

/** The key of the entry whose view is on the screen. */
let shownEntry = "";

history.scrollRestoration = "manual";

// Firefox jumps to a section whose address is typed before it tells the script of the new address.
let scrolledBeforeJump = 0;
addEventListener("scroll", () => {
  scrolledBeforeJump = scrollY;
});

/** @param {string} selector @param {ParentNode | null} within @returns {HTMLElement[]} */
export function findAll(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...(within?.querySelectorAll(selector) ?? [])]);
}

/** The id of the section or row that holds an element. @param {Element} part */
function holderOf(part) {
  return part.parentElement?.closest("[id]")?.id ?? "";
}

export function savePlace() {
  if (!shownEntry) return;
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const holder = holderOf(focused);
  const hasJumped = !history.state && document.getElementById(location.hash.slice(1));
  places[shownEntry] = JSON.stringify({
    open: findAll(FOLDS).map((fold) => fold.hasAttribute("open")),
    wholeLists: findAll(".more[hidden]").map(holderOf),
    focus: [holder, findAll(CONTROLS, document.getElementById(holder)).indexOf(focused)],
    sideways: findAll(WIDE).map((box) => box.scrollLeft),
    down: hasJumped ? scrolledBeforeJump : scrollY,
  });
}

/** Returns to the place saved for the current entry, and says whether there was one. */
export function restorePlace() {
  if (typeof history.state !== "string") history.replaceState(`wordladder-${Math.random()}`, "");
  shownEntry = history.state;
  if (!places[shownEntry]) return false;
  const { open, wholeLists, focus, sideways, down } = JSON.parse(places[shownEntry]);
  for (const [at, fold] of findAll(FOLDS).entries()) {
    fold.toggleAttribute("open", open[at] === true);
    // A row lists its words on this event, and the browser's own would come after the scrolling.
    if (open[at]) fold.dispatchEvent(new Event("toggle"));
  }
  for (const more of findAll(".more")) more.hidden = wholeLists.includes(holderOf(more));
  findAll(CONTROLS, document.getElementById(focus[0]))[focus[1]]?.focus({ preventScroll: true });
  for (const [at, box] of findAll(WIDE).entries()) box.scrollLeft = sideways[at];
  scrollTo(0, down);
  return true;
}
