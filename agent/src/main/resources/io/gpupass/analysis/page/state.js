// What the reader has chosen. It is kept in the address, so that a link, a reload and Back all give the same page.

import { nodes } from "#page/tree.js";

/**
 * @typedef {object} State
 * @property {number | null} frame
 * @property {number | null} from The zoom's first frame.
 * @property {number | null} to The zoom's last frame.
 * @property {string} pass The id of the picked node of the tree, or an empty text.
 * @property {string} sort The key of a column. A minus before it sorts in descending order.
 * @property {string} find
 * @property {boolean} flat
 * @property {boolean} peaks
 * @property {string} flame The kind of flame graph.
 * @property {string} box What is searched for in it.
 * @property {string[]} fold The ids of the folded groups.
 */

/** @type {Readonly<State>} */
export const DEFAULTS = {
  frame: null,
  from: null,
  to: null,
  pass: "",
  sort: "-mean",
  find: "",
  flat: false,
  peaks: false,
  fold: [],
  flame: "gpu",
  box: "",
};

export let state = DEFAULTS;

/** @param {Partial<State>} changes */
export function changeState(changes) {
  state = { ...state, ...changes };
}

/**
 * Reads a frame number as people write it, such as 1,200 or #1200. Anything else gives null.
 * @param {string | null} text
 */
export function frameNumber(text) {
  const digits = (text ?? "").normalize("NFKC").replace(/^\s*f?#|[\s,'_]/g, "");
  return /^\d{1,15}$/.test(digits) ? Number(digits) : null;
}

export function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const pass = address.get("pass") ?? "";
  state = {
    frame: frameNumber(address.get("frame")),
    from: frameNumber(address.get("from")),
    to: frameNumber(address.get("to")),
    pass: nodes.has(pass) ? pass : "",
    sort: address.get("sort") ?? DEFAULTS.sort,
    find: address.get("find") ?? "",
    flat: address.get("flat") === "true",
    peaks: address.get("peaks") === "true",
    fold: address.getAll("fold"),
    flame: address.get("flame") ?? DEFAULTS.flame,
    box: address.get("box") ?? "",
  };
}

/** @param {State} chosen */
export function addressOf(chosen) {
  const keys = /** @type {(keyof State)[]} */ (Object.keys(DEFAULTS));
  const pairs = keys
    .filter(key => chosen[key] !== DEFAULTS[key])
    .flatMap(key => [chosen[key]].flat().map(value => [key, String(value)]));
  return `#${new URLSearchParams(pairs)}`.replaceAll("%2F", "/");
}
