// Reads what PageFrames wrote. A row stands for one frame or, in a long run, for several. Its passes are decoded only
// when they are needed.

import { byId } from "#page/dom.js";
import { run } from "#page/run.js";

/** @typedef {ReturnType<typeof readTimes>} Times */
/** @typedef {ReturnType<typeof readPass>} Pass A pass or a part, or the sum of those with one name in a row. */
/** @typedef {{from: number, to: number}} Block */

/**
 * @typedef {object} Row It covers the frames from `first` to `last`.
 * @property {number} first
 * @property {number} last
 * @property {number} number The row's slowest frame, whose times and passes it holds.
 * @property {Times} times
 * @property {Block} passes
 * @property {Times} totals Those of all its frames.
 * @property {Block} sums The passes of all its frames.
 * @property {Block} felt The time by which each of its frames is ranked. A very long run has none.
 */

const NS_PER_MS = 1e6;

const partNames = [undefined, ...run.names];
const bytes = atob(byId("frames").textContent);
let at = 0;

function unsigned() {
  let value = 0;
  for (let scale = 1; ; scale *= 128) {
    const byte = bytes.charCodeAt(at++);
    value += (byte & 127) * scale;
    if (!(byte & 128)) return value;
  }
}

/** Begins to read a list of PackedNumbers.java. Each call of the result gives the list's next number. */
function list() {
  let mask = unsigned();
  let value = 0;
  return () => {
    if (mask & 1) value = unsigned();
    mask >>= 1;
    return value;
  };
}

function skipBlock() {
  const length = unsigned();
  at += length;
  return { from: at - length, to: at };
}

/** @type {<T>(block: Block, readItem: () => T) => T[]} */
const readBlock = (block, readItem) => {
  const items = [];
  for (at = block.from; at < block.to; ) items.push(readItem());
  return items;
};

const readTimes = (next = list()) => ({
  number: next(),
  /** Of several rows, the one in which this is greatest is the one to show. */
  slowness: next(),
  frames: next(),
  hitches: next(),
  frameMs: next() / NS_PER_MS,
  spanMs: next() / NS_PER_MS,
  busyMs: next() / NS_PER_MS,
  blockedMs: next() / NS_PER_MS,
  droppedPasses: next(),
  calls: {
    frames: next(),
    draws: next(),
    dispatches: next(),
    pipelines: next(),
    textures: next(),
    uploads: next(),
    uploadedBytes: next(),
    readbacks: next(),
  },
  terms: run.terms.map(next),
});

const readPass = (next = list()) => ({
  /** For a part, this is the name of its pass. */
  label: run.names[next()],
  passes: next(),
  startMs: next() / NS_PER_MS,
  totalMs: next() / NS_PER_MS,
  exclusiveMs: next() / NS_PER_MS,
  /** The longest that the passes with this name took in one frame. It is given only where `passes` is not zero. */
  inFrameMs: next() / NS_PER_MS,
  /** The name of a part, or undefined for a pass. */
  part: partNames[next()],
  queue: next(),
  workgroups: next(),
  draws: next(),
  dispatches: next(),
  /** Zeros follow where there are no statistics, and they take no bytes. */
  counters: next() ? run.counters.map(next) : [],
});

/** @returns {Row} */
function readRow() {
  const first = unsigned();
  const [frames, passes, sums, felt] = [skipBlock(), skipBlock(), skipBlock(), skipBlock()];
  const [times, totals = times] = readBlock(frames, readTimes);
  at = felt.to;
  const { number } = times;
  return { first, last: totals.number, number, times, passes, totals, sums: times === totals ? passes : sums, felt };
}

export const rows = readBlock({ from: 0, to: bytes.length }, readRow);

/**
 * Returns the index of the first row that ends at or after this frame, or the number of rows if there is none.
 * @param {number} number
 */
export function indexOf(number) {
  let low = 0;
  let high = rows.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rows[middle].last < number) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Returns the passes of the row's slowest frame. Each is followed by its parts.
 * @param {Row} row
 */
export const passesOf = row => readBlock(row.passes, readPass);

/**
 * Returns the passes of all frames in the row, likewise.
 * @param {Row} row
 */
export const sumsOf = row => readBlock(row.sums, readPass);

/** @param {Row} row */
export const feltTimesOf = row => readBlock(row.felt, () => list()() / NS_PER_MS);
