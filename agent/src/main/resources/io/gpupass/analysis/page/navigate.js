// Changes the state, and keeps the page and the browser's history in step with it.

/** @import { State } from "#page/state.js" */
import { byId, element } from "#page/dom.js";
import { indexOf, rows } from "#page/frames.js";
import { clamp } from "#page/lists.js";
import { addressOf, changeState, readAddress, state } from "#page/state.js";
import { nodes } from "#page/tree.js";
import { isInZoom, view } from "#page/view.js";

/**
 * @typedef {"now" | "soon" | "replace"} Timing When a change enters the history. Browsers limit how often the address may
 * change, so typing and a key that is held down use "soon", which makes one entry when they end.
 */

const SOON_MS = 300;
let pendingAddress = 0;
let render = () => {};

/**
 * Draws the page for its address, and again whenever the state changes.
 * @param {() => void} draw
 */
export function startNavigation(draw) {
  const load = () => {
    clearTimeout(pendingAddress);
    readAddress();
    draw();
  };
  render = draw;
  addEventListener("hashchange", load);
  load();
}

/**
 * @param {Partial<State>} changes
 * @param {Timing} timing
 */
export function go(changes, timing = "now") {
  const fold = changes.pass ? foldsThatShow(changes.pass) : state.fold;
  changeState({ frame: state.frame ?? rows[view.index].number, fold, ...changes });
  render();
  clearTimeout(pendingAddress);
  const write = () => {
    if (addressOf(state) !== location.hash)
      history[timing === "replace" ? "replaceState" : "pushState"](null, "", addressOf(state));
  };
  if (timing === "soon") pendingAddress = setTimeout(write, SOON_MS);
  else write();
}

/**
 * Returns a link that changes the state, and brings a part of the page into view.
 * @param {string} text
 * @param {() => Partial<State>} change
 * @param {string} id
 */
export function link(text, change, id) {
  const node = element("a", { href: addressOf({ ...state, ...change() }) }, text);
  node.onclick = event => {
    event.preventDefault();
    go(change());
    byId(id).scrollIntoView({ block: "nearest" });
  };
  return node;
}

/**
 * Returns the folded groups without those that hide this node.
 * @param {string} id
 */
function foldsThatShow(id) {
  const above = new Set();
  for (let node = nodes.get(id)?.parent; node; node = node.parent) above.add(node.id);
  return state.fold.filter(folded => !above.has(folded));
}

/**
 * Returns the change that zooms to `length` rows from the row `first`. It starts earlier if the run ends too soon.
 * @param {number} first
 * @param {number} length
 */
export function zoomTo(first, length) {
  if (length >= rows.length) return { from: null, to: null };
  const start = clamp(Math.round(first), 0, rows.length - length);
  return { from: rows[start].first, to: rows[start + length - 1].last };
}

/**
 * Returns the change that shows this frame. The zoom moves along if the frame lies outside it.
 * @param {number} number
 */
export function frameAt(number) {
  const index = Math.min(rows.length - 1, indexOf(number));
  const length = view.end - view.first;
  return { frame: number, ...(isInZoom(index) ? {} : zoomTo(index - length / 2, length)) };
}

/** @param {number} index */
export const rowAt = index => frameAt(rows[clamp(index, 0, rows.length - 1)].number);
