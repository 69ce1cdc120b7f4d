// The totals of the zoomed frames. Those of the whole run come from Java.

/** @import { Entry, Report } from "#page/run.js" */
import { count } from "#page/format.js";
import { rows } from "#page/frames.js";
import { most, required } from "#page/lists.js";
import { run } from "#page/run.js";
import { state } from "#page/state.js";
import { feltTimes, tally } from "#page/tally.js";
import { oneOffs } from "#page/tree.js";
import { view } from "#page/view.js";

export const totals = {
  /** @type {Report} */
  report: run.report,
  /** @type {Map<string, Entry>} */
  entries: new Map(),
  /** The frames' wall times in ascending order. */
  walls: new Float64Array(),
  /** The frames in words, such as `frames 1 to 50`. */
  scope: "",
};

export function updateTotals() {
  const zoomed = rows.slice(view.first, view.end);
  totals.walls = feltTimes(zoomed);
  totals.report = view.whole ? run.report : tally(zoomed, totals.walls);
  totals.entries = new Map(totals.report.entries.map(entry => [entry.label, entry]));
  totals.scope = view.whole
    ? "the whole recording"
    : `frames ${count(rows[view.first].first)} to ${count(rows[view.end - 1].last)}`;
}

/** @param {string} label */
export const entryOf = label => required(totals.entries, label);

/**
 * A zoom may be about the very frames in which a one-off pass ran, so only the whole run leaves those out.
 * @param {string} label
 */
export const isRanked = label => totals.entries.has(label) && !(view.whole && oneOffs.has(label));

/**
 * The table and the legend list the ranked passes, or whatever a search finds.
 * @param {string} label
 */
export const isListed = label => (state.find ? view.found.has(label) && totals.entries.has(label) : isRanked(label));

/** @param {(label: string) => boolean} keep */
export const costliest = keep =>
  most(
    totals.report.entries.filter(entry => keep(entry.label)),
    entry => entry.exclusiveMs,
  );
