// Reads what PageFrames wrote. A row stands for one frame or, in a long run, for several. Its passes are decoded only
// when they are needed.

import { byId } from "#page/dom.js";
import { run } from "#page/run.js";

/** @typedef {ReturnType<typeof readTimes>} Times */
/** @typedef {ReturnType<typeof readPass>} Pass A pass or a part, or the sum of those with one name in a row. */
/** @typedef {{from: number, to: number}} Block */

/**
 * @typedef {object} Row
 * @property {number} number The row's slowest frame, whose times and passes it holds.
 * @property {number} slowness Of several rows, the one in which this is greatest is the one to show.
 * @property {Times} times
 * @property {Block} passes
 * @property {number} covered How many frames the row covers, from `first` to `last`.
 * @property {number} first
 * @property {number} last
 * @property {Times} totals
 * @property {Block} [sums] The passes of all covered frames, if those are several.
 * @property {Block} [walls] Their wall times without any pause, likewise.
 */

const PART = 1;
const WORKGROUPS = 2;
const STATISTICS = 4;
const COMMANDS = 8;
const FLAG_BITS = 4;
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

const millis = () => unsigned() / 1e6;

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

const readTimes = () => ({
  frameMs: millis(),
  spanMs: millis(),
  busyMs: millis(),
  activeMs: millis(),
  blockedMs: millis(),
  presentMs: millis(),
  otherBlockedMs: millis(),
  pausedMs: millis(),
  droppedPasses: unsigned(),
  countedFrames: unsigned(),
  draws: unsigned(),
  dispatches: unsigned(),
  pipelines: unsigned(),
  textures: unsigned(),
  uploads: unsigned(),
  uploadedBytes: unsigned(),
  readbacks: unsigned(),
});

/** @param {boolean} summed */
function readPass(summed) {
  const label = run.names[unsigned()];
  const flags = unsigned();
  const startOrMaxMs = millis();
  const totalMs = millis();
  return {
    label,
    part: (flags & PART) !== 0,
    ms: totalMs,
    exclusiveMs: totalMs - millis(),
    queue: summed ? 0 : flags >> FLAG_BITS,
    startMs: summed ? 0 : startOrMaxMs,
    passes: summed ? flags >> FLAG_BITS : 1,
    maxMs: summed ? startOrMaxMs : 0,
    workgroups: flags & WORKGROUPS ? unsigned() : 0,
    draws: flags & COMMANDS ? unsigned() : 0,
    dispatches: flags & COMMANDS ? unsigned() : 0,
    counters: flags & STATISTICS ? run.counters.map(unsigned) : null,
  };
}

/** @returns {Row} */
function readRow() {
  const number = unsigned();
  const slowness = unsigned();
  const times = readTimes();
  const passes = skipBlock();
  const covered = unsigned();
  return covered === 1
    ? { number, slowness, times, passes, covered, first: number, last: number, totals: times }
    : {
        number,
        slowness,
        times,
        passes,
        covered,
        first: unsigned(),
        last: unsigned(),
        totals: readTimes(),
        sums: skipBlock(),
        walls: skipBlock(),
      };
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
export const passesOf = row => readBlock(row.passes, () => readPass(false));

/**
 * Returns the passes of all frames in the row, likewise.
 * @param {Row} row
 */
export const sumsOf = row => (row.sums ? readBlock(row.sums, () => readPass(true)) : passesOf(row));

/** @param {Row} row */
export const wallTimesOf = row => (row.walls ? readBlock(row.walls, millis) : [row.times.frameMs - row.times.pausedMs]);
