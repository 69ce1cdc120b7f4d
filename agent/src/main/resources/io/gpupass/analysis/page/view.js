// What follows from the state: the chosen row, the zoom's rows, and the passes that are found or picked.

/** @import { Entry, Hitch } from "#page/run.js" */
import { indexOf, rows } from "#page/frames.js";
import { hitches } from "#page/hitches.js";
import { run } from "#page/run.js";
import { state } from "#page/state.js";
import { nodes } from "#page/tree.js";

export const view = {
  /** The index of the chosen row. */
  index: 0,
  /** The index of the zoom's first row. */
  first: 0,
  /** The index after the zoom's last row. */
  end: 0,
  whole: true,
  /** @type {Set<string>} */
  found: new Set(),
  /** @type {Set<string>} */
  picked: new Set(),
};

/** @param {number} index */
export const isInZoom = index => index >= view.first && index < view.end;

/** @param {Hitch} hitch */
export const isHitchInZoom = ({ frame }) => frame >= rows[view.first].first && frame <= rows[view.end - 1].last;

export function updateView() {
  const last = rows.length - 1;
  const [from, to] = [state.from ?? 0, state.to ?? Infinity].sort((a, b) => a - b);
  const after = indexOf(to);
  view.first = Math.min(last, indexOf(from));
  view.end = Math.max(view.first + 1, after <= last && rows[after].first <= to ? after + 1 : after);
  view.whole = view.end - view.first === rows.length;
  const frame = state.frame ?? hitches.find(isHitchInZoom)?.frame ?? rows[(view.first + view.end) >> 1].number;
  view.index = Math.min(last, indexOf(frame));
  view.picked = new Set(nodes.get(state.pass)?.labels);
  view.found = new Set(run.report.entries.filter(matcher(state.find)).map(entry => entry.label));
}

/**
 * Every word must occur in a pass's name, call site or parts. A word that starts with a minus must not.
 * @param {string} query
 * @returns {(entry: Entry) => boolean}
 */
function matcher(query) {
  const words = query
    .toLowerCase()
    .split(/\s+/)
    .filter(word => word && word !== "-");
  return entry => {
    const text = [entry.label, entry.callSite, ...entry.parts.map(part => part.label)].join("\n").toLowerCase();
    return words.every(word => (word.startsWith("-") ? !text.includes(word.slice(1)) : text.includes(word)));
  };
}
