// What the chart shows: the zoomed frames as columns of passes. They are stacked by exclusive time, so that overlapping
// passes add up to the GPU's busy time.

/** @import { Pass, Row } from "#page/frames.js" */
/** @import { TreeNode } from "#page/tree.js" */
import { passesOf, rows, sumsOf } from "#page/frames.js";
import { hitchAt } from "#page/hitches.js";
import { most, sum } from "#page/lists.js";
import { state } from "#page/state.js";
import { nodeOf } from "#page/tree.js";
import { view } from "#page/view.js";

/** @typedef {{node: TreeNode, ms: number, picked: boolean}} Band The passes with one name in a column. */

/**
 * @typedef {object} Column It covers the rows from `first` up to `end`, and shows one of them, so no spike is averaged away.
 * @property {number} first
 * @property {number} end
 * @property {Row} row
 * @property {Band[]} bands From the bottom of the stack up.
 * @property {number | null} peakMs The longest that the picked or found passes took in any of its frames.
 * @property {boolean} dropped True if passes were dropped in any of its rows.
 */

const MAX_COLUMNS = 400;

export const rowsPerColumn = () => Math.ceil((view.end - view.first) / MAX_COLUMNS);

/**
 * The picked passes go to the bottom, where their times are easy to read.
 * @param {Row} row
 */
function bandsOf(row) {
  /** @type {Map<string, number>} */
  const times = new Map();
  for (const pass of passesOf(row)) {
    if (pass.part === undefined && view.found.has(pass.label))
      times.set(pass.label, (times.get(pass.label) ?? 0) + pass.exclusiveMs);
  }
  return [...times]
    .map(([label, time]) => ({ node: nodeOf(label), ms: time, picked: view.picked.has(label) }))
    .sort((a, b) => Number(b.picked) - Number(a.picked) || a.node.layer - b.node.layer);
}

/** Returns true if the chart is about some passes, because they are picked or found. */
export const hasFocus = () => state.pass !== "" || state.find !== "";

/**
 * Returns the longest time that the picked or found passes took in one frame of the row, as the table's Max counts it.
 * Of the frames whose passes the page does not hold, it knows only the longest time of each pass by itself.
 * @param {Row} row
 */
function peakOf(row) {
  /** @param {Pass} pass */
  const counts = ({ part, label }) =>
    part === undefined && view.found.has(label) && (!state.pass || view.picked.has(label));
  const shownMs = sum(passesOf(row).filter(counts), pass => pass.totalMs);
  return (row.sums === row.passes ? [] : sumsOf(row).filter(counts)).reduce(
    (peak, pass) => Math.max(peak, pass.inFrameMs),
    shownMs,
  );
}

/**
 * A column shows its slowest row. With a focus it shows the row in which those passes peak, unless it has a hitch.
 * @returns {Column[]}
 */
export function makeColumns() {
  const width = rowsPerColumn();
  const columns = [];
  for (let first = view.first; first < view.end; first += width) {
    const end = Math.min(view.end, first + width);
    const covered = rows.slice(first, end);
    const slowest = most(covered, one => one.times.slowness) ?? rows[first];
    const peak = hasFocus()
      ? most(
          covered.map(row => ({ row, ms: peakOf(row) })),
          one => one.ms,
        )
      : undefined;
    const row = peak?.ms && !hitchAt(slowest.number) ? peak.row : slowest;
    const dropped = covered.some(one => one.totals.droppedPasses > 0);
    columns.push({ first, end, row, bands: bandsOf(row), peakMs: peak?.ms ?? null, dropped });
  }
  return columns;
}

/**
 * Returns the time at the top of the chart. Rare peaks are cut off, unless the reader asks to fit them. Those of
 * picked or found passes never are.
 * @param {Column[]} columns
 */
export function topMsOf(columns) {
  // During a search the scale fits the passes that were found, however small they are.
  const heights = columns
    .map(({ row, bands }) =>
      Math.max(
        sum(bands, band => band.ms),
        state.find ? 0 : row.times.frameMs,
      ),
    )
    .sort((a, b) => a - b);
  const cutOffMs = state.peaks ? Infinity : 2 * heights[Math.floor(heights.length * 0.9)] || Infinity;
  const peaksMs = columns.map(column => column.peakMs ?? 0);
  return 1.12 * Math.max(Math.min(heights[heights.length - 1], cutOffMs), ...peaksMs) || 1;
}
